//go:build unix

package sandbox

import "strings"

const excerptSize = 3 << 10

// An excerpt keeps the start of a stream, where a compiler's first error is,
// and its end, where a crash is.
type excerpt struct {
	head, tail  []byte
	size, limit int64
	overflow    func()
}

func (e *excerpt) Write(p []byte) (int, error) {
	n := min(len(p), excerptSize-len(e.head))
	e.head = append(e.head, p[:n]...)
	e.tail = append(e.tail, p[max(n, len(p)-excerptSize):]...)
	e.tail = e.tail[max(0, len(e.tail)-excerptSize):]
	e.size += int64(len(p))
	if e.overflowed() {
		e.overflow()
	}
	return len(p), nil
}

func (e *excerpt) overflowed() bool { return e.limit > 0 && e.size > e.limit }

func (e *excerpt) String() string {
	gap := ""
	if e.size > 2*excerptSize {
		gap = "\n…\n"
	}
	return strings.TrimSpace(string(e.head) + gap + string(e.tail))
}
