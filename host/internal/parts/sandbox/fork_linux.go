package sandbox

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"runtime"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A script is the system calls that a forked child makes, in order. The standard
// library cannot mount or join a namespace between fork and exec, and a child of
// a Go program can run no ordinary Go code, so its calls are written down first.
type script struct {
	calls   []call
	names   []string         // of the calls, for errors
	pointed []unsafe.Pointer // keeps what the calls point to on the heap, which does not move
	failure failedCall       // the child's to write
	err     error
}

type call struct {
	number uintptr
	args   [6]uintptr
}

// A failedCall is what a child writes before it gives up.
type failedCall struct{ Index, Errno uint32 }

// signalSetSize is that of the kernel's sigset_t, in bytes.
const signalSetSize = 8

func (s *script) add(name string, number uintptr, args ...uintptr) {
	c := call{number: number}
	copy(c.args[:], args)
	s.calls = append(s.calls, c)
	s.names = append(s.names, name)
}

// pointTo returns an argument that points to value.
func pointTo[T any](s *script, value *T) uintptr {
	s.pointed = append(s.pointed, unsafe.Pointer(value))
	return uintptr(unsafe.Pointer(value))
}

// text returns an argument that is a C string.
func (s *script) text(value string) uintptr {
	pointer, err := syscall.BytePtrFromString(value)
	s.err = errors.Join(s.err, err)
	return pointTo(s, pointer)
}

// texts returns an argument that is an array of C strings.
func (s *script) texts(values []string) uintptr {
	pointers, err := syscall.SlicePtrFromStrings(values)
	if err != nil {
		s.err = errors.Join(s.err, err)
		return 0
	}
	return pointTo(s, &pointers[0])
}

// fork starts a child that runs the script with every signal blocked. If a call
// fails, the child tells of it on errorFD and exits. The caller is locked to its thread.
// With sharedMemory among the flags, it keeps the script until the child has executed or ended.
func (s *script) fork(cloneFlags uintptr, errorFD int) (pid int, err error) {
	if s.err != nil {
		return 0, s.err
	}
	var all, before unix.Sigset_t
	for i := range all.Val {
		all.Val[i] = ^all.Val[i]
	}
	if err := unix.PthreadSigmask(unix.SIG_SETMASK, &all, &before); err != nil {
		return 0, err
	}
	pid = cloneAndRun(cloneFlags|uintptr(unix.SIGCHLD), s.calls, &s.failure, uintptr(errorFD))
	_ = unix.PthreadSigmask(unix.SIG_SETMASK, &before, nil)
	runtime.KeepAlive(s)
	if pid < 0 {
		return 0, fmt.Errorf("clone: %w", syscall.Errno(-pid))
	}
	return pid, nil
}

// outcome waits until the child has closed its end of errors, and returns the failure that it told of, if any.
func (s *script) outcome(errors *os.File) error {
	defer runtime.KeepAlive(s)
	var failure failedCall
	if binary.Read(errors, binary.NativeEndian, &failure) != nil {
		return nil
	}
	return fmt.Errorf("%s: %w", s.names[failure.Index], syscall.Errno(failure.Errno))
}
