package kattis

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/arbiter/arbiter/host/internal/base/yamlfile"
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
		l.Format = Legacy
	case "2025-09", "2025-09-draft", "2023-07", "2023-07-draft":
		l.Format = Current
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
	l.Policy = policies[l.Format]
	if c.AllowFileWriting {
		l.Policy.WritableFolder = true
	}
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
