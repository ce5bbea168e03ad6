package sandbox

import (
	"cmp"
	"errors"
	"os"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

const (
	maxRSSUnit = 1024
	// processSlack is by how many a poll may overcount: threads that have ended show until they are reaped.
	processSlack = 16
)

// A program is a running program with all that it starts. A cgroup accounts for
// them if there is one, or else a tracer, or if that is forbidden, polling alone.
type program struct {
	pid        int
	cell       *cell
	limits     Limits
	isConfined bool
	cgroup     *cgroup
	tracer     *tracer

	mu     sync.Mutex
	exited sample // of the processes that have been reaped
}

func wait(pid, flags int) (e exit, err error) {
	for {
		if e.pid, err = unix.Wait4(pid, &e.status, flags|unix.WALL, &e.rusage); !errors.Is(err, unix.EINTR) {
			return e, err
		}
	}
}

// reapAll returns when no process is left. It calls ended when the first one has.
func (p *program) reapAll(ended func(unix.WaitStatus)) error {
	flags := 0
	if p.cell.init != 0 {
		flags = unix.WNOTHREAD // the inits are another thread's children
	}
	for hasEnded := false; ; {
		e, cpu, err := p.nextExit(flags)
		if errors.Is(err, errTooManyProcesses) {
			p.noteExited(sample{exceeded: ProcessLimit})
			p.killAll()
			continue
		} else if err != nil {
			break
		}
		p.noteExited(sample{cpu: cpu, memory: p.peakMemory(e)})
		if e.pid == p.pid && !hasEnded {
			hasEnded = true
			ended(e.status)
		}
	}
	if p.tracer == nil { // the launcher has not seen orphans end, but init ends after them
		p.cell.awaited()
	}
	return nil
}

// nextExit also returns the CPU time that no other exit accounts for.
func (p *program) nextExit(flags int) (exit, time.Duration, error) {
	if p.tracer != nil {
		return p.tracer.nextExit(flags)
	}
	e, err := wait(-1, flags)
	return e, e.cpu(), err
}

// peakMemory prefers the tracer's figure. That of an exit includes the memory that the process had before it executed.
func (p *program) peakMemory(e exit) int64 {
	if p.tracer != nil {
		return p.tracer.peak
	}
	return e.peakMemory()
}

func (p *program) noteExited(s sample) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.exited.cpu += s.cpu
	p.exited.memory = max(p.exited.memory, s.memory)
	p.exited.exceeded = cmp.Or(p.exited.exceeded, s.exceeded)
}

// total returns what the processes have used. Without a cgroup, that is only those that have ended.
func (p *program) total() (sample, error) {
	if p.cgroup != nil {
		return p.cgroup.usage()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.exited, nil
}

// sample polls the living processes. peak is the most memory seen so far.
func (p *program) sample(peak int64) sample {
	s, _ := p.total() // before the poll, so that no process counts twice; a fault shows at the end
	alive := p.processes()
	s.isHeldUp = isHeldUp(alive, p.awakeStates())
	if p.cgroup != nil {
		return s
	}
	threads := 0
	for _, process := range alive {
		threads += process.threads
		if p.tracer == nil {
			s.cpu += process.cpu + process.childrensCPU
		} else if !process.isZombie() {
			s.cpu += process.cpu
		}
	}
	if threads > p.limits.Processes+processSlack {
		s.exceeded = ProcessLimit
	}
	s.memory = max(s.memory, residentMemory(alive, min(peak+peak/4, p.limits.Memory)))
	return s
}

// awakeStates are those of proc(5) in which a thread is not asleep: it is running or waits
// for a core, or it is stopped for the tracer, which may be waiting for a core itself.
func (p *program) awakeStates() string {
	if p.tracer == nil || p.tracer.hasStoppedItself.Load() {
		return "R"
	}
	return "Rt"
}

func (p *program) processes() []process {
	if p.cell.init == 0 {
		return descendants(func(q process) bool { return q.parent == os.Getpid() })
	}
	return descendants(func(q process) bool { return q.pid == p.pid || q.parent == p.cell.init })
}

func (p *program) killAll() {
	switch {
	case p.cell.init != 0:
		_ = unix.PidfdSendSignal(p.cell.pidfd, unix.SIGKILL, nil, 0) // the kernel then ends every process of the cell
	case p.isConfined && os.Getpid() == 1:
		_ = unix.Kill(-1, unix.SIGKILL) // every other process of this namespace
	default:
		_ = unix.Kill(-p.pid, unix.SIGKILL)
		for _, process := range p.processes() {
			_ = unix.Kill(process.pid, unix.SIGKILL)
		}
	}
}
