package sandbox

import (
	"errors"
	"strconv"
	"sync/atomic"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

var errTooManyProcesses = errors.New("too many processes")

// A tracer is told by ptrace of each process and thread that a program starts,
// and of each that ends. Without a cgroup nothing else is: the time of a child
// that nobody waits for would be lost. System calls are not traced.
type tracer struct {
	alive map[int]bool // thread ids
	limit int
	peak  int64 // the most memory that any process has had, read as it exits
	// hasStoppedItself is set once a stop may be the program's own doing, and not the tracer's.
	hasStoppedItself atomic.Bool
}

// trace returns nil if tracing is forbidden here.
func trace(pid, limit int) *tracer {
	const options = unix.PTRACE_O_TRACEFORK | unix.PTRACE_O_TRACEVFORK | unix.PTRACE_O_TRACECLONE |
		unix.PTRACE_O_TRACEEXIT | unix.PTRACE_O_EXITKILL
	if ptrace(unix.PTRACE_SEIZE, pid, options) != nil {
		return nil
	}
	return &tracer{alive: map[int]bool{pid: true}, limit: limit}
}

func ptrace(request, pid int, data uintptr) error {
	if _, _, errno := unix.RawSyscall6(unix.SYS_PTRACE, uintptr(request), uintptr(pid), 0, data, 0, 0); errno != 0 {
		return errno
	}
	return nil
}

// nextExit lets stopped threads go on until one ends. For the last thread of a
// process, it also returns the CPU time of that process, without its children's.
func (t *tracer) nextExit(flags int) (exit, time.Duration, error) {
	for {
		pid, err := peek(flags)
		if err != nil {
			return exit{}, 0, err
		}
		cpu := processCPU(pid) // which is gone once it is reaped
		e, err := wait(pid, flags)
		if err != nil {
			return exit{}, 0, err
		}
		isKnown := t.alive[pid]
		if !e.status.Stopped() {
			delete(t.alive, pid)
			if !isKnown { // an orphan ends once for its tracer, and again for its new parent
				cpu = 0
			}
			return e, cpu, nil
		}
		t.alive[pid] = true     // a new thread begins with a stop
		t.resume(pid, e.status) // even one too many, since no signal ends a thread that has stopped at its exit
		if !isKnown && t.isOverLimit() {
			return exit{}, 0, errTooManyProcesses
		}
	}
}

func (t *tracer) isOverLimit() bool {
	if len(t.alive) <= t.limit {
		return false
	}
	running := 0
	for id := range t.alive {
		if state := threadState("/proc/" + strconv.Itoa(id)); !hasExited(state) {
			running++
		}
	}
	return running > t.limit
}

// resume lets a thread go on as if it had not been traced.
func (t *tracer) resume(pid int, status unix.WaitStatus) {
	event := int(status >> 16)
	switch {
	case event == 0: // a signal is on its way
		_ = ptrace(unix.PTRACE_CONT, pid, uintptr(status.StopSignal()))
	case event == unix.PTRACE_EVENT_EXIT:
		t.peak = max(t.peak, kibibytes("/proc/"+strconv.Itoa(pid)+"/status", "VmHWM:"))
		_ = ptrace(unix.PTRACE_CONT, pid, 0)
	case event == unix.PTRACE_EVENT_STOP && status.StopSignal() != unix.SIGTRAP: // SIGSTOP or its like has taken effect
		t.hasStoppedItself.Store(true)
		_ = ptrace(unix.PTRACE_LISTEN, pid, 0)
	default:
		_ = ptrace(unix.PTRACE_CONT, pid, 0)
	}
}

// peek waits until a thread has stopped or ended, and leaves it to be reaped.
func peek(flags int) (pid int, err error) {
	type childInfo struct { // the start of siginfo_t for SIGCHLD
		_   [3]int32
		_   [0]uintptr
		pid int32
	}
	for {
		var info unix.Siginfo
		if err := unix.Waitid(unix.P_ALL, 0, &info, flags|unix.WEXITED|unix.WNOWAIT|unix.WALL, nil); !errors.Is(err, unix.EINTR) {
			return int((*childInfo)(unsafe.Pointer(&info)).pid), err
		}
	}
}

// processCPU returns 0 for a thread that is not the first of its process.
func processCPU(pid int) time.Duration {
	const schedulerClock = 2 // as clock_getcpuclockid(3) makes the id
	var used unix.Timespec
	_ = unix.ClockGettime(int32(^pid<<3|schedulerClock), &used)
	return time.Duration(used.Nano())
}
