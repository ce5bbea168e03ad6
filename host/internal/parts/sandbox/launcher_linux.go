package sandbox

import (
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"
)

const (
	maxRSSUnit = 1024
	waitFlags  = syscall.WALL
	nobody     = 65534
)

// start gives the program a user namespace of its own if it can. Go then
// forks in place of vfork, so the launcher's memory is not counted as the
// program's peak; and the limit on processes counts this run alone.
func (o *order) start() (int, error) {
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
	// If the machine runs out of memory between two polls, the program goes first.
	_ = os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0)
	// Caught, not ignored: the program would inherit that. It must not be able to end its launcher.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGABRT,
		syscall.SIGILL, syscall.SIGTRAP, syscall.SIGBUS, syscall.SIGFPE, syscall.SIGSEGV, syscall.SIGSYS)

	own := &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWUSER}
	shared := &syscall.SysProcAttr{}
	if o.DropRoot {
		same := []syscall.SysProcIDMap{{ContainerID: nobody, HostID: nobody, Size: 1}}
		own.UidMappings, own.GidMappings, own.GidMappingsEnableSetgroups = same, same, true
		own.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
		shared.Credential = own.Credential
	}
	counted := o.Confined && countsProcessesByNamespace()
	if counted {
		lowerLimit(unix.RLIMIT_NPROC, uint64(o.Limits.Processes+launcherThreads))
	}
	pid, err := o.fork(own)
	if err != nil {
		pid, err = o.fork(shared)
	}
	if err == nil && counted {
		limit := uint64(o.Limits.Processes)
		_ = unix.Prlimit(pid, unix.RLIMIT_NPROC, &unix.Rlimit{Cur: limit, Max: limit}, nil)
	}
	_ = unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0) // closes /proc/1 to the program
	return pid, err
}

// countsProcessesByNamespace is true from Linux 5.14. Before that RLIMIT_NPROC
// counted all of a user's processes, so only polling can enforce the limit.
func countsProcessesByNamespace() bool {
	var name unix.Utsname
	var version [2]int
	_ = unix.Uname(&name)
	_, _ = fmt.Sscanf(unix.ByteSliceToString(name.Release[:]), "%d.%d", &version[0], &version[1])
	return slices.Compare(version[:], []int{5, 14}) >= 0
}
