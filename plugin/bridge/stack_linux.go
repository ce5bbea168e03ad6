package bridge

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

const maxStackKiB = 1 << 20

// enlargeStack lifts the bridge's own limit, which the programs that it starts inherit, as recursive checkers count on that.
// A large number would not do: each thread would reserve as much of the checker's memory.
var enlargeStack = sync.OnceFunc(func() {
	_ = unix.Setrlimit(unix.RLIMIT_STACK, &unix.Rlimit{Cur: unix.RLIM_INFINITY, Max: unix.RLIM_INFINITY}) // the machine may forbid it
})

// watchStack stops a recursion that has no end, since the limit on memory does not count the stack.
func watchStack(ctx context.Context, pid int, stop context.CancelCauseFunc) {
	for ticks := time.Tick(50 * time.Millisecond); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		if deep := tooDeep(strconv.Itoa(pid)); deep > 0 {
			stop(fmt.Errorf("the checker's stack grew past %d MiB", maxStackKiB>>10))
			_ = unix.Kill(deep, unix.SIGKILL)
		}
	}
}

var stackSize = regexp.MustCompile(`VmStk:\s*(\d+) kB`)

// tooDeep returns the process, or one below it, whose stack is past the limit, or 0.
func tooDeep(pid string) int {
	status, _ := os.ReadFile("/proc/" + pid + "/status") // it may have just ended
	if found := stackSize.FindSubmatch(status); found != nil {
		if size, _ := strconv.Atoi(string(found[1])); size > maxStackKiB {
			number, _ := strconv.Atoi(pid)
			return number
		}
	}
	children, _ := os.ReadFile("/proc/" + pid + "/task/" + pid + "/children")
	for child := range strings.FieldsSeq(string(children)) {
		if deep := tooDeep(child); deep > 0 {
			return deep
		}
	}
	return 0
}
