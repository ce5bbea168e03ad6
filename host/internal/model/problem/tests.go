package problem

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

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

// A folder is a directory under data/ as it was found, before its scoring is worked out.
type folder struct {
	id       string
	file     string   // its settings file, if it has one
	settings settings // its own, over what it inherits
	cases    []*Case
	folders  []*folder
}

func (l *loader) readTests() error {
	root := &folder{}
	if err := l.readSettings(root, settings{}); err != nil {
		return err
	}
	for _, id := range []string{"sample", "secret"} {
		inherited := root.settings
		inherited.FullFeedback = new(id == "sample")
		f, err := l.readFolder(id, inherited)
		if err != nil {
			return err
		}
		root.folders = append(root.folders, f)
	}
	if err := l.arrange(root); err != nil {
		return err
	}
	l.Cases = l.Root.Cases()
	if len(l.Cases) == 0 {
		return errors.New("data/sample and data/secret hold no test case (NAME.in with NAME.ans)")
	}
	for id, cases := range map[string]*[]*Case{"valid_output": &l.ValidOutputs, "invalid_output": &l.InvalidOutputs, "invalid_input": &l.InvalidInputs} {
		f, err := l.readFolder(id, root.settings)
		if err != nil {
			return err
		}
		*cases = f.allCases()
	}
	return nil
}

func (l *loader) readFolder(id string, inherited settings) (*folder, error) {
	f := &folder{id: id}
	if err := l.readSettings(f, inherited); err != nil {
		return nil, err
	}
	if strings.Count(id, "/") > maxDepth {
		return nil, fmt.Errorf("data/%s: folders are nested too deep, or links form a circle", id)
	}
	names := l.Programs("data/" + id)
	has := func(name string) bool {
		_, found := slices.BinarySearch(names, name)
		return found
	}
	for _, name := range names {
		extension := path.Ext(name)
		base := strings.TrimSuffix(name, extension)
		switch {
		case extension == ".files":
			return nil, unsupported(name, "a test case's .files folder")
		case extension == ".in":
			c, err := l.readCase(base, f.settings, has)
			if err != nil {
				return nil, err
			}
			f.cases = append(f.cases, c)
		case extension == ".ans" && !has(base+".in"):
			l.warn("%s is not used, because it has no %s.in beside it", name, path.Base(base))
		case l.isDir(name):
			child, err := l.readFolder(strings.TrimPrefix(name, "data/"), f.settings)
			if err != nil {
				return nil, err
			}
			f.folders = append(f.folders, child)
		}
	}
	return f, nil
}

func (l *loader) readSettings(f *folder, inherited settings) (err error) {
	// A group's score is its own. All else is inherited.
	inherited.MaxScore, inherited.ScoreAggregation, inherited.RequirePass, inherited.Description = "", "", nil, ""
	f.settings = inherited
	for _, name := range []string{legacyGroupFile, groupFile} {
		name = path.Join("data", f.id, name)
		if l.exists(name) && err == nil {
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

func (l *loader) readCase(base string, s settings, has func(name string) bool) (*Case, error) {
	c := &Case{ID: strings.TrimPrefix(base, "data/"), Input: base + ".in", Answer: base + ".ans", MaxScore: 1, AcceptScore: 1, OwnScore: IgnoreScore}
	if has(base + ".out") {
		c.Output = base + ".out"
	}
	switch kind, _, _ := strings.Cut(c.ID, "/"); {
	case !has(c.Answer) && kind != "invalid_input":
		return nil, fmt.Errorf("%s has no %s beside it", c.Input, path.Base(c.Answer))
	case c.Output == "" && strings.HasSuffix(kind, "valid_output"):
		return nil, fmt.Errorf("%s has no %s.out beside it", c.Input, path.Base(base))
	}
	s.Description = ""
	if has(base + ".yaml") {
		var err error
		if s, err = l.overlay(s, base+".yaml"); err != nil {
			return nil, err
		}
	}
	c.Description, c.ProgramArgs, c.Open = s.Description, s.Args, s.FullFeedback != nil && *s.FullFeedback
	c.ValidatorArgs = slices.Concat(l.config.ValidatorFlags, s.OutputValidatorArgs)
	for _, name := range slices.Sorted(maps.Keys(s.OutputValidatorFlags)) { // there is one validator at most
		c.ValidatorArgs = append(c.ValidatorArgs, s.OutputValidatorFlags[name]...)
	}
	c.InputValidatorArgs = s.InputValidatorArgs
	if c.InputValidatorArgs == nil {
		c.InputValidatorArgs = s.InputValidatorFlags
	}
	p := l.Problem
	c.Data = sync.OnceValues(func() (TestData, error) {
		input, inputErr := p.Data(c.Input)
		answer, answerErr := p.Data(c.Answer)
		return TestData{input, answer}, errors.Join(inputErr, answerErr)
	})
	return c, nil
}

// allCases returns the cases in and below f, by name.
func (f *folder) allCases() []*Case {
	cases := slices.Clone(f.cases)
	for _, child := range f.folders {
		cases = append(cases, child.allCases()...)
	}
	slices.SortFunc(cases, func(a, b *Case) int { return cmp.Compare(a.ID, b.ID) })
	return cases
}

// Cases returns the cases in and below g, in the order they run.
func (g *Group) Cases() []*Case {
	var cases []*Case
	for _, item := range g.Items {
		if item.Case != nil {
			cases = append(cases, item.Case)
		} else {
			cases = append(cases, item.Group.Cases()...)
		}
	}
	return cases
}
