package contest

import (
	"context"
	"errors"
	"os"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/arbiter/arbiter/host"
)

const (
	scanInterval = 300 * time.Millisecond
	// retryInterval is how long --watch leaves a judge error before it tries again.
	retryInterval = time.Minute
)

type outcome struct {
	entry
	result host.Result
	err    error
}

// loop owns all state. Only the judging itself happens elsewhere.
func (c *contest) loop(ctx context.Context) error {
	var judging sync.WaitGroup
	defer judging.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	outcomes := make(chan outcome, runtime.GOMAXPROCS(0))
	var ticks <-chan time.Time
	if c.options.Watch {
		ticks = time.Tick(scanInterval)
	}
	if _, err := c.scan(); err != nil {
		return err
	}
	for running, changed, queue := 0, true, c.unjudged(); ; {
		for ; running < cap(outcomes) && len(queue) > 0; running, queue = running+1, queue[1:] {
			e := queue[0]
			e.busy = true
			judging.Go(func() { outcomes <- c.judgeEntry(ctx, e) })
		}
		if running > 0 {
			c.options.Progress(running + len(queue))
		} else if !c.options.Watch {
			return c.options.Publish(c.board())
		}
		select {
		case o := <-outcomes:
			running, changed = running-1, true
			if err := c.record(o); err != nil && ctx.Err() == nil {
				return err
			}
		case <-ticks:
			found, err := c.scan()
			queue = c.unjudged()
			if err == nil && (changed || found) {
				err, changed = c.options.Publish(c.board()), false
			}
			if err != nil {
				return err
			}
		case <-ctx.Done():
		}
		if ctx.Err() != nil && c.options.Watch {
			return nil // that is how watching ends
		} else if ctx.Err() != nil {
			return ctx.Err()
		}
	}
}

func (c *contest) unjudged() []entry {
	return slices.DeleteFunc(c.entries(), func(e entry) bool {
		s := c.files[e.path()]
		mayBeReplaced := !e.Final && (s == nil || !s.read)
		return e.busy || e.isJudged() || mayBeReplaced || time.Since(e.lastJudged) < retryInterval
	})
}

func (c *contest) judgeEntry(ctx context.Context, e entry) outcome {
	o := outcome{entry: e}
	source, err := os.Open(c.store.sourcePath(e.try))
	if err != nil {
		o.err = err
		return o
	}
	defer source.Close()
	if e.task.problem.SubmitAnswer {
		o.result, o.err = c.judge.Check(ctx, host.Request{ID: e.path(), Problem: e.task.ref, Output: source, Explain: true})
		return o
	}
	s := host.Submission{ID: e.path(), Problem: e.task.ref, Filename: e.File, Explain: true}
	if s.Source, o.err = os.ReadFile(source.Name()); o.err == nil {
		o.result, o.err = c.judge.Run(ctx, s)
	}
	return o
}

func (c *contest) record(o outcome) error {
	if errors.Is(o.err, context.Canceled) {
		return o.err
	}
	if o.err != nil { // its language was removed, say; the other tries go on
		o.result = host.Result{Problem: o.task.problem.Name, Verdict: host.JE, Code: "bad_request", Message: o.err.Error()}
	}
	o.busy, o.lastJudged, o.Result, o.JudgedBy = false, time.Now(), &o.result, o.task.fingerprint
	return c.store.save(o.try)
}
