package wire

import (
	"sync"
	"time"

	"github.com/arbiter/arbiter/shared/internal/checkerpb"
)

// holdTime is the longest that a result waits for others to share its response.
const holdTime = 5 * time.Millisecond

// usualResult is about the size of an encoded result, in bytes.
const usualResult = 64

// A resultBuffer gathers quick results into one response. Its timer sends them
// while a slow case is still being judged, which tells the host which case
// the time is going to.
type resultBuffer struct {
	stream  checkerpb.Checker_CheckServer
	mu      sync.Mutex
	encoded []byte // the results so far, as a response's fields
	timer   *time.Timer
	err     error
}

func (b *resultBuffer) add(result *checkerpb.Result, urgent bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.encoded = appendResult(b.encoded, result)
	if urgent || len(b.encoded) > Window {
		b.sendLocked()
	} else if b.timer == nil {
		b.timer = time.AfterFunc(holdTime, func() { _ = b.flush() })
	}
}

func (b *resultBuffer) flush() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.sendLocked()
	return b.err
}

func (b *resultBuffer) sendLocked() {
	if b.timer != nil {
		b.timer.Stop()
	}
	if len(b.encoded) > 0 && b.err == nil {
		response := &checkerpb.CheckResponse{}
		response.ProtoReflect().SetUnknown(b.encoded) // which are sent as they stand
		b.err = b.stream.Send(response)
	}
	b.encoded = b.encoded[len(b.encoded):]
	b.timer = nil
}
