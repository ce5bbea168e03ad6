//go:build unix

package sandbox

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
)

const (
	pollInterval = 10 * time.Millisecond
	// longestPoll bounds what one poll can count as sleep, since the launcher may have been held up itself.
	longestPoll = 100 * time.Millisecond
)

// A sample is what a program's processes have used so far.
type sample struct {
	cpu      time.Duration
	memory   int64
	exceeded Limit // set if the kernel, or the count of processes, has already decided
	// isHeldUp is set if the program is computing, or waiting for a core or the disk.
	isHeldUp bool
}

// An exit is the end of one process.
type exit struct {
	pid    int
	status unix.WaitStatus
	rusage unix.Rusage
}

func (e exit) cpu() time.Duration {
	return time.Duration(e.rusage.Utime.Nano() + e.rusage.Stime.Nano())
}

func (e exit) peakMemory() int64 { return int64(e.rusage.Maxrss) * maxRSSUnit } //nolint:unconvert // it is int32 on some systems

// A watch holds a program, and all that it starts, to its limits.
type watch struct {
	program *program
	limits  Limits
	waited  *atomic.Int64 // as in job

	mu      sync.Mutex
	report  report
	asleep  time.Duration
	excused time.Duration // the sleep that is put down to a partner
	isOver  bool          // the program has ended or must, so whatever is left of it is killed
}

func watchUntilEnd(j job, p *program, limits Limits) (report, error) {
	w := &watch{program: p, limits: limits, waited: j.waited}
	done := make(chan struct{})
	var polling sync.WaitGroup
	polling.Go(func() { w.pollUntil(j.ctx, done) })
	err := p.reapAll(w.noteEnd)
	close(done)
	polling.Wait()
	if err != nil {
		return report{}, err
	}
	last, err := p.total()
	w.note(last)
	return w.report, err
}

// noteEnd is called when the program itself has ended.
func (w *watch) noteEnd(status unix.WaitStatus) {
	w.mu.Lock()
	defer w.mu.Unlock()
	usage := &w.report.Usage
	if status.Signaled() {
		usage.Signal = fmt.Sprintf("%s (%s)", unix.SignalName(status.Signal()), status.Signal())
	} else {
		usage.Status = status.ExitStatus()
	}
	if status.Signaled() && status.Signal() == unix.SIGXFSZ {
		usage.Exceeded = OutputLimit
	}
	w.isOver = true
	w.program.killAll()
}

func (w *watch) pollUntil(ctx context.Context, done <-chan struct{}) {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	began := time.Now()
	polled := began
	for stop := ctx.Done(); ; {
		select {
		case <-done:
			return
		case <-stop:
			stop = nil
		case <-ticker.C:
		}
		now := time.Now()
		w.poll(now.Sub(polled), now.Sub(began), ctx.Err() != nil)
		polled = now
	}
}

func (w *watch) poll(interval, elapsed time.Duration, mustStop bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.isOver && !mustStop {
		s := w.program.sample(w.report.Usage.Memory)
		if !s.isHeldUp {
			w.asleep += min(interval, longestPoll)
		}
		if w.waited != nil {
			w.excused = max(0, elapsed-time.Duration(w.waited.Load()))
		}
		w.note(s)
		w.report.TooBusy = w.report.Usage.Exceeded == "" && elapsed > w.limits.giveUp()
	}
	w.isOver = w.isOver || mustStop || w.report.TooBusy || w.report.Usage.Exceeded != ""
	if w.isOver {
		w.program.killAll()
	}
}

// note adds a sample to the usage, and finds the first limit that is passed.
func (w *watch) note(s sample) {
	u := &w.report.Usage
	u.CPU = max(u.CPU, s.cpu)
	u.Memory = max(u.Memory, s.memory)
	u.Wall = u.CPU + max(0, w.asleep-w.excused)
	switch {
	case u.Exceeded != "":
	case s.exceeded != "":
		u.Exceeded = s.exceeded
	case u.Memory > w.limits.Memory:
		u.Exceeded = MemoryLimit
	case u.CPU > w.limits.CPU:
		u.Exceeded = CPULimit
	case u.Wall > w.limits.Wall:
		u.Exceeded = WallLimit
	}
}
