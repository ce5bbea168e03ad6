package supervisor

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/hashicorp/go-hclog"

	"github.com/arbiter/arbiter/host/internal/base/logging"
)

const (
	maxBatch      = 1024
	maxBatchBytes = 1 << 20
	// batchTime is about how long a batch should take, so that slow cases
	// spread over the processes.
	batchTime   = 50 * time.Millisecond
	idleTimeout = 10 * time.Minute

	minStartPause, maxStartPause = 250 * time.Millisecond, 30 * time.Second
)

// A Pool is a queue of jobs and the workers that serve it, one for each process.
// It grows to one worker a core, and only while all the others are busy.
type Pool struct {
	supervisor *Supervisor
	name       string
	memory     int64
	log        hclog.Logger
	wake       chan struct{}

	mu            sync.Mutex
	queue         []*Job
	workers, idle int

	// After a failed start, jobs fail at once for a while.
	startErr   error
	startPause time.Duration
	nextStart  time.Time
}

func newPool(s *Supervisor, name string, memory int64) *Pool {
	return &Pool{supervisor: s, name: name, memory: memory, log: s.log.With(logging.Checker, name), wake: make(chan struct{}, 1)}
}

// Submit queues jobs. Those that have not begun when ctx ends are dropped.
func (p *Pool) Submit(ctx context.Context, jobs ...*Job) {
	for _, job := range jobs {
		job.ctx, job.done = ctx, make(chan struct{})
	}
	p.mu.Lock()
	p.queue = append(p.queue, jobs...)
	p.callWorker()
	p.mu.Unlock()
	if p.supervisor.ctx.Err() != nil {
		p.failQueued()
	}
}

// callWorker needs p.mu.
func (p *Pool) callWorker() {
	switch {
	case len(p.queue) == 0 || p.supervisor.ctx.Err() != nil:
	case p.idle > 0:
		select {
		case p.wake <- struct{}{}:
		default:
		}
	case p.workers < runtime.GOMAXPROCS(0):
		p.workers++
		p.supervisor.workers.Go((&worker{pool: p, limit: 1}).work)
	}
}

// take waits for up to limit jobs. It returns nil when the worker should end.
func (p *Pool) take(limit int, patience *time.Timer) []*Job {
	p.mu.Lock()
	defer p.mu.Unlock()
	for tired := false; !tired || len(p.queue) > 0; {
		if p.supervisor.ctx.Err() != nil {
			break
		}
		if batch := p.pop(limit); len(batch) > 0 {
			p.callWorker()
			return batch
		}
		p.idle++
		p.mu.Unlock()
		patience.Reset(idleTimeout)
		select {
		case <-p.wake:
		case <-patience.C:
			tired = true
		case <-p.supervisor.ctx.Done():
		}
		p.mu.Lock()
		p.idle--
	}
	p.workers--
	return nil
}

func (p *Pool) pop(limit int) []*Job {
	batch := make([]*Job, 0, min(limit, len(p.queue)))
	taken, bytes := 0, int64(0)
	for ; taken < len(p.queue) && len(batch) < limit && bytes < maxBatchBytes; taken++ {
		job := p.queue[taken]
		if err := job.ctx.Err(); err != nil {
			job.finish(err)
			continue
		}
		batch = append(batch, job)
		bytes += job.Case.Input.Size() + job.Case.Answer.Size() + job.Case.Output.Size()
		for _, arg := range job.Case.Args {
			bytes += int64(len(arg))
		}
	}
	p.queue = slices.Delete(p.queue, 0, taken)
	return batch
}

func (p *Pool) failQueued() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, job := range p.queue {
		job.finish(ErrClosed)
	}
	p.queue = nil
}

// recentStartError is not nil during the pause after a failed start.
func (p *Pool) recentStartError() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if time.Now().Before(p.nextStart) {
		return p.startErr
	}
	return nil
}

func (p *Pool) noteStart(err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.startErr = err
	if err == nil {
		p.startPause = 0
	} else {
		p.startPause = min(max(2*p.startPause, minStartPause), maxStartPause)
	}
	p.nextStart = time.Now().Add(p.startPause)
}
