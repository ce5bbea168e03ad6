package daemon

import (
	"context"

	"github.com/hashicorp/go-hclog"

	"github.com/arbiter/arbiter/host/internal/base/logging"
	"github.com/arbiter/arbiter/host/internal/engine/judge"
	"github.com/arbiter/arbiter/host/internal/uses/store"
)

// A problemSet loads the judge's problems at the start, and again at SIGHUP.
type problemSet struct {
	judge *judge.Judge
	store *store.Store
	log   hclog.Logger
}

// load loads every problem now, so that a broken one shows in the log and later edits change nothing.
func (s *problemSet) load() {
	for _, name := range s.judge.Problems() {
		if err := s.loadOne(name); err != nil {
			s.log.Error("problem not loaded", logging.Problem, name, logging.Error, err)
		}
	}
}

func (s *problemSet) loadOne(name string) error {
	p, err := s.judge.Problem(name)
	if err != nil {
		return err
	}
	defer p.Release()
	_, err = p.Digest()
	return err
}

// reload also moves the submissions that wait for a replaced problem on to its new version.
func (s *problemSet) reload(ctx context.Context) {
	before := s.judge.Digests()
	if err := s.judge.Reload(); err != nil {
		s.log.Error("a broken problem stays as it was", logging.Error, err)
	}
	s.load()
	after := s.judge.Digests()
	for name, digest := range after {
		old, wasLoaded := before[name]
		if !wasLoaded || old == digest {
			continue
		}
		if err := s.store.Retarget(ctx, name, old, digest); err != nil {
			s.log.Error("waiting submissions still ask for the old problem; rejudge it", logging.Problem, name, logging.Error, err)
		}
	}
	s.log.Info("problems reloaded", "count", len(after))
}

// releasedDigests are those that earlier releases stored for bundled problems that have changed since.
var releasedDigests = map[string][]string{
	"checktour": {"8ea0518452bd2e6de5723c7f43b440d67a52b5e646d7c7aa9de95431051c16b9"},
}

// upgradeWaiting moves the submissions that wait for an earlier release's bundled problem on to this release's.
func (s *problemSet) upgradeWaiting(ctx context.Context) {
	for name, digests := range releasedDigests {
		if err := s.upgradeOne(ctx, name, digests); err != nil {
			s.log.Error("waiting submissions still ask for the old problem; rejudge it", logging.Problem, name, logging.Error, err)
		}
	}
}

func (s *problemSet) upgradeOne(ctx context.Context, name string, released []string) error {
	p, err := s.judge.Problem(name)
	if err != nil {
		return err
	}
	defer p.Release()
	if p.Dir != "" { // the operator's own problem of that name is no successor
		return nil
	}
	digest, err := p.Digest()
	if err != nil {
		return err
	}
	for _, old := range released {
		if err := s.store.Retarget(ctx, name, old, digest); err != nil {
			return err
		}
	}
	return nil
}
