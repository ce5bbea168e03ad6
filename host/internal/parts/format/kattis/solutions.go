package kattis

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/arbiter/arbiter/host/internal/base/yamlfile"
	"github.com/arbiter/arbiter/host/internal/model/problem"
)

const solutionsFile = "submissions/submissions.yaml"

// promiseConfig is what submissions.yaml, or a solution's folder, says of some cases.
type promiseConfig struct {
	Permitted       []string `yaml:"permitted"`
	Required        []string `yaml:"required"`
	Score           interval `yaml:"score"`
	Message         string   `yaml:"message"`
	UseForTimeLimit string   `yaml:"use_for_time_limit"`

	overall, suffices string // only a folder can promise a verdict of the whole
}

// about returns the promises for the cases that match a pattern, or for all if that is empty.
func (c promiseConfig) about(cases string) []problem.Promise {
	isUsed := c.UseForTimeLimit != "false"
	promises := []problem.Promise{{
		Cases: cases, Permitted: c.Permitted, Required: c.Required, Overall: c.overall, Suffices: c.suffices, Score: c.Score, Message: c.Message,
		BoundsTimeLimit:  isUsed && len(c.Permitted) > 0 && !slices.Contains(c.Permitted, "TLE"),
		ExceedsTimeLimit: isUsed && slices.Equal(c.Required, []string{"TLE"}),
	}}
	switch c.UseForTimeLimit {
	case "lower":
		return append(promises, problem.Promise{Cases: cases, Permitted: []string{"AC", "WA", "RTE"}, BoundsTimeLimit: true})
	case "upper":
		return append(promises, problem.Promise{Cases: cases, Required: []string{"TLE"}, ExceedsTimeLimit: true})
	}
	return promises
}

// An interval is the least and the most, or empty. One number stands for both.
type interval []float64

// UnmarshalYAML implements yaml.Unmarshaler.
func (i *interval) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		node = &yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{node, node}}
	}
	if len(node.Content) != 2 {
		return fmt.Errorf("line %d: a score is one number or two", node.Line)
	}
	return node.Decode((*[]float64)(i))
}

func (l *loader) folderPromises() map[string]promiseConfig {
	if l.isLegacy() {
		// As in problemtools, the verdict of the whole is enough, though a case that does not decide it may get another.
		return map[string]promiseConfig{
			"accepted":            {Permitted: []string{"AC"}},
			"partially_accepted":  {overall: "PC"},
			"wrong_answer":        {Permitted: []string{"AC", "WA"}, Required: []string{"WA"}, UseForTimeLimit: "false", suffices: "WA"},
			"time_limit_exceeded": {Permitted: []string{"AC", "WA", "TLE"}, Required: []string{"TLE"}, suffices: "TLE"},
			"run_time_error":      {Required: []string{"RTE"}},
		}
	}
	return map[string]promiseConfig{
		"accepted":            {Permitted: []string{"AC"}},
		"partially_accepted":  {overall: "PC"}, // not in 2025-09, but in its drafts
		"rejected":            {Required: []string{"RTE", "TLE", "WA"}},
		"wrong_answer":        {Permitted: []string{"AC", "WA"}, Required: []string{"WA"}},
		"time_limit_exceeded": {Permitted: []string{"AC", "TLE"}, Required: []string{"TLE"}},
		"run_time_error":      {Permitted: []string{"AC", "RTE"}, Required: []string{"RTE"}},
		"brute_force":         {Permitted: []string{"AC", "RTE", "TLE"}, Required: []string{"RTE", "TLE"}},
	}
}

type solutionConfig struct {
	Promise       promiseConfig            `yaml:",inline"`
	Language      string                   `yaml:"language"`
	Entrypoint    string                   `yaml:"entrypoint"`
	Authors       any                      `yaml:"authors"`
	ModelSolution bool                     `yaml:"model_solution"`
	ByCases       map[string]promiseConfig `yaml:",inline"`
}

// listSolutions returns the paths of the programs under submissions/.
func (l *loader) listSolutions() []string {
	var programs []string
	for _, folder := range l.list("submissions") {
		if !l.IsDir(folder) && !isNoProgram(folder) && path.Ext(folder) != ".yaml" {
			l.Warn("%s is not tried, because it is in no folder such as accepted", folder)
		}
		programs = append(programs, l.list(folder)...)
	}
	return slices.DeleteFunc(programs, isNoProgram)
}

// readSolutions gives the programs their promises.
func (l *loader) readSolutions(programs []string) ([]problem.Solution, error) {
	var configs map[string]solutionConfig
	if err := yamlfile.Read(l.Files, solutionsFile, &configs); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	byFolder := l.folderPromises()
	for folder, promise := range byFolder {
		if c, ok := configs[folder]; ok { // naming the folder replaces its promise, key by key
			if c.Promise.Permitted == nil {
				c.Promise.Permitted = promise.Permitted
			}
			if c.Promise.Required == nil {
				c.Promise.Required = promise.Required
			}
			configs[folder] = c
			delete(byFolder, folder)
		}
	}
	var solutions []problem.Solution
	for _, program := range programs {
		s := problem.Solution{Path: program}
		if promise, ok := byFolder[path.Base(path.Dir(program))]; ok {
			s.Promises = promise.about("")
		}
		for _, pattern := range slices.Sorted(maps.Keys(configs)) {
			if isAbout(pattern, program) {
				configs[pattern].applyTo(&s)
			}
		}
		solutions = append(solutions, s)
	}
	return solutions, nil
}

func isAbout(pattern, program string) bool {
	return problem.MatchesPath(pattern, strings.TrimPrefix(program, "submissions/"))
}

// warnOfIdlePatterns names the entries of submissions.yaml that are about no program. Reading the solutions reports a faulty file.
func (l *loader) warnOfIdlePatterns(programs []string) {
	var configs map[string]any
	_ = yamlfile.Read(l.Files, solutionsFile, &configs)
	for _, pattern := range slices.Sorted(maps.Keys(configs)) {
		if !slices.ContainsFunc(programs, func(program string) bool { return isAbout(pattern, program) }) {
			l.Warn("%s: %q matches no solution, so it promises nothing", solutionsFile, pattern)
		}
	}
}

func (c solutionConfig) applyTo(s *problem.Solution) {
	if c.Language != "" {
		s.Language = c.Language
	}
	s.IsModel = s.IsModel || c.ModelSolution
	if c.Entrypoint != "" {
		s.Entry = c.Entrypoint
	}
	s.Promises = append(s.Promises, c.Promise.about("")...)
	for _, cases := range slices.Sorted(maps.Keys(c.ByCases)) {
		s.Promises = append(s.Promises, c.ByCases[cases].about(cases)...)
	}
}
