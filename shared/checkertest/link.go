package checkertest

import (
	"bytes"
	"errors"
	"io"
	"sync"
)

const (
	pipeSize       = 64 << 10 // as on Linux
	transcriptSize = 2 << 10
)

var errBothWait = errors.New("the interactor and its opponent both wait for the other")

// A link is a pair of pipes in memory. Unlike real ones it knows when both sides
// wait, so a deadlock fails at once.
type link struct {
	mu                   sync.Mutex
	changed              sync.Cond
	interactor, opponent end
	fault                error  // once set, it is what every read and write returns
	transcript           []byte // the last lines, as in a script
	speaker              *end   // whose line the transcript ends within, if any
}

// An end is one side's hold on a link.
type end struct {
	link    *link
	peer    *end
	mark    byte // begins its lines in the transcript
	unread  bytes.Buffer
	awaited func() bool // set while it waits, for this to hold

	stoppedWriting, stoppedReading bool
}

func newLink() *link {
	l := &link{}
	l.changed.L = &l.mu
	l.interactor = end{link: l, peer: &l.opponent, mark: interactorMark}
	l.opponent = end{link: l, peer: &l.interactor, mark: opponentMark}
	return l
}

// change calls f under the lock, and then wakes whoever waits.
func (l *link) change(f func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	f()
	l.changed.Broadcast()
}

// fail ends the dialogue. The first cause is kept.
func (l *link) fail(cause error) {
	l.change(func() {
		if l.fault == nil {
			l.fault = cause
		}
	})
}

func (l *link) state() (transcript string, fault error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return string(l.transcript), l.fault
}

// record is called under the lock.
func (l *link) record(speaker *end, said []byte) {
	for line := range bytes.Lines(said) {
		if l.speaker == speaker.peer {
			l.transcript = append(l.transcript, '\n')
		}
		if l.speaker != speaker {
			l.transcript = append(l.transcript, speaker.mark)
		}
		l.transcript = append(l.transcript, line...)
		l.speaker = speaker
		if bytes.HasSuffix(line, []byte("\n")) {
			l.speaker = nil
		}
	}
	l.transcript = l.transcript[max(0, len(l.transcript)-transcriptSize):]
}

func (e *end) Read(p []byte) (n int, err error) {
	e.link.change(func() {
		if err = e.await(func() bool { return e.unread.Len() > 0 || e.peer.stoppedWriting }); err == nil {
			n, err = e.unread.Read(p)
		}
	})
	return n, err
}

// Write drops what the interactor says to an opponent that has ended, as arbiter
// does. The opponent gets an error in that place, so that one that talks for ever can stop.
func (e *end) Write(p []byte) (n int, err error) {
	e.link.change(func() {
		if err = e.await(func() bool { return e.peer.unread.Len() < pipeSize || e.peer.stoppedReading }); err != nil {
			return
		}
		switch {
		case !e.peer.stoppedReading:
			e.peer.unread.Write(p)
		case e == &e.link.opponent:
			err = io.ErrClosedPipe
			return
		}
		e.link.record(e, p)
		n = len(p)
	})
	return n, err
}

// await is called under the lock.
func (e *end) await(isReady func() bool) error {
	l := e.link
	e.awaited = isReady
	for l.fault == nil && !isReady() {
		if e.peer.awaited != nil && !e.peer.awaited() {
			l.fault = errBothWait
		} else {
			l.changed.Wait()
		}
	}
	e.awaited = nil
	return l.fault
}

func (e *end) stopWriting() { e.link.change(func() { e.stoppedWriting = true }) }

func (e *end) stop() { e.link.change(func() { e.stoppedWriting, e.stoppedReading = true, true }) }
