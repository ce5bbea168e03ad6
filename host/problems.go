package host

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/arbiter/arbiter/host/internal/logging"
	"github.com/arbiter/arbiter/host/internal/problem"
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

// Reload reads the loaded problems again. One that is now broken, or whose
// checker is, stays as it was and is named in the error. One that is gone is dropped.
func (j *Judge) Reload() error {
	j.mu.RLock()
	before := maps.Clone(j.problems)
	j.mu.RUnlock()
	var faults []error
	for _, ref := range slices.Sorted(maps.Keys(before)) {
		old := before[ref]
		if !old.isReady() {
			continue
		}
		source, err := j.open(ref)
		switch {
		case errors.Is(err, ErrUnknownProblem):
			j.forget(ref, old)
			continue
		case err != nil:
			faults = append(faults, err)
			continue
		case j.options.SnapshotProblems && sameContent(source, old.Problem):
			source.Discard()
			source = old.Problem
		}
		fresh := &loaded{ready: make(chan struct{})}
		fresh.fill(j, source, nil)
		if err := j.findChecker(fresh); err != nil {
			if faults = append(faults, fmt.Errorf("%w %s: %w", ErrBrokenProblem, ref, err)); source != old.Problem {
				source.Discard()
			}
			continue
		}
		j.mu.Lock()
		j.problems[ref] = fresh
		j.mu.Unlock()
	}
	return errors.Join(faults...)
}

func (j *Judge) findChecker(p *loaded) error {
	_, err := p.setup.get(j.ctx)
	if err == nil {
		_, err = j.finder.Find(p.Checker.Plugin)
	}
	return err
}

func sameContent(a, b *problem.Problem) bool {
	digestA, errA := a.Digest()
	digestB, errB := b.Digest()
	statementA, _ := fs.ReadFile(a.Files, a.Statement())
	statementB, _ := fs.ReadFile(b.Files, b.Statement())
	return errA == nil && errB == nil && digestA == digestB && slices.Equal(statementA, statementB)
}

// loaded is a problem and what the judge has prepared for it.
type loaded struct {
	ready chan struct{}
	err   error

	*problem.Problem
	byID      map[string]*problem.Case
	public    func() *Problem
	setup     *lazy[*checkerSetup]
	timeLimit *lazy[time.Duration]
}

func (p *loaded) isReady() bool {
	select {
	case <-p.ready:
		return p.err == nil
	default:
		return false
	}
}

func (j *Judge) load(ref string) (*loaded, error) {
	j.mu.RLock()
	p := j.problems[ref]
	j.mu.RUnlock()
	if p == nil {
		if ref == "" {
			return nil, fmt.Errorf("%w: it names no problem", ErrBadRequest)
		}
		j.mu.Lock()
		p = j.problems[ref]
		first := p == nil
		if first {
			p = &loaded{ready: make(chan struct{})}
			j.problems[ref] = p
		}
		j.mu.Unlock()
		if first {
			source, err := j.open(ref)
			if p.fill(j, source, err); err != nil {
				j.forget(ref, p) // or wrong names would fill the memory
			}
		}
	}
	<-p.ready
	return p, p.err
}

func (j *Judge) open(ref string) (*problem.Problem, error) {
	source, err := j.library.Open(ref)
	if err == nil {
		for _, warning := range source.Warnings {
			j.log.Warn("the package bends the format", logging.Problem, source.Name, "warning", warning)
		}
	}
	return source, err
}

func (j *Judge) forget(ref string, p *loaded) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.problems[ref] == p {
		delete(j.problems, ref)
	}
}

func (p *loaded) fill(j *Judge, source *problem.Problem, err error) {
	defer close(p.ready)
	if p.Problem, p.err = source, err; err != nil {
		return
	}
	p.byID = make(map[string]*problem.Case, len(source.Cases))
	for _, c := range source.Cases {
		p.byID[c.ID] = c
	}
	p.public = sync.OnceValue(func() *Problem { return describe(source) })
	p.setup = &lazy[*checkerSetup]{compute: func() (*checkerSetup, error) { return j.setUpChecker(p) }}
	p.timeLimit = &lazy[time.Duration]{compute: func() (time.Duration, error) { return j.rememberedTimeLimit(j.ctx, p, false) }}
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

func (p *loaded) findCase(id string) (*problem.Case, error) {
	if c := p.byID[id]; c != nil {
		return c, nil
	}
	if id == "" && len(p.Cases) == 1 {
		return p.Cases[0], nil
	}
	choices := p.Cases[0].ID
	if len(p.Cases) > 1 {
		choices = fmt.Sprintf("%d cases, from %s to %s", len(p.Cases), choices, p.Cases[len(p.Cases)-1].ID)
	}
	if id == "" {
		return nil, fmt.Errorf("%w: name one, since %s has %s", ErrUnknownCase, p.Name, choices)
	}
	return nil, fmt.Errorf("%w %s; %s has %s", ErrUnknownCase, checker.Quote(id), p.Name, choices)
}
