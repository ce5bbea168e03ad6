package queue

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/riverqueue/river"

	"github.com/arbiter/arbiter/host"
	"github.com/arbiter/arbiter/host/internal/base/logging"
	"github.com/arbiter/arbiter/host/internal/uses/store"
)

const (
	// triesForJudgeError is how often a judge error that may pass is tried.
	triesForJudgeError = 3
	retryPause         = time.Second
	snoozeTime         = 3 * time.Second
	// quickJob is how long a job may take before it is worth a write to show it as running.
	quickJob = 50 * time.Millisecond
)

// lostProblemTime is long enough for a machine to restart. Tests shorten it.
var lostProblemTime = 10 * time.Minute

type jobArgs struct {
	Submission string `json:"submission"`
	Round      int    `json:"round"`
}

func (jobArgs) Kind() string { return "judge" }

type worker struct {
	river.WorkerDefaults[jobArgs]
	queue *Queue
}

func (*worker) NextRetry(*river.Job[jobArgs]) time.Time { return time.Now().Add(retryPause) }

func (w *worker) Work(ctx context.Context, job *river.Job[jobArgs]) error {
	q, id := w.queue, job.Args.Submission
	q.active.Store(job.ID, true)
	defer q.active.Delete(job.ID)
	s, submissionErr := q.Store.Submission(ctx, id)
	rounds, roundsErr := q.Store.Judgings(ctx, id)
	if errors.Is(submissionErr, store.ErrNotFound) {
		return nil // an operator has deleted it
	} else if err := errors.Join(submissionErr, roundsErr); err != nil {
		return err
	}
	i := slices.IndexFunc(rounds, func(j store.Judging) bool { return j.Round == job.Args.Round })
	if i < 0 || rounds[i].Status == store.Done {
		return nil
	}
	judging := rounds[i]
	if !q.hasProblem(s.Problem, judging.Digest) {
		return q.leaveToOthers(ctx, s, judging)
	}
	leave, admitted := q.gates.enter(s.Problem, job.Queue == outputQueue)
	if !admitted {
		return river.JobSnooze(snoozeTime)
	}
	began := time.Now()
	result, err := q.judge(logging.WithRequest(ctx, judging.RequestID), s, judging.Round)
	leave(result.Code == "checker_timeout" || result.Code == "checker_crashed" || result.Code == "checker_unavailable")
	// A checker's own error would come again, and a hang has been tried twice already.
	if mayPass := result.Verdict == host.JE && result.Code != "checker_error" && result.Code != "checker_timeout"; mayPass && job.Attempt < triesForJudgeError {
		err = errors.New(result.Message)
	}
	if err != nil {
		return errors.Join(err, q.Store.SetStatus(context.WithoutCancel(ctx), id, judging.Round, store.Queued))
	}
	judging.Result = &result
	return q.finish(ctx, id, judging, time.Since(began))
}

// hasProblem is always true on SQLite, where there is no other copy to wait for.
func (q *Queue) hasProblem(name, digest string) bool {
	if q.Store.Postgres == nil {
		return true
	}
	p, err := q.Judge.Problem(name)
	if err != nil {
		return false
	}
	own, err := p.Digest()
	return err == nil && own == digest
}

// leaveToOthers snoozes a job whose problem differs here. If no process has had
// the right copy for a long time, the job ends as a judge error that says so.
func (q *Queue) leaveToOthers(ctx context.Context, s store.Submission, judging store.Judging) error {
	q.gates.onceInAWhile(s.Problem, func() {
		q.Log.Warn("this copy of the problem differs from the one submitted against, so its submissions are left to other workers", logging.Problem, s.Problem)
	})
	if held, err := q.Store.IsHeld(ctx, judging.Digest); err != nil || held {
		q.unheld.Delete(judging.Digest)
		return river.JobSnooze(snoozeTime)
	}
	stored, _ := q.unheld.LoadOrStore(judging.Digest, time.Now())
	if since, _ := stored.(time.Time); time.Since(since) < lostProblemTime {
		return river.JobSnooze(snoozeTime)
	}
	judging.Result = &host.Result{
		Problem: s.Problem, Case: s.Case, Language: s.Language, Verdict: host.JE, Code: "problem_changed",
		Message: "no worker has the problem as it was when this was submitted; rejudge it",
	}
	return q.finish(ctx, s.ID, judging, 0)
}

// judge fails only if the job should simply run again.
func (q *Queue) judge(ctx context.Context, s store.Submission, round int) (result host.Result, err error) {
	content, err := q.Store.Content(ctx, s.ID)
	if err != nil {
		return result, err
	}
	defer time.AfterFunc(quickJob, func() { _ = q.Store.SetStatus(ctx, s.ID, round, store.Running) }).Stop()
	if s.Language == "" {
		result, err = q.Judge.Check(ctx, host.Request{ID: s.ID, Problem: s.Problem, Case: s.Case, Output: bytes.NewReader(content), Explain: s.WantsFigure})
	} else {
		result, err = q.Judge.Run(ctx, host.Submission{ID: s.ID, Problem: s.Problem, Source: content, Filename: s.Filename, Language: s.Language, Explain: s.WantsFigure})
	}
	if err != nil && ctx.Err() == nil && !errors.Is(err, host.ErrClosed) { // its problem, case or language is gone
		return host.Result{Problem: s.Problem, Case: s.Case, Verdict: host.JE, Code: "bad_request", Message: err.Error()}, nil
	}
	return result, err
}

func (q *Queue) finish(ctx context.Context, id string, judging store.Judging, took time.Duration) error {
	recorded, err := q.Store.Finish(context.WithoutCancel(ctx), id, judging)
	if err != nil {
		return err
	}
	if !recorded {
		return river.JobSnooze(0) // the next run sees whether it is done, or is for a new digest
	}
	q.Metrics.Observe(judging.Result, took)
	q.Log.Debug("result stored", logging.Submission, id, logging.Request, judging.RequestID, "round", judging.Round)
	q.waiters.wake(id)
	return nil
}
