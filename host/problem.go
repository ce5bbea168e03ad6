package host

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/arbiter/arbiter/host/internal/model/problem"
	"github.com/arbiter/arbiter/shared/checker"
)

// A Problem describes a loaded package.
type Problem struct {
	Name         string
	Title        string
	Checker      string // the plugin that judges it
	SubmitAnswer bool   // contestants hand in an output, not a program
	Scoring      bool
	MaxScore     *float64      // nil if unbounded
	TimeLimit    time.Duration // 0 if the package leaves it to be derived
	MemoryLimit  int64         // in bytes
	OutputLimit  int64         // in bytes
	Cases        []Case

	source *problem.Problem
}

// A Case describes one test.
type Case struct {
	ID   string // such as secret/03
	Open bool   // contestants may see it: a sample, or a case with full_feedback
}

// Digest identifies everything in the package that can change a result.
func (p *Problem) Digest() (string, error) { return p.source.Digest() }

// Statement returns the statement and its format: md, tex or pdf. Both are empty if there is none.
func (p *Problem) Statement() (content []byte, format string, err error) {
	name := p.source.Statement()
	if name == "" {
		return nil, "", nil
	}
	content, err = fs.ReadFile(p.source.Files, name)
	return content, strings.TrimPrefix(path.Ext(name), "."), err
}

// CaseData returns the input and the jury's answer of a case, open or not.
func (p *Problem) CaseData(id string) (input, answer checker.Data, err error) {
	i := slices.IndexFunc(p.source.Cases, func(c *problem.Case) bool { return c.ID == id })
	if i < 0 {
		return input, answer, fmt.Errorf("%w %q", ErrUnknownCase, id)
	}
	data, err := p.source.Cases[i].Data()
	return data.Input, data.Answer, err
}

// Problem loads a problem, once. ref is a path if it holds a slash, is "." or
// ends in .zip or .kpp, and is otherwise a name. A server should let its
// clients give only what [Judge.Problems] lists.
func (j *Judge) Problem(ref string) (*Problem, error) {
	p, err := j.load(ref)
	if err != nil {
		return nil, err
	}
	return p.public(), nil
}

// Problems lists the names of the problems that can be found.
func (j *Judge) Problems() []string {
	names := j.library.Names()
	j.mu.RLock()
	defer j.mu.RUnlock()
	for ref, p := range j.problems {
		if problem.IsName(ref) && p.isReady() {
			names = append(names, ref)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func describe(source *problem.Problem) *Problem {
	p := &Problem{
		Name: source.Name, Title: source.Title, Checker: source.Checker.Plugin, SubmitAnswer: source.SubmitAnswer, Scoring: source.Scoring,
		MaxScore: bounded(source.Root.MaxScore), TimeLimit: source.Limits.Time, MemoryLimit: source.Limits.Memory, OutputLimit: source.Limits.Output,
		source: source,
	}
	for _, c := range source.Cases {
		p.Cases = append(p.Cases, Case{ID: c.ID, Open: c.Open})
	}
	return p
}
