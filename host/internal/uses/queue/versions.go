package queue

import (
	"context"
	"errors"
	"time"

	"github.com/riverqueue/river"

	"github.com/arbiter/arbiter/host/internal/base/logging"
	"github.com/arbiter/arbiter/host/internal/engine/judge"
	"github.com/arbiter/arbiter/host/internal/model/result"
)

const (
	// lostProblemTimeout is long enough for a machine to restart.
	lostProblemTimeout = 10 * time.Minute
	// warningInterval keeps a warning about a problem from filling the log.
	warningInterval = time.Minute
)

var (
	errOtherVersion = errors.New("this process has another version of the problem, or none")
	errLostVersion  = errors.New("no worker has the problem as it was when this was submitted; rejudge it")
)

// acquireProblem returns the version to judge on, which the caller must release.
// With a shared database, that is the very version submitted against. On SQLite
// there is no other process to wait for, so it is the present one.
func (w *worker) acquireProblem(t *task) (*judge.Problem, error) {
	if !w.Store.IsShared() {
		return w.Judge.Problem(t.submission.Problem)
	}
	p, err := w.Judge.ProblemAt(t.submission.Problem, t.judging.Digest)
	if err != nil {
		return nil, errors.Join(errOtherVersion, err)
	}
	return p, nil
}

// leaveToOthers snoozes a job whose problem differs here. If no process has had
// the right version for a long time, the job ends as a judge error that says so.
func (w *worker) leaveToOthers(ctx context.Context, t *task) error {
	w.warnOfMismatch(t.submission.Problem)
	if !w.isLost(ctx, t.judging.Digest) {
		return river.JobSnooze(snoozeDelay)
	}
	return w.finish(ctx, t, t.judgeError(result.CodeProblemChanged, errLostVersion), 0)
}

func (w *worker) isLost(ctx context.Context, digest string) bool {
	exists, err := w.Store.AnyWorkerHas(ctx, digest)
	if err != nil || exists {
		w.lostSince.Delete(digest)
		return false
	}
	stored, _ := w.lostSince.LoadOrStore(digest, time.Now())
	since, _ := stored.(time.Time)
	return time.Since(since) >= w.lostProblemTimeout
}

func (w *worker) warnOfMismatch(problem string) {
	stored, _ := w.warnedAt.Load(problem)
	if last, _ := stored.(time.Time); time.Since(last) < warningInterval {
		return
	}
	w.warnedAt.Store(problem, time.Now())
	w.Log.Warn("this copy of the problem differs from the one submitted against, so its submissions are left to other workers", logging.Problem, problem)
}
