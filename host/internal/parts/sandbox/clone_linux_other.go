//go:build linux && !amd64

package sandbox

import (
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// sharedMemory asks for nothing here, since a child that is written in Go needs a stack of its own.
const sharedMemory = 0

// cloneAndRun returns the child's id, or a negative errno. It must not grow the
// stack or call into the runtime, whose other threads the child lacks.
//
//go:nosplit
//go:norace
//go:nocheckptr
func cloneAndRun(cloneFlags uintptr, calls []call, failure *failedCall, errorFD uintptr) int {
	pid, _, errno := syscall.RawSyscall6(unix.SYS_CLONE, cloneFlags, 0, 0, 0, 0, 0)
	if errno != 0 {
		return -int(errno)
	} else if pid != 0 {
		return int(pid)
	}
	for i := range calls {
		c := &calls[i]
		if _, _, errno := syscall.RawSyscall6(c.number, c.args[0], c.args[1], c.args[2], c.args[3], c.args[4], c.args[5]); errno != 0 {
			*failure = failedCall{uint32(i), uint32(errno)}
			_, _, _ = syscall.RawSyscall6(unix.SYS_WRITE, errorFD, uintptr(unsafe.Pointer(failure)), unsafe.Sizeof(*failure), 0, 0, 0)
			break
		}
	}
	for {
		_, _, _ = syscall.RawSyscall6(unix.SYS_EXIT_GROUP, 127, 0, 0, 0, 0, 0)
	}
}
