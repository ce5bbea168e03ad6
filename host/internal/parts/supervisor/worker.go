package supervisor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/arbiter/arbiter/host/internal/base/logging"
	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/checkerrpc"
)

const (
	// A case is given up after this many faults. A hang counts double, since it costs the whole time limit.
	maxFaults     = 4
	startAttempts = 3
	backOff       = 5 * time.Millisecond
)

// A worker owns one process at a time.
type worker struct {
	pool     *Pool
	process  *process
	replaces bool // the next process follows one that failed
	limit    int  // the size of the next batch
}

func (w *worker) work() {
	idleTimer := time.NewTimer(idleTimeout)
	defer idleTimer.Stop()
	for batch := w.pool.take(w.limit, idleTimer); batch != nil; batch = w.pool.take(w.limit, idleTimer) {
		w.run(batch)
	}
	if w.process != nil {
		w.process.stop()
	}
}

func (w *worker) run(batch []*Job) {
	unanswered, err := w.call(batch)
	for i, job := range unanswered {
		// A crash in a batch may be any case's fault. A hang is the first one's.
		if i == 0 && (len(batch) == 1 || errors.Is(err, ErrTimedOut)) {
			w.retry(job, err)
		} else {
			w.retry(job, nil)
		}
	}
}

// retry tries a job alone until it is answered or has caused too many faults.
func (w *worker) retry(job *Job, fault error) {
	for faults := 0; ; {
		switch {
		case errors.Is(fault, ErrTimedOut):
			faults += 2
		case errors.Is(fault, ErrCrashed):
			faults++
		case fault != nil:
			faults = maxFaults
		}
		if job.ctx.Err() != nil {
			fault, faults = job.ctx.Err(), maxFaults
		}
		if faults >= maxFaults {
			job.finish(fault)
			return
		}
		w.pause(faults)
		_, fault = w.call([]*Job{job})
		if fault == nil {
			return
		}
	}
}

func (w *worker) pause(faults int) {
	if faults > 1 { // a first fault is most often not the case's, so it is retried at once
		select {
		case <-time.After(backOff << faults):
		case <-w.pool.supervisor.ctx.Done():
		}
	}
}

// call sends a batch once. If it fails, the process is gone.
func (w *worker) call(batch []*Job) (unanswered []*Job, err error) {
	if err := w.ensureProcess(); err != nil {
		return batch, err
	}
	cases := make([]*checker.Case, len(batch))
	for i, job := range batch {
		cases[i] = &job.Case
	}
	ctx, cancel := context.WithCancelCause(w.pool.supervisor.ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(batch[0].Timeout, func() { cancel(ErrTimedOut) })
	defer watchdog.Stop()
	began := time.Now()
	unanswered = batch
	err = w.process.client.Check(ctx, cases, func(replies []checkerrpc.Reply) {
		// Last first: whoever waits for them in order then wakes once.
		for i, reply := range slices.Backward(replies) {
			unanswered[i].Verdict = reply.Verdict
			unanswered[i].finish(reply.Err)
		}
		unanswered = unanswered[len(replies):]
		if len(unanswered) > 0 {
			watchdog.Reset(unanswered[0].Timeout)
		}
	})
	if err == nil {
		w.limit = int(max(1, min(maxBatch, int64(len(batch))*int64(batchTime)/int64(time.Since(began)+1))))
		return nil, nil
	}
	failed := w.process
	w.process, w.replaces = nil, true
	switch {
	case w.pool.supervisor.ctx.Err() != nil:
		failed.kill()
		return unanswered, ErrClosed
	case errors.Is(context.Cause(ctx), ErrTimedOut):
		failed.kill()
		err = fmt.Errorf("%w: no verdict in %v", ErrTimedOut, unanswered[0].Timeout)
	default:
		err = fmt.Errorf("%w: %s", ErrCrashed, failed.autopsy(err))
	}
	w.pool.log.Warn("plugin failed", logging.PID, failed.pid(), logging.Error, err)
	return unanswered, err
}

func (w *worker) ensureProcess() error {
	if w.process != nil {
		return nil
	}
	s := w.pool.supervisor
	if err := w.pool.recentStartError(); err != nil {
		return err
	}
	var err error
	for attempt := range startAttempts {
		w.pause(attempt * 2)
		if s.ctx.Err() != nil {
			return ErrClosed
		}
		var command Command
		if command, err = s.finder.Find(w.pool.key.checker); err != nil {
			break
		}
		if w.process, err = start(w.pool, command); err == nil {
			w.announce(command)
			w.pool.noteStart(nil)
			return nil
		}
		if errors.Is(err, errNoHandshake) && attempt > 0 || errors.Is(err, errVersion) {
			break
		}
	}
	err = fmt.Errorf("%w: %w", ErrUnavailable, err)
	w.pool.log.Error("plugin did not start", logging.Error, err)
	w.pool.noteStart(err)
	return err
}

func (w *worker) announce(command Command) {
	event := "plugin started"
	if w.replaces {
		event = "plugin restarted"
		w.pool.supervisor.restarts.Add(1)
	}
	w.pool.log.Info(event, logging.PID, w.process.pid(), "path", command.Path)
}
