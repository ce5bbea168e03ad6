package sandbox

import (
	"io"
	"os"

	"golang.org/x/sys/unix"
)

const noSIGPIPE = unix.MSG_NOSIGNAL

// inputFile copies the input to a file in memory that cannot be changed. Its
// pages are the host's, so no cgroup counts them against the program.
func (s *Sandbox) inputFile(input io.Reader) (int, error) {
	created, err := unix.MemfdCreate("input", unix.MFD_CLOEXEC|unix.MFD_ALLOW_SEALING)
	if err != nil {
		return -1, err
	}
	fd, err := copyInput(os.NewFile(uintptr(created), "input"), input)
	if err != nil {
		return -1, err
	}
	if _, err := unix.FcntlInt(uintptr(fd), unix.F_ADD_SEALS, unix.F_SEAL_WRITE|unix.F_SEAL_GROW|unix.F_SEAL_SHRINK|unix.F_SEAL_SEAL); err != nil {
		closeAll(fd)
		return -1, err
	}
	return fd, nil
}

// growPipe may fail, as past a user's quota, which only costs speed.
func growPipe(fd, size int) { _, _ = unix.FcntlInt(uintptr(fd), unix.F_SETPIPE_SZ, size) }
