package queue

import (
	"sync"
	"time"
)

// gateWait is how long a job waits for its problem's turn before it goes back to the queue.
const gateWait = 200 * time.Millisecond

// gates keep a problem whose checker fails from taking every slot. Its outputs
// never get more than half of them, and after a fault it gets one at a time.
type gates struct {
	mu       sync.Mutex
	problems map[string]*gate
}

type gate struct {
	outputs chan struct{}
	running int
	failing bool
	warned  time.Time
}

// of needs g.mu.
func (g *gates) of(problem string) *gate {
	if g.problems == nil {
		g.problems = map[string]*gate{}
	}
	if g.problems[problem] == nil {
		g.problems[problem] = &gate{outputs: make(chan struct{}, outputSlots/2)}
	}
	return g.problems[problem]
}

// enter admits a job, which must then call leave with whether the checker failed.
func (g *gates) enter(problem string, isOutput bool) (leave func(failed bool), admitted bool) {
	g.mu.Lock()
	p := g.of(problem)
	if p.failing && p.running > 0 {
		g.mu.Unlock()
		return nil, false
	}
	p.running++
	g.mu.Unlock()
	done := func(change func()) {
		g.mu.Lock()
		defer g.mu.Unlock()
		p.running--
		change()
	}
	if isOutput {
		select {
		case p.outputs <- struct{}{}:
		case <-time.After(gateWait):
			done(func() {})
			return nil, false
		}
	}
	return func(failed bool) {
		done(func() { p.failing = failed })
		if isOutput {
			<-p.outputs
		}
	}, true
}

// onceInAWhile keeps a warning about a problem from filling the log.
func (g *gates) onceInAWhile(problem string, warn func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if p := g.of(problem); time.Since(p.warned) > time.Minute {
		p.warned = time.Now()
		warn()
	}
}
