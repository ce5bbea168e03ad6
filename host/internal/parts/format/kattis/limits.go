package kattis

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/arbiter/arbiter/host/internal/model/problem"
)

// minPasses is also the default.
const minPasses = 2

func (l *loader) readLimits() error {
	limits := &l.Limits
	if l.isLegacy() {
		limits.TimeMultiplier, limits.TimeMargin = 5, 2
	}
	seconds := func(limit *time.Duration) setter {
		return func(value float64) { *limit = time.Duration(math.Round(value * float64(time.Second))) }
	}
	size := func(limit *int64, unit float64) setter { return func(value float64) { *limit = int64(value * unit) } }
	factor := func(limit *float64) setter { return func(value float64) { *limit = max(value, 1) } }
	const kib, mib = 1 << 10, 1 << 20
	passes := float64(minPasses)

	timeLimit, timeLimitErr := l.domjudgeTimeLimit()
	seconds(&limits.Time)(timeLimit)
	multipliersErr := setLimits("limits.time_multipliers", l.config.Limits.Multipliers, map[string]setter{
		"ac_to_time_limit":  factor(&limits.TimeMultiplier),
		"time_limit_to_tle": factor(&limits.TimeMargin),
	})
	numbersErr := setLimits("limits", l.config.Limits.Numbers, map[string]setter{
		"time_limit":         seconds(&limits.Time),
		"time_resolution":    seconds(&limits.TimeResolution),
		"time_multiplier":    factor(&limits.TimeMultiplier),
		"time_safety_margin": factor(&limits.TimeMargin),
		"memory":             size(&limits.Memory, mib),
		"output":             size(&limits.Output, mib),
		"code":               size(&limits.Code, kib),
		"compilation_time":   seconds(&limits.CompileTime),
		"compilation_memory": size(&limits.CompileMemory, mib),
		"validation_time":    seconds(&limits.ValidationTime),
		"validation_memory":  size(&limits.ValidationMemory, mib),
		"validation_output":  size(&limits.ValidationOutput, mib),
		"validation_passes":  func(value float64) { passes = value },
	})
	limits.TimeResolution = max(limits.TimeResolution, time.Millisecond)
	return errors.Join(timeLimitErr, multipliersErr, numbersErr, l.setPasses(passes))
}

// A setter takes a limit in the unit that problem.yaml has it in.
type setter func(value float64)

func setLimits(section string, stated map[string]float64, setters map[string]setter) error {
	var faults problem.Faults
	for _, key := range slices.Sorted(maps.Keys(stated)) {
		switch set, value := setters[key], stated[key]; {
		case set == nil: // a mistyped limit would silently be the default
			faults.Add(fmt.Errorf("%s: %s has an unknown key %q", configFile, section, key))
		case !isPlausibleLimit(value):
			faults.Add(fmt.Errorf("%s: %s.%s is %v; it must be above 0 and at most a million", configFile, section, key, value))
		default:
			set(value)
		}
	}
	return errors.Join(faults...)
}

func (l *loader) setPasses(passes float64) error {
	_, isStated := l.config.Limits.Numbers["validation_passes"]
	switch {
	case isStated && !l.MultiPass:
		return fmt.Errorf("%s: limits.validation_passes is for multi-pass problems, and this is not one", configFile)
	case passes < minPasses || passes != math.Trunc(passes):
		return fmt.Errorf("%s: limits.validation_passes is %v; it must be a whole number from %d up", configFile, passes, minPasses)
	case l.MultiPass:
		l.Limits.Passes = int(passes)
	}
	return nil
}

func isPlausibleLimit(value float64) bool { return value > 0 && value <= 1e6 }
