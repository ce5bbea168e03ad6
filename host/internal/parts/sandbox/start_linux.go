package sandbox

import (
	"os"
	"os/signal"
	"slices"

	"golang.org/x/sys/unix"
)

const nobody = 65534

func (s *setup) protectLauncher() {
	// If the machine runs out of memory between two polls, the program goes first.
	_ = os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0)
	if s.DropRoot {
		unix.Umask(0) // the copies are root's, and the user nobody must be able to change them
	}
	if s.HasCells { // no program can so much as name the launcher, but each init has its memory
		closeToInspection()
		return
	}
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
	signal.Notify(make(chan os.Signal, 1)) // all are caught, not ignored: the program would inherit that
}

// closeToInspection keeps this process's memory, descriptors and executable from others of its user.
func closeToInspection() { _ = unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0) }

// start forks the program, which waits until it is being measured and then executes.
func (s *setup) start(j job, c *cell) (*program, error) {
	own, childs, err := newPair(socketPair)
	if err != nil {
		return nil, err
	}
	gate := os.NewFile(uintptr(own), "gate") // lets the child execute, and tells why it could not
	defer gate.Close()
	p := &program{cell: c, limits: s.Limits, isConfined: s.Confined}
	calls := s.programScript(j, c, own, childs)
	if c.init != 0 {
		err = unix.Setns(c.pidfd, unix.CLONE_NEWPID) // for this thread's children; it is locked, since it could start no other thread now
	}
	if err == nil {
		p.pid, err = calls.fork(s.cloneFlags(j), childs)
	}
	closeAll(childs)
	if err != nil {
		return nil, err
	}
	if j.cgroup != nil {
		p.cgroup = &cgroup{j.cgroup}
		err = p.cgroup.add(p.pid)
	} else {
		p.tracer = trace(p.pid, s.Limits.Processes)
		s.canTrace = p.tracer != nil
	}
	if err != nil {
		_ = unix.Kill(p.pid, unix.SIGKILL)
		return nil, err
	}
	closeToInspection() // only now, since a child that is closed cannot be traced
	if _, err := gate.Write([]byte{1}); err != nil {
		return nil, err
	}
	return p, calls.outcome(gate) // until it executes, a poll would see the launcher's memory
}

// cloneFlags shares memory only where a cgroup or a tracer measures the program. Otherwise its peak
// would begin at the launcher's whole size, and with a true fork it begins at its small heap.
func (s *setup) cloneFlags(j job) uintptr {
	if s.HasCells && (j.cgroup != nil || s.canTrace) {
		return sharedMemory
	}
	return 0
}

func (s *setup) programScript(j job, c *cell, launchersGate, gate int) *script {
	calls := &script{}
	calls.add("close", unix.SYS_CLOSE, uintptr(launchersGate))
	calls.add("wait for the launcher", unix.SYS_READ, uintptr(gate), pointTo(calls, new(byte)), 1)
	if c.init != 0 {
		calls.add("enter the cell", unix.SYS_SETNS, uintptr(c.pidfd), unix.CLONE_NEWNS|unix.CLONE_NEWIPC)
	}
	calls.add("setpgid", unix.SYS_SETPGID, 0, 0)
	for target, fd := range j.streams {
		calls.add("dup3", unix.SYS_DUP3, uintptr(fd), uintptr(target), 0)
	}
	calls.add("enter "+s.Dir, unix.SYS_CHDIR, calls.text(s.Dir))
	for _, limit := range rlimitsFor(s.Limits) {
		calls.add("prlimit", unix.SYS_PRLIMIT64, 0, uintptr(limit.resource), pointTo(calls, &unix.Rlimit{Cur: limit.value, Max: limit.value}), 0)
	}
	if s.DropRoot {
		calls.add("setgroups", unix.SYS_SETGROUPS, 0, 0)
		calls.add("setresgid", unix.SYS_SETRESGID, nobody, nobody, nobody)
		calls.add("setresuid", unix.SYS_SETRESUID, nobody, nobody, nobody)
	}
	if s.Confined { // bubblewrap has set no_new_privs, so executing cannot bring them back
		header := &unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
		calls.add("drop capabilities", unix.SYS_CAPSET, pointTo(calls, header), pointTo(calls, new([2]unix.CapUserData)))
	}
	calls.add("unblock signals", unix.SYS_RT_SIGPROCMASK, unix.SIG_SETMASK, pointTo(calls, new(uint64)), 0, signalSetSize)
	calls.add("execve", unix.SYS_EXECVE, calls.text(s.Command[0]), calls.texts(slices.Concat(s.Command, j.args)), calls.texts(s.Env))
	return calls
}
