package kattis

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/arbiter/arbiter/host/internal/model/problem"
)

// A folder is a directory under data/ as it was found, before its scoring is worked out.
type folder struct {
	id       string
	file     string   // its settings file, if it has one
	settings settings // its own, over what it inherits
	cases    []*problem.Case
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
	group, err := l.arrange(root)
	if err != nil {
		return err
	}
	l.SetRoot(group)
	if len(l.Cases) == 0 {
		l.Lacks = append(l.Lacks, errors.New("data/sample and data/secret hold no test case (NAME.in with NAME.ans)"))
	}
	l.warnOfLostAnswer()
	for id, cases := range map[string]*[]*problem.Case{"valid_output": &l.ValidOutputs, "invalid_output": &l.InvalidOutputs, "invalid_input": &l.InvalidInputs} {
		f, err := l.readFolder(id, root.settings)
		if err != nil {
			return err
		}
		*cases = f.allCases()
	}
	return nil
}

// warnOfLostAnswer is for interactive problems, most of which need no answers.
// Where some cases have one, a case without has probably lost it.
func (l *loader) warnOfLostAnswer() {
	hasAnswer := func(c *problem.Case) bool { return c.Answer != "" }
	if !slices.ContainsFunc(l.Cases, hasAnswer) {
		return
	}
	if lacking := slices.DeleteFunc(slices.Clone(l.Cases), hasAnswer); len(lacking) > 0 {
		l.warn("%s has no .ans beside it although other cases do, so its answer is empty", lacking[0].Input)
	}
}

func (l *loader) readFolder(id string, inherited settings) (*folder, error) {
	f := &folder{id: id}
	if err := l.readSettings(f, inherited); err != nil {
		return nil, err
	}
	if strings.Count(id, "/") > problem.MaxDepth {
		return nil, fmt.Errorf("data/%s: folders are nested too deep, or links form a circle", id)
	}
	names := l.List("data/" + id)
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
		case l.IsDir(name):
			child, err := l.readFolder(strings.TrimPrefix(name, "data/"), f.settings)
			if err != nil {
				return nil, err
			}
			f.folders = append(f.folders, child)
		}
	}
	return f, nil
}

func (l *loader) readCase(base string, s settings, has func(name string) bool) (*problem.Case, error) {
	c := &problem.Case{ID: strings.TrimPrefix(base, "data/"), Input: base + ".in", Answer: base + ".ans", MaxScore: 1, AcceptScore: 1, OwnScore: problem.IgnoreScore}
	if has(base + ".out") {
		c.Output = base + ".out"
	}
	switch kind, _, _ := strings.Cut(c.ID, "/"); {
	case !has(c.Answer) && kind != "invalid_input" && !l.Interactive:
		l.Lacks = append(l.Lacks, fmt.Errorf("%s has no %s beside it", c.Input, path.Base(c.Answer)))
	case c.Output == "" && strings.HasSuffix(kind, "valid_output"):
		return nil, fmt.Errorf("%s has no %s.out beside it", c.Input, path.Base(base))
	}
	if l.Interactive && !has(c.Answer) {
		c.Answer = ""
	}
	s.Description = ""
	if has(base + ".yaml") {
		var err error
		if s, err = l.overlay(s, base+".yaml"); err != nil {
			return nil, err
		}
	}
	c.Description = s.Description
	c.ProgramArgs = s.Args
	c.Open = s.FullFeedback != nil && *s.FullFeedback
	c.ValidatorArgs = slices.Concat(l.config.ValidatorFlags, s.OutputValidatorArgs)
	for _, name := range slices.Sorted(maps.Keys(s.OutputValidatorFlags)) { // there is one validator at most
		c.ValidatorArgs = append(c.ValidatorArgs, s.OutputValidatorFlags[name]...)
	}
	c.InputValidatorArgs = s.InputValidatorArgs
	if c.InputValidatorArgs == nil {
		c.InputValidatorArgs = s.InputValidatorFlags
	}
	c.Data = l.DataOf(c)
	return c, nil
}

// allCases returns the cases in and below f, by name.
func (f *folder) allCases() []*problem.Case {
	cases := slices.Clone(f.cases)
	for _, child := range f.folders {
		cases = append(cases, child.allCases()...)
	}
	slices.SortFunc(cases, func(a, b *problem.Case) int { return cmp.Compare(a.ID, b.ID) })
	return cases
}
