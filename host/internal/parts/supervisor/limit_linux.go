package supervisor

import (
	"os"

	"golang.org/x/sys/unix"
)

// limitProcess limits a plugin's memory, and has the kernel kill its whole group
// when the lifeline closes. That needs no help from the plugin, which may be
// frozen or in another language, and unlike Pdeathsig it reaches grandchildren.
func limitProcess(pid int, lifeline *os.File, memory int64) {
	fd := lifeline.Fd()
	_, _ = unix.FcntlInt(fd, unix.F_SETOWN, -pid)
	_, _ = unix.FcntlInt(fd, unix.F_SETSIG, int(unix.SIGKILL))
	_, _ = unix.FcntlInt(fd, unix.F_SETFL, unix.O_ASYNC)
	if memory > 0 {
		// A limit on the address space would keep Go and Java from starting.
		limit := uint64(memory + runtimeAllowance)
		_ = unix.Prlimit(pid, unix.RLIMIT_DATA, &unix.Rlimit{Cur: limit, Max: limit}, nil)
	}
}
