package problem

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/arbiter/arbiter/host/internal/yamlfile"
)

const configFile, timeLimitFile = "problem.yaml", ".timelimit"

// config is problem.yaml in either version of the format.
type config struct {
	Version          string         `yaml:"problem_format_version"`
	Type             yamlfile.Words `yaml:"type"`
	Name             any            `yaml:"name"`
	UUID             string         `yaml:"uuid"`
	Limits           limitsConfig   `yaml:"limits"`
	Languages        yamlfile.Words `yaml:"languages"`
	AllowFileWriting bool           `yaml:"allow_file_writing"`
	Constants        map[string]any `yaml:"constants"`
	Validation       yamlfile.Words `yaml:"validation"`
	ValidatorFlags   yamlfile.Words `yaml:"validator_flags"`
	Grading          gradingConfig  `yaml:"grading"`
	OldScoring       gradingConfig  `yaml:"scoring"`
	Other            map[string]any `yaml:",inline"`
}

type gradingConfig struct {
	Objective string         `yaml:"objective"`
	Other     map[string]any `yaml:",inline"`
}

type limitsConfig struct {
	Multipliers map[string]float64 `yaml:"time_multipliers"`
	Numbers     map[string]float64 `yaml:",inline"`
}

// descriptiveKeys are those of problem.yaml that have no bearing on judging.
var descriptiveKeys = []string{"version", "credits", "author", "source", "source_url", "license", "rights_owner", "embargo_until", "keywords"}

func (l *loader) readConfig() error {
	c := &l.config
	if err := yamlfile.Read(l.Files, configFile, c); errors.Is(err, fs.ErrNotExist) {
		return errors.New("it has no problem.yaml")
	} else if err != nil {
		return err
	}
	switch c.Version {
	case "", "legacy", "legacy-icpc":
		l.Legacy = true
	case "2025-09", "2025-09-draft", "2023-07", "2023-07-draft":
		if c.Name == nil || c.UUID == "" {
			l.warn("%s: name and uuid are required", configFile)
		}
	default:
		return fmt.Errorf("%s: problem_format_version %q is not legacy or 2025-09", configFile, c.Version)
	}
	for _, key := range slices.Sorted(maps.Keys(c.Other)) {
		if !slices.Contains(descriptiveKeys, key) {
			l.warn("%s: unknown key %q", configFile, key)
		}
	}
	l.Title = cmp.Or(title(c.Name), l.Name)
	l.MayWrite = l.Legacy || c.AllowFileWriting
	if !slices.Contains(c.Languages, "all") {
		l.Languages = c.Languages
	}
	return errors.Join(l.readKind(), l.readLimits())
}

func title(name any) string {
	byLanguage, ok := name.(map[string]any)
	if ok && len(byLanguage) > 0 {
		name = cmp.Or(byLanguage["en"], byLanguage[slices.Min(slices.Collect(maps.Keys(byLanguage)))])
	}
	if name == nil {
		return ""
	}
	return fmt.Sprint(name)
}

func (l *loader) readKind() error {
	c := &l.config
	for _, kind := range slices.Concat(c.Type, c.Validation) {
		if kind == "interactive" || kind == "multi-pass" {
			return unsupported(configFile, "the type "+kind)
		}
	}
	for _, kind := range c.Type {
		if !slices.Contains([]string{"pass-fail", "scoring", "submit-answer"}, kind) {
			return fmt.Errorf("%s: unknown type %q", configFile, kind)
		}
	}
	for _, mode := range c.Validation {
		if !slices.Contains([]string{"default", "custom", "score"}, mode) {
			return fmt.Errorf("%s: unknown validation %q", configFile, mode)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(c.Grading.Other)) {
		if key != "show_test_data_groups" && l.Legacy { // old packages set the grader's defaults here
			return unsupported(configFile, "grading."+key+", which belongs in data/testdata.yaml,")
		}
	}
	l.Scoring, l.SubmitAnswer = slices.Contains(c.Type, "scoring"), slices.Contains(c.Type, "submit-answer")
	switch objective := cmp.Or(c.Grading.Objective, c.OldScoring.Objective, "max"); {
	case l.Scoring && slices.Contains(c.Type, "pass-fail"):
		return fmt.Errorf("%s: the type cannot be both pass-fail and scoring", configFile)
	case objective != "max":
		return unsupported(configFile, "objective: "+objective)
	case len(c.Constants) > 0:
		return unsupported(configFile, "the key constants")
	case l.exists("static_validator"):
		return unsupported("static_validator", "a static validator")
	}
	return nil
}

func (l *loader) readLimits() error {
	const mib = 1 << 20
	values := map[string]float64{
		"time_limit": l.domjudgeTimeLimit(), "time_resolution": 1, "time_multiplier": 2, "time_safety_margin": 2,
		"memory": 2048, "output": 8, "code": 128, "compilation_time": 60, "compilation_memory": 2048,
		"validation_time": 60, "validation_memory": 2048, "validation_output": 8,
	}
	if l.Legacy {
		values["time_multiplier"] = 5
	}
	stated := maps.Clone(l.config.Limits.Numbers)
	if multiplier, ok := l.config.Limits.Multipliers["ac_to_time_limit"]; ok {
		values["time_multiplier"] = max(multiplier, 1)
	}
	for _, key := range slices.Sorted(maps.Keys(stated)) {
		if _, known := values[key]; !known {
			// A mistyped limit would silently be the default.
			return fmt.Errorf("%s: limits has an unknown key %q", configFile, key)
		}
		if value := stated[key]; math.IsNaN(value) || value <= 0 || value > 1e6 {
			return fmt.Errorf("%s: limits.%s is %v; it must be above 0 and at most a million", configFile, key, value)
		}
		values[key] = stated[key]
	}
	seconds := func(key string) time.Duration { return time.Duration(math.Round(values[key] * float64(time.Second))) }
	mebibytes := func(key string) int64 { return int64(values[key] * mib) }
	l.Limits = Limits{
		Time: seconds("time_limit"), TimeMultiplier: values["time_multiplier"], TimeResolution: max(seconds("time_resolution"), time.Millisecond),
		Memory: mebibytes("memory"), Output: mebibytes("output"), Code: int64(values["code"] * 1024),
		CompileTime: seconds("compilation_time"), CompileMemory: mebibytes("compilation_memory"),
		ValidationTime: seconds("validation_time"), ValidationMemory: mebibytes("validation_memory"), ValidationOutput: mebibytes("validation_output"),
	}
	return nil
}

// domjudgeTimeLimit reads the two places where DOMjudge keeps a legacy package's time limit.
func (l *loader) domjudgeTimeLimit() float64 {
	text, _ := fs.ReadFile(l.Files, timeLimitFile)
	if ini, err := fs.ReadFile(l.Files, "domjudge-problem.ini"); err == nil {
		if m := regexp.MustCompile(`(?m)^\s*timelimit\s*=\s*['"]?([\d.]+)`).FindSubmatch(ini); m != nil {
			text = m[1]
		}
	}
	seconds, err := strconv.ParseFloat(strings.TrimSpace(string(text)), 64)
	if err != nil || math.IsNaN(seconds) || seconds <= 0 || seconds > 1e6 {
		return 0
	}
	return seconds
}
