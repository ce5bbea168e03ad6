package sandbox

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// The filter is the launcher's too, since loading one costs more than a whole
// run. So it leaves mounts and namespaces to capabilities, which programs lack.
var (
	absentCalls = []string{
		// Memory that is resident in no process, and so would not be counted.
		"memfd_create", "memfd_secret", "shmget", "msgget", "semget", "mq_open",
		// Ways to disturb the launcher, where it shares the program's namespaces.
		"process_vm_readv", "process_vm_writev", "rt_sigqueueinfo", "rt_tgsigqueueinfo", "pidfd_getfd",
		// Parts of the kernel that namespaces do not divide.
		"add_key", "keyctl", "request_key", "syslog", "bpf", "io_uring_setup", "userfaultfd", "perf_event_open",
		"inotify_init", "inotify_init1", "fanotify_init",
		// A filter cannot read clone3's flags, and libraries fall back to clone.
		"clone3", "unshare",
	}
	// ignoredCalls succeed and do nothing. A lock on a file in /usr could be seen from
	// another sandbox, and a lower priority would make a program look starved of a core.
	ignoredCalls    = []string{"flock", "setpriority", "sched_setscheduler", "sched_setattr"}
	ignoredCommands = []uint64{unix.F_SETLK, unix.F_SETLKW, unix.F_OFD_SETLK, unix.F_OFD_SETLKW, unix.F_SETLEASE, unix.F_NOTIFY, unix.F_SETSIG}
)

// ignore stands in for SECCOMP_RET_ERRNO with 0, which the library would make EPERM.
const ignore = seccomp.ActionTrace

func failWith(errno unix.Errno) seccomp.Action { return seccomp.ActionErrno | seccomp.Action(errno) }

func when(name string, conditions ...seccomp.Condition) seccomp.NameWithConditions {
	return seccomp.NameWithConditions{Name: name, Conditions: conditions}
}

func argument(index uint32, operation seccomp.Operation, value uint64) seccomp.Condition {
	return seccomp.Condition{Argument: index, Operation: operation, Value: value}
}

func policy(machine *arch.Info) *seccomp.Policy {
	known := func(names []string) []string {
		return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			_, exists := machine.SyscallNames[name]
			return !exists
		})
	}
	// The kernel reads only the low half of fcntl's command, so a high half would get past the others.
	fcntl := []seccomp.NameWithConditions{when("fcntl", argument(1, seccomp.GreaterThan, math.MaxUint32))}
	for _, command := range ignoredCommands {
		fcntl = append(fcntl, when("fcntl", argument(1, seccomp.Equal, command)))
	}
	// The library compares each later call's number with the argument that it read last.
	// So calls without conditions come first, and the rest in an order in which no sound argument is such a number.
	return &seccomp.Policy{DefaultAction: seccomp.ActionAllow, Syscalls: []seccomp.SyscallGroup{
		{Action: failWith(unix.ENOSYS), Names: known(absentCalls)},
		{Action: ignore, Names: known(ignoredCalls)},
		{Action: failWith(unix.EPERM), NamesWithCondtions: []seccomp.NameWithConditions{
			// Shared memory outlives its mapping, and then counts for no process.
			when("mmap", argument(3, seccomp.BitsSet, unix.MAP_ANONYMOUS), argument(3, seccomp.BitsSet, unix.MAP_SHARED)),
			when("clone", argument(0, seccomp.BitsSet, unix.CLONE_NEWUSER|unix.CLONE_UNTRACED)),
			when("prlimit64", argument(0, seccomp.NotEqual, 0)), // of another process, such as the launcher
		}},
		{Action: failWith(unix.EAFNOSUPPORT), NamesWithCondtions: []seccomp.NameWithConditions{
			when("socket", argument(0, seccomp.NotEqual, unix.AF_UNIX)),
			when("socketpair", argument(0, seccomp.NotEqual, unix.AF_UNIX)),
		}},
		{Action: ignore, NamesWithCondtions: fcntl},
	}}
}

// seccompFilter returns the BPF program that bubblewrap loads.
var seccompFilter = sync.OnceValues(func() ([]byte, error) {
	machine, err := arch.GetInfo("")
	if err != nil {
		return nil, err
	}
	rules, err := policy(machine).Assemble()
	if err != nil {
		return nil, err
	}
	for i, instruction := range rules {
		if instruction == (bpf.RetConstant{Val: uint32(ignore)}) {
			rules[i] = bpf.RetConstant{Val: unix.SECCOMP_RET_ERRNO}
		}
	}
	// The library would allow every call of another architecture, such as i386's on amd64.
	const archOffset = 4 // in struct seccomp_data
	onlyNative := []bpf.Instruction{
		bpf.LoadAbsolute{Off: archOffset, Size: 4},
		bpf.JumpIf{Cond: bpf.JumpEqual, Val: uint32(machine.ID), SkipTrue: 1},
		bpf.RetConstant{Val: uint32(failWith(unix.ENOSYS))},
	}
	program, err := bpf.Assemble(append(onlyNative, rules...))
	if err != nil {
		return nil, err
	}
	return binary.Append(nil, binary.NativeEndian, program)
})
