//go:build unix

package bridge

import (
	"sync"
	"syscall"
)

// largeStack is what recursive checkers count on. It has a bound since threads take the same size.
const largeStack = 256 << 20

// enlargeStack raises the bridge's own limit, which the programs that it starts inherit.
var enlargeStack = sync.OnceFunc(func() {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_STACK, &limit) == nil && limit.Cur < largeStack {
		limit.Cur = min(largeStack, limit.Max)
		_ = syscall.Setrlimit(syscall.RLIMIT_STACK, &limit)
	}
})
