package queue

import (
	"context"
	"sync"
	"time"

	"github.com/arbiter/arbiter/host/internal/uses/store"
)

// A result from this process wakes a waiter at once. One from another is found by polling, with backoff.
const (
	firstPoll   = 10 * time.Millisecond
	slowestPoll = 500 * time.Millisecond
)

// Wait returns a submission's rounds when the latest is done, or as they stand when stop closes.
func (q *Queue) Wait(ctx context.Context, id string, stop <-chan struct{}) ([]store.Judging, error) {
	woken := q.waiters.add(id)
	defer q.waiters.remove(id, woken)
	for delay := firstPoll; ; delay = min(delay*3/2, slowestPoll) {
		rounds, err := q.config.Store.Judgings(ctx, id)
		if err != nil || !hasOpenRound(rounds) {
			return rounds, err
		}
		select {
		case <-woken:
		case <-time.After(delay):
		case <-stop:
			return rounds, nil
		}
	}
}

func hasOpenRound(rounds []store.Judging) bool {
	return len(rounds) > 0 && rounds[len(rounds)-1].Status != store.Done
}

// waiters are the calls of Wait that are under way, by submission.
type waiters struct {
	mu   sync.Mutex
	byID map[string]map[chan struct{}]bool
}

func (w *waiters) add(id string) chan struct{} {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.byID == nil {
		w.byID = map[string]map[chan struct{}]bool{}
	}
	if w.byID[id] == nil {
		w.byID[id] = map[chan struct{}]bool{}
	}
	woken := make(chan struct{}, 1)
	w.byID[id][woken] = true
	return woken
}

func (w *waiters) remove(id string, woken chan struct{}) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.byID[id], woken)
	if len(w.byID[id]) == 0 {
		delete(w.byID, id)
	}
}

func (w *waiters) wake(id string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for woken := range w.byID[id] {
		select {
		case woken <- struct{}{}:
		default:
		}
	}
}
