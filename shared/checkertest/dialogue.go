package checkertest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"sync"
	"testing"

	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/internal/guard"
)

// A Dialogue is one row of the table of an interactor's author.
// Its opponent, who stands for the contestant's program, is either Script or Opponent.
type Dialogue struct {
	Name          string
	Input, Answer string
	Args          []string

	// Script is in the form of an .interaction file, and may be indented. The opponent
	// says the lines that begin with >, and ends with the script. The interactor must
	// say exactly those that begin with <.
	Script string
	// Opponent reads what the interactor says, and writes its replies. Once the
	// interactor has ended, reads come to [io.EOF] and writes fail.
	Opponent func(interactor io.ReadWriter)

	Want      checker.Outcome // the outcome that the opponent must get
	WantCode  string          // if set, the code that it must get
	WantError bool            // in place of Want: the dialogue must end in a judge error
}

// Play holds every dialogue as a subtest. One in which both sides wait fails at
// once, so each side must read and write on one goroutine. From each accepted
// Script it also makes the outputs that [Probes] lists, and a judge error among
// those fails the test.
func Play(t *testing.T, i checker.Interactor, dialogues []Dialogue) {
	t.Helper()
	for n, d := range dialogues {
		t.Run(cmp.Or(d.Name, fmt.Sprint("dialogue ", n+1)), func(t *testing.T) {
			ctx, cancel := context.WithTimeoutCause(t.Context(), timeLimit, fmt.Errorf("the dialogue has not ended after %v", timeLimit))
			defer cancel()
			if err := d.try(ctx, i); err != nil {
				t.Error(err)
			}
		})
	}
}

func (d Dialogue) try(ctx context.Context, i checker.Interactor) error {
	lines, err := parseScript(d.Script)
	if err != nil {
		return err
	}
	opponent := lines.play
	if d.Opponent != nil {
		if d.Script != "" {
			return errors.New("a dialogue has a Script or an Opponent, not both")
		}
		opponent = func(e *end) error {
			d.Opponent(e)
			return nil
		}
	}
	l := newLink()
	r := d.hold(ctx, l, i, opponent)
	transcript, fault := l.state()
	switch {
	case fault == nil:
		fault = expectation{d.Want, d.WantCode, d.WantError}.compare(r.verdict, r.err)
	case r.err != nil && !errors.Is(r.err, fault): // the likely reason why a script was not followed
		fault = fmt.Errorf("%w\nit gave a judge error: %w", fault, r.err)
	}
	if fault != nil {
		return fmt.Errorf("%w\nthe dialogue's last lines:\n%s", fault, checker.Printable(transcript, transcriptSize))
	}
	if r.verdict.Outcome() == checker.Accepted && d.Opponent == nil {
		return d.probe(ctx, i, lines.output())
	}
	return nil
}

type reply struct {
	verdict checker.Verdict
	err     error
}

// hold runs both sides until they have ended or ctx has. Whatever goes wrong becomes the link's fault.
func (d Dialogue) hold(ctx context.Context, l *link, i checker.Interactor, opponent func(*end) error) reply {
	var r reply
	var sides sync.WaitGroup
	sides.Go(func() {
		defer l.interactor.stop()
		r.verdict, r.err = guard.Interact(ctx, i, d.newCase(), &l.interactor)
	})
	sides.Go(func() {
		defer l.opponent.stop()
		defer func() {
			if cause := recover(); cause != nil {
				l.fail(fmt.Errorf("the opponent panicked: %v\n%s", cause, debug.Stack()))
			}
		}()
		if err := opponent(&l.opponent); err != nil {
			l.fail(err)
		}
	})
	ended := make(chan struct{})
	go func() {
		sides.Wait()
		close(ended)
	}()
	select {
	case <-ended:
		return r
	case <-ctx.Done():
		l.fail(context.Cause(ctx))
		return reply{}
	}
}

// probe plays opponents that print a broken output without listening, and end.
func (d Dialogue) probe(ctx context.Context, i checker.Interactor, accepted []byte) error {
	var faults []error
	for _, p := range Probes(accepted) {
		l := newLink()
		l.interactor.unread.Write(p.Output)
		r := d.hold(ctx, l, i, func(*end) error { return nil })
		if _, fault := l.state(); fault != nil {
			return fmt.Errorf("with %s: %w", p.Name, fault)
		}
		if r.err != nil {
			faults = append(faults, fmt.Errorf("with %s, got a judge error in place of a verdict: %w", p.Name, r.err))
		}
	}
	return errors.Join(faults...)
}

func (d Dialogue) newCase() *checker.Case {
	return &checker.Case{Input: checker.Bytes([]byte(d.Input)), Answer: checker.Bytes([]byte(d.Answer)), Args: d.Args, Explain: true}
}
