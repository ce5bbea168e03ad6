//go:build unix

package sandbox

import (
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const pollInterval = 10 * time.Millisecond

// A watch follows a program and all that it starts.
type watch struct {
	*order
	pid    int
	began  time.Time
	ended  chan ending
	reaped time.Duration // the CPU time of processes that have ended
	usage  Usage
}

type ending struct {
	pid    int
	status syscall.WaitStatus
	rusage syscall.Rusage
}

// A sample describes the processes that are alive.
type sample struct {
	pids    []int
	cpu     time.Duration
	memory  int64
	threads int
}

func (w *watch) untilEnd(orders io.Reader) Usage {
	go w.reap()
	stop := make(chan struct{})
	go func() {
		_, _ = io.Copy(io.Discard, orders)
		close(stop)
	}()
	ticker := time.NewTicker(pollInterval)
	for over := false; ; {
		select {
		case e, anyLeft := <-w.ended:
			if !anyLeft {
				return w.conclude()
			}
			if !w.record(e) {
				continue
			}
			over = true
		case <-stop:
			stop, over = nil, true
		case <-ticker.C:
			if !over {
				w.poll()
				over = w.usage.Exceeded != ""
			}
		}
		if over {
			w.killAll()
		}
	}
}

// reap ends when no process is left.
func (w *watch) reap() {
	defer close(w.ended)
	for {
		var e ending
		var err error
		if e.pid, err = syscall.Wait4(-1, &e.status, waitFlags, &e.rusage); err == nil {
			w.ended <- e
		} else if !errors.Is(err, syscall.EINTR) {
			return
		}
	}
}

// record reports whether it was the program itself that ended.
func (w *watch) record(e ending) bool {
	w.reaped += time.Duration(e.rusage.Utime.Nano() + e.rusage.Stime.Nano())
	w.usage.Memory = max(w.usage.Memory, int64(e.rusage.Maxrss)*maxRSSUnit) //nolint:unconvert // it is int32 on some systems
	if e.pid != w.pid {
		return false
	}
	w.usage.Wall = time.Since(w.began)
	if e.status.Signaled() {
		w.usage.Signal = fmt.Sprintf("%s (%s)", unix.SignalName(e.status.Signal()), e.status.Signal())
		if e.status.Signal() == syscall.SIGXFSZ {
			w.usage.Exceeded = OutputLimit
		}
	} else {
		w.usage.Status = e.status.ExitStatus()
	}
	return true
}

func (w *watch) poll() {
	s := w.sample()
	w.usage.CPU, w.usage.Memory = max(w.usage.CPU, w.reaped+s.cpu), max(w.usage.Memory, s.memory)
	w.usage.Wall = time.Since(w.began)
	if s.threads > w.Limits.Processes+launcherThreads {
		w.usage.Exceeded = ProcessLimit
	}
	w.judge()
}

// launcherThreads is room for the launcher's own threads under the limit on processes.
const launcherThreads = 16

func (w *watch) conclude() Usage {
	w.usage.CPU = max(w.usage.CPU, w.reaped)
	w.judge()
	return w.usage
}

func (w *watch) judge() {
	var stdout syscall.Stat_t
	switch u := &w.usage; {
	case u.Exceeded != "":
	case syscall.Fstat(1, &stdout) == nil && stdout.Size > w.Limits.File:
		u.Exceeded = OutputLimit
	case u.Memory > w.Limits.Memory:
		u.Exceeded = MemoryLimit
	case u.CPU > w.Limits.CPU:
		u.Exceeded = CPULimit
	case u.Wall > w.Limits.Wall:
		u.Exceeded = WallLimit
	}
}

func (w *watch) killAll() {
	if w.Confined && os.Getpid() == 1 {
		_ = syscall.Kill(-1, syscall.SIGKILL) // every other process of this namespace
		return
	}
	_ = syscall.Kill(-w.pid, syscall.SIGKILL)
	for _, pid := range w.sample().pids {
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}
}
