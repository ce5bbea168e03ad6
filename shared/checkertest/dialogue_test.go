package checkertest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/scan"
)

// double asks for twice the test's number.
var double = scan.Interactor(func(_ context.Context, d *scan.Dialogue) (checker.Verdict, error) {
	n := d.Input.Int(1, 9)
	d.Say("%d", n)
	d.Output.Int(2*n, 2*n)
	d.Say("thanks")
	return checker.Accept("doubled"), nil
})

// flood writes more than a pipe holds, and stops early if it cannot.
func flood(peer io.ReadWriter) {
	for range 3 * pipeSize / 1024 {
		if _, err := io.WriteString(peer, strings.Repeat("x\n", 512)); err != nil {
			return
		}
	}
}

var talkative checker.InteractorFunc = func(_ context.Context, _ *checker.Case, program io.ReadWriter) (checker.Verdict, error) {
	flood(program)
	_, err := fmt.Fprintln(program, "done")
	return checker.Accept("said"), err
}

func TestPlay(t *testing.T) {
	doubler := func(interactor io.ReadWriter) {
		var n int
		_, _ = fmt.Fscan(interactor, &n)
		fmt.Fprintln(interactor, 2*n)
	}
	Play(t, double, []Dialogue{
		{Name: "a script", Input: "2", Script: "<2\n>4\n<thanks\n", Want: checker.Accepted},
		{Name: "an indented script with CRLF", Input: "2", Script: "\r\n\t<2\r\n\t>4\r\n\t<thanks", Want: checker.Accepted},
		{Name: "a script that is not heard out", Input: "2", Script: "<2\n>5\n>6", Want: checker.Rejected, WantCode: "out_of_range"},
		{Name: "a script that ends early", Input: "2", Script: "<2", Want: checker.Unreadable},
		{Name: "a broken test", Input: "two", WantError: true},
		{Name: "a function", Input: "3", Opponent: doubler, Want: checker.Accepted},
		{Name: "a function that fills the pipe", Input: "3", Opponent: flood, Want: checker.Unreadable},
	})
	Play(t, talkative, []Dialogue{
		{Name: "writing to an opponent that has ended", Opponent: func(io.ReadWriter) {}, Want: checker.Accepted},
	})
}

func TestAFailedDialogueSaysWhy(t *testing.T) {
	var careless checker.InteractorFunc = func(_ context.Context, _ *checker.Case, program io.ReadWriter) (checker.Verdict, error) {
		var n int
		_, err := fmt.Fscan(program, &n)
		return checker.Accept("a number"), err
	}
	listener := func(interactor io.ReadWriter) { _, _ = io.ReadAll(interactor) }
	for _, c := range []struct {
		name       string
		interactor checker.Interactor
		dialogue   Dialogue
		says       string
	}{
		{"another verdict", double, Dialogue{Input: "2", Script: "<2\n>5"}, "want Accepted \nthe dialogue's last lines:\n<2\n>5\n"},
		{"another line", double, Dialogue{Input: "2", Script: "<3"}, `line 1 of the script expects "3\n", but the interactor said "2\n"`},
		{"a line too few", double, Dialogue{Input: "2", Script: "<2\n>5\n<thanks"}, `line 3 of the script expects "thanks\n", but the interactor has ended`},
		{"a line too many", double, Dialogue{Input: "2", Script: "<2\n>4"}, `the script has ended, but the interactor said "thanks\n"`},
		{"a judge error before the first line", double, Dialogue{Input: "two", Script: "<2"}, "it gave a judge error: the checker found a fault in the test's input"},
		{"a script waits too", double, Dialogue{Input: "2", Script: "<2\n<thanks"}, "both wait"},
		{"a function waits too", double, Dialogue{Input: "2", Opponent: listener}, "both wait"},
		{"both pipes are full", talkative, Dialogue{Opponent: flood}, "both wait"},
		{"a line without its end", double, Dialogue{Input: "2", Opponent: func(interactor io.ReadWriter) {
			_, _ = fmt.Fscanln(interactor, new(int))
			fmt.Fprint(interactor, 4)
			listener(interactor)
		}}, "both wait for the other\nthe dialogue's last lines:\n<2\n>4"},
		{"a line without a mark", double, Dialogue{Script: "<2\n---"}, "line 2 of the script begins with neither"},
		{"two opponents", double, Dialogue{Script: "<2", Opponent: listener}, "not both"},
		{"an opponent's panic", double, Dialogue{Input: "2", Opponent: func(io.ReadWriter) { panic("oops") }}, "the opponent panicked: oops"},
		{"a contestant's fault as a judge error", careless, Dialogue{Script: ">1"}, "with an empty output, got a judge error in place of a verdict"},
	} {
		t.Run(c.name, func(t *testing.T) {
			c.dialogue.Want = checker.Accepted
			if err := c.dialogue.try(t.Context(), c.interactor); err == nil || !strings.Contains(err.Error(), c.says) {
				t.Errorf("got %v\nwant %q", err, c.says)
			}
		})
	}
}

func TestAStuckSideDoesNotHoldUpTheTest(t *testing.T) {
	tooLong := errors.New("too long")
	ctx, cancel := context.WithCancelCause(t.Context())
	stuck := Dialogue{Input: "2", Opponent: func(io.ReadWriter) {
		cancel(tooLong)
		<-t.Context().Done()
	}}
	if err := stuck.try(ctx, double); !errors.Is(err, tooLong) {
		t.Errorf("got %v", err)
	}
}
