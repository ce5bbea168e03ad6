package problem

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"github.com/arbiter/arbiter/host/internal/base/yamlfile"
)

const solutionsFile = "submissions/submissions.yaml"

// A Solution is an example submission, with what its folder and submissions.yaml promise of it.
type Solution struct {
	Path     string
	Language string // if submissions.yaml names it
	Entry    string
	Promises []Promise
}

// A Promise is about the results on some cases. Its verdicts are AC, WA, TLE and RTE.
type Promise struct {
	Cases string `yaml:"-"` // a pattern of case or group ids; empty for all
	// Overall is the verdict that the whole submission must get, if any.
	Overall string `yaml:"-"`

	Permitted       []string `yaml:"permitted"`
	Required        []string `yaml:"required"`
	Score           Interval `yaml:"score"`
	Message         string   `yaml:"message"`
	UseForTimeLimit string   `yaml:"use_for_time_limit"`
}

// An Interval is the least and the most, or empty. One number stands for both.
type Interval []float64

// UnmarshalYAML implements yaml.Unmarshaler.
func (i *Interval) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		node = &yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{node, node}}
	}
	if len(node.Content) != 2 {
		return fmt.Errorf("line %d: a score is one number or two", node.Line)
	}
	return node.Decode((*[]float64)(i))
}

// Covers reports whether the promise is about the case or group id.
func (p Promise) Covers(id string) bool { return p.Cases == "" || matches(p.Cases, id) }

// BoundsTimeLimit reports whether the time limit must leave room for these cases.
func (p Promise) BoundsTimeLimit() bool {
	inTime := len(p.Permitted) > 0 && !slices.Contains(p.Permitted, "TLE")
	return p.UseForTimeLimit == "lower" || inTime && p.UseForTimeLimit != "false"
}

// matches reports whether the pattern matches name or a folder above it.
func matches(pattern, name string) bool {
	for ; name != "."; name = path.Dir(name) {
		if ok, _ := doublestar.Match(pattern, name); ok {
			return true
		}
	}
	return false
}

func (p *Problem) folderPromises() map[string]Promise {
	if p.Legacy {
		// As in problemtools, the verdict that judging stops at is what counts.
		return map[string]Promise{
			"accepted":            {Permitted: []string{"AC"}},
			"partially_accepted":  {Overall: "PC"},
			"wrong_answer":        {Permitted: []string{"AC", "WA"}, Required: []string{"WA"}, UseForTimeLimit: "false"},
			"time_limit_exceeded": {Permitted: []string{"AC", "WA", "TLE"}, Required: []string{"TLE"}},
			"run_time_error":      {Required: []string{"RTE"}},
		}
	}
	return map[string]Promise{
		"accepted":            {Permitted: []string{"AC"}},
		"partially_accepted":  {Overall: "PC"}, // not in 2025-09, but in its drafts
		"rejected":            {Required: []string{"RTE", "TLE", "WA"}},
		"wrong_answer":        {Permitted: []string{"AC", "WA"}, Required: []string{"WA"}},
		"time_limit_exceeded": {Permitted: []string{"AC", "TLE"}, Required: []string{"TLE"}},
		"run_time_error":      {Permitted: []string{"AC", "RTE"}, Required: []string{"RTE"}},
		"brute_force":         {Permitted: []string{"AC", "RTE", "TLE"}, Required: []string{"RTE", "TLE"}},
	}
}

type solutionConfig struct {
	Promise       `yaml:",inline"`
	Language      string             `yaml:"language"`
	Entrypoint    string             `yaml:"entrypoint"`
	Authors       any                `yaml:"authors"`
	ModelSolution bool               `yaml:"model_solution"`
	ByCases       map[string]Promise `yaml:",inline"`
}

// Solutions returns the programs under submissions/.
func (p *Problem) Solutions() ([]Solution, error) {
	var configs map[string]solutionConfig
	if err := yamlfile.Read(p.Files, solutionsFile, &configs); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	byFolder := p.folderPromises()
	for folder, promise := range byFolder {
		if c, ok := configs[folder]; ok { // naming the folder replaces its promise, key by key
			if c.Permitted == nil {
				c.Permitted = promise.Permitted
			}
			if c.Required == nil {
				c.Required = promise.Required
			}
			configs[folder] = c
			delete(byFolder, folder)
		}
	}
	var solutions []Solution
	for _, folder := range p.Programs("submissions") {
		for _, program := range p.Programs(folder) {
			s := Solution{Path: program}
			if promise, ok := byFolder[path.Base(folder)]; ok {
				s.Promises = append(s.Promises, promise)
			}
			for _, pattern := range slices.Sorted(maps.Keys(configs)) {
				if matches(pattern, strings.TrimPrefix(program, "submissions/")) {
					s.apply(configs[pattern])
				}
			}
			solutions = append(solutions, s)
		}
	}
	return solutions, nil
}

func (s *Solution) apply(c solutionConfig) {
	if c.Language != "" {
		s.Language = c.Language
	}
	if c.Entrypoint != "" {
		s.Entry = c.Entrypoint
	}
	s.Promises = append(s.Promises, c.Promise)
	for _, cases := range slices.Sorted(maps.Keys(c.ByCases)) {
		promise := c.ByCases[cases]
		promise.Cases = cases
		s.Promises = append(s.Promises, promise)
	}
}
