package supervisor

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

// errAbandoned ends a call that is busy with a job whose caller has left.
var errAbandoned = errors.New("the caller has left")

// pollInterval is how often a long call is looked at. Polling costs a quick
// call nothing, where watching each job's context would cost every case.
const pollInterval = 50 * time.Millisecond

// A watchdog cancels a call when the job that the plugin is working on runs out
// of time, or when abandoned jobs have kept the plugin busy for a grace period.
type watchdog struct {
	cancel context.CancelCauseFunc
	grace  time.Duration

	mu          sync.Mutex
	timer       *time.Timer
	job         *Job // nil once the call is over
	deadline    time.Time
	abandonedAt time.Time // zero while the plugin works for a caller who waits
}

func startWatchdog(first *Job, grace time.Duration, cancel context.CancelCauseFunc) *watchdog {
	w := &watchdog{cancel: cancel, grace: grace, job: first, deadline: time.Now().Add(first.Timeout)}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.timer = time.AfterFunc(min(pollInterval, first.Timeout), w.poll)
	return w
}

// advance starts the time limit of the next job.
func (w *watchdog) advance(next *Job) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.job = next
	w.deadline = time.Now().Add(next.Timeout)
}

func (w *watchdog) stop() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.job = nil
	w.timer.Stop()
}

func (w *watchdog) poll() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.job == nil {
		return
	}
	now := time.Now()
	abandoned := w.job.ctx.Err() != nil
	if !abandoned {
		w.abandonedAt = time.Time{}
	} else if w.abandonedAt.IsZero() {
		w.abandonedAt = now
	}
	switch {
	case abandoned && now.Sub(w.abandonedAt) >= w.grace:
		w.cancel(errAbandoned)
	case !now.Before(w.deadline):
		w.cancel(fmt.Errorf("%w: no verdict in %v", ErrTimedOut, w.job.Timeout))
	default:
		w.timer.Reset(min(pollInterval, w.deadline.Sub(now)))
	}
}
