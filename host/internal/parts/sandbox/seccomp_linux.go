package sandbox

import (
	"encoding/binary"
	"runtime"

	"golang.org/x/sys/unix"
)

// seccompFilter returns a BPF program that answers ENOSYS to calls that no
// solution needs, or nil on an architecture that it does not know.
func seccompFilter() []byte {
	arch, known := map[string]uint32{"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64}[runtime.GOARCH]
	if !known {
		return nil
	}
	denied := []uint32{
		// Memory that is resident in no process, and so would not be counted.
		unix.SYS_MEMFD_CREATE, unix.SYS_SHMGET, unix.SYS_MSGGET, unix.SYS_SEMGET, unix.SYS_MOUNT, unix.SYS_FSOPEN, unix.SYS_UNSHARE,
		// Ways to disturb the launcher.
		unix.SYS_PTRACE, unix.SYS_PROCESS_VM_READV, unix.SYS_PROCESS_VM_WRITEV,
		unix.SYS_RT_SIGQUEUEINFO, unix.SYS_RT_TGSIGQUEUEINFO, unix.SYS_PIDFD_SEND_SIGNAL,
		// Parts of the kernel that namespaces do not divide.
		unix.SYS_ADD_KEY, unix.SYS_KEYCTL, unix.SYS_REQUEST_KEY, unix.SYS_SYSLOG,
		unix.SYS_BPF, unix.SYS_IO_URING_SETUP, unix.SYS_USERFAULTFD, unix.SYS_PERF_EVENT_OPEN,
	}
	const (
		load, jumpIfEqual, jumpIfAtLeast = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, unix.BPF_JMP | unix.BPF_JEQ, unix.BPF_JMP | unix.BPF_JGE
		numberOffset, archOffset         = 0, 4 // in struct seccomp_data
		firstX32Call                     = 0x40000000
	)
	// Every jump that is taken leads to the last instruction, which refuses.
	toRefusal := uint8(len(denied) + 1)
	program := []unix.SockFilter{
		{Code: load, K: archOffset},
		{Code: jumpIfEqual, K: arch, Jf: toRefusal + 2},
		{Code: load, K: numberOffset},
		{Code: jumpIfAtLeast, K: firstX32Call, Jt: toRefusal},
	}
	for _, call := range denied {
		toRefusal--
		program = append(program, unix.SockFilter{Code: jumpIfEqual, K: call, Jt: toRefusal})
	}
	program = append(program,
		unix.SockFilter{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW},
		unix.SockFilter{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)},
	)
	encoded, _ := binary.Append(nil, binary.NativeEndian, program) // fixed-size values cannot fail
	return encoded
}
