package host

import (
	"context"
	"sync"
	"time"
)

// retryAfter is how long a failure stands. A missing compiler may get installed.
const retryAfter = 30 * time.Second

// A lazy value is computed when it is first wanted, on behalf of all who want
// it. Unlike with sync.OnceValues, a caller can give up waiting.
type lazy[T any] struct {
	compute func() (T, error)

	mu      sync.Mutex
	attempt *attempt[T]
}

type attempt[T any] struct {
	done  chan struct{}
	value T
	err   error
}

func (l *lazy[T]) get(ctx context.Context) (T, error) {
	l.mu.Lock()
	if l.attempt == nil {
		l.attempt = &attempt[T]{done: make(chan struct{})}
		go l.run(l.attempt)
	}
	a := l.attempt
	l.mu.Unlock()
	if err := await(ctx, a.done); err != nil {
		return *new(T), err
	}
	return a.value, a.err
}

func (l *lazy[T]) run(a *attempt[T]) {
	defer close(a.done)
	if a.value, a.err = l.compute(); a.err != nil {
		time.AfterFunc(retryAfter, func() {
			l.mu.Lock()
			defer l.mu.Unlock()
			l.attempt = nil
		})
	}
}

// await waits for done to close. Its first select is much the cheaper, and mostly enough.
func await(ctx context.Context, done <-chan struct{}) error {
	select {
	case <-done:
		return nil
	default:
	}
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
