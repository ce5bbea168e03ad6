package kattis

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/arbiter/arbiter/host/internal/model/problem"
	"github.com/arbiter/arbiter/shared/checker"
)

// minPasses is also the default.
const minPasses = 2

func (l *loader) readLimits() error {
	const mib = 1 << 20
	timeLimit, err := l.domjudgeTimeLimit()
	if err != nil {
		return err
	}
	values := map[string]float64{
		"time_limit": timeLimit, "time_resolution": 1, "time_multiplier": 2, "time_safety_margin": 2,
		"memory": 2048, "output": 8, "code": 128, "compilation_time": 60, "compilation_memory": 2048,
		"validation_time": 60, "validation_memory": 2048, "validation_output": 8, "validation_passes": minPasses,
	}
	if l.isLegacy() {
		values["time_multiplier"] = 5
	}
	stated := l.config.Limits.Numbers
	if multiplier, ok := l.config.Limits.Multipliers["ac_to_time_limit"]; ok {
		values["time_multiplier"] = max(multiplier, 1)
	}
	for _, key := range slices.Sorted(maps.Keys(stated)) {
		if _, known := values[key]; !known {
			// A mistyped limit would silently be the default.
			return fmt.Errorf("%s: limits has an unknown key %q", configFile, key)
		}
		if value := stated[key]; !isPlausibleLimit(value) {
			return fmt.Errorf("%s: limits.%s is %v; it must be above 0 and at most a million", configFile, key, value)
		}
		values[key] = stated[key]
	}
	seconds := func(key string) time.Duration { return time.Duration(math.Round(values[key] * float64(time.Second))) }
	mebibytes := func(key string) int64 { return int64(values[key] * mib) }
	l.Limits = problem.Limits{
		Time:             seconds("time_limit"),
		TimeMultiplier:   values["time_multiplier"],
		TimeResolution:   max(seconds("time_resolution"), time.Millisecond),
		Memory:           mebibytes("memory"),
		Output:           mebibytes("output"),
		Code:             int64(values["code"] * 1024),
		CompileTime:      seconds("compilation_time"),
		CompileMemory:    mebibytes("compilation_memory"),
		ValidationTime:   seconds("validation_time"),
		ValidationMemory: mebibytes("validation_memory"),
		ValidationOutput: mebibytes("validation_output"),
	}
	return l.setPasses(values["validation_passes"])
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
	default:
		l.Limits.Passes = 1
	}
	return nil
}

func isPlausibleLimit(value float64) bool { return value > 0 && value <= 1e6 }

// domjudgeTimeLimit reads the two places where DOMjudge keeps a legacy package's time limit. It is 0 if neither has one.
func (l *loader) domjudgeTimeLimit() (float64, error) {
	const iniFile = "domjudge-problem.ini"
	file, text := timeLimitFile, l.optionalText(timeLimitFile)
	if m := regexp.MustCompile(`(?m)^\s*timelimit\s*=\s*['"]?([^'";#\r\n]*)`).FindStringSubmatch(l.optionalText(iniFile)); m != nil {
		file, text = iniFile, strings.TrimSpace(m[1])
	}
	if text == "" {
		return 0, nil
	}
	seconds, err := strconv.ParseFloat(text, 64)
	if err != nil || !isPlausibleLimit(seconds) {
		return 0, fmt.Errorf("%s: the time limit %s is not a number of seconds, such as 2.5", file, checker.Quote(text))
	}
	return seconds, nil
}

func (l *loader) optionalText(name string) string {
	data, _ := l.Data(name)
	text, _ := data.Bytes()
	return strings.TrimSpace(string(text))
}
