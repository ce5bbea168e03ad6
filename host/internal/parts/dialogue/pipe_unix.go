//go:build unix

package dialogue

import (
	"os"

	"golang.org/x/sys/unix"
)

func makeNamedPipe(path string) error { return unix.Mkfifo(path, 0o600) }

// openEnd does not wait for the other end. It keeps the file out of Go's poller,
// which would wake the host at every word of a dialogue.
func openEnd(path string, mode int) (*os.File, error) {
	fd, err := unix.Open(path, mode|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	err = unix.SetNonblock(fd, false)
	return os.NewFile(uintptr(fd), path), err
}

func isReadable(pipe *os.File) bool { return isReady(pipe, unix.POLLIN) }

func isWritable(pipe *os.File) bool { return isReady(pipe, unix.POLLOUT) }

// isReady reports whether a call would not block. It is false for a file that is closed.
func isReady(pipe *os.File, event int16) (ready bool) {
	if conn, err := pipe.SyscallConn(); err == nil {
		_ = conn.Control(func(fd uintptr) {
			n, _ := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: event}}, 0)
			ready = n > 0
		})
	}
	return ready
}
