package dialogue

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// A wait is a kind of system call in which a thread may be waiting for a pipe.
type wait int

const (
	onRead wait = iota + 1
	onWrite
	onEpoll
	onPoll
	onSelect
)

var waits = waitsByNumber()

func waitsByNumber() map[int]wait {
	calls := map[int]wait{
		unix.SYS_READ: onRead, unix.SYS_READV: onRead, unix.SYS_SPLICE: onRead,
		unix.SYS_WRITE: onWrite, unix.SYS_WRITEV: onWrite,
		unix.SYS_EPOLL_PWAIT: onEpoll, unix.SYS_EPOLL_PWAIT2: onEpoll, unix.SYS_PPOLL: onPoll, unix.SYS_PSELECT6: onSelect,
	}
	if runtime.GOARCH == "amd64" { // newer architectures have no such calls, and so no names for them
		const sysPoll, sysSelect, sysEpollWait = 7, 23, 232
		calls[sysPoll] = onPoll
		calls[sysSelect] = onSelect
		calls[sysEpollWait] = onEpoll
	}
	return calls
}

// activityOf looks at every thread of a process and of its descendants. They
// wait for the program if none is running, and one is blocked on a pipe of the wiring.
func activityOf(pid int, wires *wiring) activity {
	threads, err := threadsFrom(pid)
	if err != nil {
		return unseen
	}
	found := busy
	for _, thread := range threads {
		call, err := os.ReadFile(thread + "/syscall")
		switch {
		case errors.Is(err, fs.ErrPermission):
			return unseen
		case err != nil, bytes.HasPrefix(call, []byte("running")): // one that has just ended was running too
			return busy
		}
		found = max(found, blockedActivity(thread, call, wires))
	}
	return found
}

// threadsFrom returns folders of /proc. It fails if the kernel does not list children there.
func threadsFrom(pid int) ([]string, error) {
	if _, err := os.Stat("/proc/thread-self/children"); err != nil {
		return nil, err
	}
	var threads []string
	for processes := []string{strconv.Itoa(pid)}; len(processes) > 0; processes = processes[1:] {
		tasks := "/proc/" + processes[0] + "/task/"
		entries, _ := os.ReadDir(tasks)
		for _, entry := range entries {
			threads = append(threads, tasks+entry.Name())
			children, _ := os.ReadFile(tasks + entry.Name() + "/children")
			processes = append(processes, strings.Fields(string(children))...)
		}
	}
	return threads, nil
}

// blockedActivity reads a thread's system call, which proc_pid_syscall(5) gives as its number and its arguments.
func blockedActivity(thread string, call []byte, wires *wiring) activity {
	var number int
	var first, second uint64
	_, _ = fmt.Sscanf(string(call), "%d 0x%x 0x%x", &number, &first, &second)
	input := wires.paths.FromProgram
	switch kind := waits[number]; {
	case kind == onRead && isOpenAs(thread, first, input):
		return reading
	case kind == onWrite && isOpenAs(thread, first, wires.paths.ToProgram):
		return writing
	case kind == onEpoll && isWatchedBy(thread, first, input):
		return reading
	case kind == onPoll && second > 0, kind == onSelect && first > 0: // with no descriptors, these only sleep
		if isOpenAs(thread, 0, input) { // /proc does not say which descriptors they are
			return reading
		}
	}
	return busy
}

func isOpenAs(thread string, fd uint64, path string) bool {
	opened, openedErr := os.Stat(fmt.Sprint(thread, "/fd/", fd))
	named, namedErr := os.Stat(path)
	return openedErr == nil && namedErr == nil && os.SameFile(opened, named)
}

func isWatchedBy(thread string, epoll uint64, path string) bool {
	watched, _ := os.ReadFile(fmt.Sprint(thread, "/fdinfo/", epoll))
	named, err := os.Stat(path)
	return err == nil && bytes.Contains(watched, fmt.Appendf(nil, " ino:%x ", named.Sys().(*syscall.Stat_t).Ino))
}
