//go:build linux

package queue

import (
	"errors"
	"testing"
	"time"

	"github.com/hashicorp/go-hclog"

	"github.com/arbiter/arbiter/host"
	"github.com/arbiter/arbiter/host/internal/testkit/testenv"
	"github.com/arbiter/arbiter/host/internal/testkit/testpg"
	"github.com/arbiter/arbiter/host/internal/uses/metrics"
	"github.com/arbiter/arbiter/host/internal/uses/store"
)

func TestASubmissionWhoseProblemIsGoneStillEnds(t *testing.T) {
	server, err := testpg.Start()
	if errors.Is(err, testpg.ErrNotInstalled) {
		testenv.Missing(t, err)
	}
	testenv.Must(t, err)
	defer func() { testenv.Must(t, server.Remove()) }()
	db, err := store.OpenPostgres(server.Address())
	testenv.Must(t, err)
	defer db.Close()
	judge, err := host.Open(host.Options{})
	testenv.Must(t, err)
	defer judge.Close()
	lostProblemTime = 0
	q, err := Start(t.Context(), Config{
		Store: db, Judge: judge, Metrics: metrics.New(judge, db), Log: hclog.NewNullLogger(),
		Digests: func() []string { return []string{"held"} }, MaxDepth: 10, Works: true,
	})
	testenv.Must(t, err)
	defer func() { testenv.Must(t, q.Stop()) }()

	rounds := func(digest string, patience time.Duration) []store.Judging {
		id, _, err := q.Submit(t.Context(), store.Submission{Problem: "gone"}, "", digest, "")
		testenv.Must(t, err)
		stop := make(chan struct{})
		defer time.AfterFunc(patience, func() { close(stop) }).Stop()
		rounds, err := q.Wait(t.Context(), id, stop)
		testenv.Must(t, err)
		return rounds
	}
	if r := rounds("lost", time.Minute)[0]; r.Result == nil || r.Result.Code != "problem_changed" {
		t.Errorf("no process has its problem: %+v", r)
	}
	if r := rounds("held", time.Second)[0]; r.Result != nil {
		t.Errorf("a process has its problem: %+v", r.Result)
	}
}
