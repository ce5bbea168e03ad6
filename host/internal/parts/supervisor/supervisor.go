// Package supervisor keeps pools of checker plugins alive and feeds them cases.
//
// Each process has one call in flight. A worker takes whatever is queued, so a
// lone case never waits and a busy queue goes out in batches. When a process
// dies or hangs, its unanswered cases are tried singly on a new one.
package supervisor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hashicorp/go-hclog"

	"github.com/arbiter/arbiter/host/internal/base/scratch"
	"github.com/arbiter/arbiter/shared/checker"
)

// Why a job has no verdict. Any other error is one that the checker itself returned.
var (
	ErrUnavailable = errors.New("the checker cannot be started")
	ErrCrashed     = errors.New("the checker crashed")
	ErrTimedOut    = errors.New("the checker ran out of time")
	ErrClosed      = errors.New("the judge is closed")
)

// A Job is one case on its way through a pool.
type Job struct {
	Case    checker.Case
	Timeout time.Duration

	// Verdict and Err may be read once Done is closed.
	Verdict checker.Verdict
	Err     error

	ctx  context.Context
	done chan struct{}
}

// Done is closed when the job has its verdict or error.
func (j *Job) Done() <-chan struct{} { return j.done }

func (j *Job) finish(err error) {
	j.Err = err
	close(j.done)
}

// A Supervisor owns the pools and their processes.
type Supervisor struct {
	finder  Finder
	log     hclog.Logger
	dir     *scratch.Dir // holds a folder for each process
	short   *scratch.Dir // set if dir had to be made apart
	ctx     context.Context
	cancel  context.CancelFunc
	workers sync.WaitGroup

	startTimeout time.Duration
	restarts     atomic.Int64

	mu    sync.Mutex
	pools map[poolKey]*Pool
}

type poolKey struct {
	checker, args string
	memory        int64
}

// maxSocketDir leaves room for go-plugin's own names in the 104 bytes of a socket's path.
const maxSocketDir = 60

// New returns a Supervisor that keeps its files in dir, if that is short enough for sockets.
func New(finder Finder, dir *scratch.Dir, log hclog.Logger) (*Supervisor, error) {
	s := &Supervisor{finder: finder, log: log, dir: dir, startTimeout: 5 * time.Second, pools: map[poolKey]*Pool{}}
	path, err := dir.Path()
	if err != nil {
		return nil, err
	}
	if len(path) > maxSocketDir && runtime.GOOS != "windows" {
		if s.short, err = scratch.New("/tmp"); err != nil {
			return nil, fmt.Errorf("%s is too long a path for sockets: %w", os.TempDir(), err)
		}
		s.dir = s.short
	}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	return s, nil
}

// Pool returns the processes of a checker that may use memory bytes each.
// Problems that give it different args get different pools, so that one whose
// checker hangs holds up no other. Each call counts as one use, which
// [Pool.Release] gives back.
func (s *Supervisor) Pool(name string, args []string, memory int64) *Pool {
	key := poolKey{name, strings.Join(args, "\x00"), memory}
	s.mu.Lock()
	defer s.mu.Unlock()
	pool := s.pools[key]
	if pool == nil {
		pool = newPool(s, key)
		s.pools[key] = pool
	}
	pool.users++
	return pool
}

// startWorker runs work in a goroutine that Close waits for. It reports false after Close.
func (s *Supervisor) startWorker(work func()) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.isClosed() {
		return false
	}
	s.workers.Go(work)
	return true
}

func (s *Supervisor) isClosed() bool { return s.ctx.Err() != nil }

// Restarts returns how many processes have been replaced after a fault.
func (s *Supervisor) Restarts() int64 { return s.restarts.Load() }

// Close ends every process, and fails the jobs that are left with ErrClosed.
func (s *Supervisor) Close() error {
	s.mu.Lock()
	s.cancel()
	s.mu.Unlock()
	s.workers.Wait()
	if s.short != nil {
		return s.short.Remove()
	}
	return nil
}
