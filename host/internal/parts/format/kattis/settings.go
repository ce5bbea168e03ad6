package kattis

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/arbiter/arbiter/host/internal/base/yamlfile"
)

const (
	groupFile       = "test_group.yaml"
	legacyGroupFile = "testdata.yaml"
)

// settings are the keys of test_group.yaml, testdata.yaml and a case's own YAML file.
type settings struct {
	Args                 yamlfile.Words `yaml:"args"`
	OutputValidatorArgs  yamlfile.Words `yaml:"output_validator_args"`
	OutputValidatorFlags validatorArgs  `yaml:"output_validator_flags"`
	InputValidatorArgs   validatorArgs  `yaml:"input_validator_args"`
	InputValidatorFlags  validatorArgs  `yaml:"input_validator_flags"`
	FullFeedback         *bool          `yaml:"full_feedback"`
	Description          string         `yaml:"description"`

	MaxScore         string         `yaml:"max_score"`
	ScoreAggregation string         `yaml:"score_aggregation"`
	RequirePass      yamlfile.Words `yaml:"require_pass"`

	OnReject    string         `yaml:"on_reject"`
	Grading     string         `yaml:"grading"`
	GraderFlags yamlfile.Words `yaml:"grader_flags"`
	AcceptScore string         `yaml:"accept_score"`
	RejectScore string         `yaml:"reject_score"`
	Range       yamlfile.Words `yaml:"range"`

	Other map[string]any `yaml:",inline"`
}

// validatorArgs are arguments by the name of the validator, or under "" for all.
type validatorArgs map[string][]string

func (v *validatorArgs) UnmarshalYAML(node *yaml.Node) error {
	var byName map[string]yamlfile.Words
	if node.Kind != yaml.MappingNode {
		var all yamlfile.Words
		err := node.Decode(&all)
		*v = validatorArgs{"": all}
		return err
	}
	if err := node.Decode(&byName); err != nil {
		return err
	}
	*v = validatorArgs{}
	if flags, legacy := byName["flags"]; legacy {
		(*v)[strings.Join(byName["name"], " ")] = flags
		return nil
	}
	for name, args := range byName {
		(*v)[name] = args
	}
	return nil
}

func (l *loader) readSettings(f *folder, inherited settings) (err error) {
	// A group's score is its own. All else is inherited.
	inherited.MaxScore = ""
	inherited.ScoreAggregation = ""
	inherited.RequirePass = nil
	inherited.Description = ""
	f.settings = inherited
	for _, name := range []string{legacyGroupFile, groupFile} {
		name = path.Join("data", f.id, name)
		if l.Exists(name) && err == nil {
			f.file = name
			f.settings, err = l.overlay(f.settings, name)
		}
	}
	return err
}

// overlay returns s with the keys of the file name in place of its own.
func (l *loader) overlay(s settings, name string) (settings, error) {
	s.Other = nil
	if s.FullFeedback != nil {
		s.FullFeedback = new(*s.FullFeedback) // the decoder writes through a pointer
	}
	if err := yamlfile.Read(l.Files, name, &s); err != nil {
		return s, err
	}
	if s.Grading != "" && s.Grading != "default" {
		return s, unsupported(name, "a custom grader (grading: "+s.Grading+")")
	}
	for _, key := range slices.Sorted(maps.Keys(s.Other)) {
		switch key {
		case "hint", "input_visualizer_args", "output_visualizer_args":
		case "static_validation_score", "static_validator_args", "static_validation":
			return s, unsupported(name, "a static validator ("+key+")")
		default: // every other key here bears on verdicts or scores
			return s, fmt.Errorf("%s: unknown key %q", name, key)
		}
	}
	return s, nil
}
