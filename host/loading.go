package host

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/arbiter/arbiter/host/internal/base/logging"
	"github.com/arbiter/arbiter/host/internal/model/problem"
	"github.com/arbiter/arbiter/shared/checker"
)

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
			faults = append(faults, fmt.Errorf("%w %s: %w", ErrBrokenProblem, ref, err))
			if source != old.Problem {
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
			p.fill(j, source, err)
			if err != nil {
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
	p.Problem, p.err = source, err
	if err != nil {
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
