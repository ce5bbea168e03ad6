package scan_test

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/scan"
)

func caseOf(input, answer, output string) *checker.Case {
	return &checker.Case{Input: checker.Bytes([]byte(input)), Answer: checker.Bytes([]byte(answer)), Output: checker.Bytes([]byte(output))}
}

// permutation rejects in mid-loop, and never looks for a fault.
func permutation(_ context.Context, c *scan.Case) (checker.Verdict, error) {
	n := c.Input.Int(1, 9)
	for _, text := range []*scan.Scanner{c.Answer, c.Output} {
		seen := map[int]bool{}
		for range n {
			k := text.Int(1, n)
			if seen[k] && text == c.Output {
				return checker.Reject("repeat", "it repeats %d", k), nil
			}
			if seen[k] {
				text.Reject("repeat", "it repeats %d", k)
			}
			seen[k] = true
		}
	}
	return checker.Accept("a permutation"), nil
}

func TestFuncGivesTheTrueReason(t *testing.T) {
	const (
		inInput  = "the checker found a fault in the test's input\n"
		inAnswer = "the checker found a fault in the jury's answer\n"
	)
	for _, c := range []struct{ name, input, answer, output, want string }{
		{"right", "3", "1 2 3", "3 1 2\n", "ok: a permutation"},
		{"cut short", "3", "1 2 3", "1 2", "unreadable: line 1, column 4: expected an integer, but the text ends"},
		{"out of range", "3", "1 2 3", "1 4 2", "out_of_range: line 1, column 3: 4 is not between 1 and 3"},
		{"a repeat with more after it", "3", "1 2 3", "1 1 2", "repeat: it repeats 1"},
		{"too long", "3", "1 2 3", "1 2 3 4", `unreadable: line 1, column 7: expected the end of the text, found "4"`},
		{"broken input", "x", "1", "y", inInput + `line 1, column 1: expected an integer, found "x"`},
		{"broken answer", "2", "1", "y", inAnswer + "line 1, column 2: expected an integer, but the text ends"},
		{"wrong answer of the jury", "2", "1 1", "1 2", inAnswer + "line 1, column 3: it repeats 1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			v, err := scan.Func(permutation).Validate(t.Context(), caseOf(c.input, c.answer, c.output))
			got := v.Code() + ": " + v.Message()
			if err != nil {
				got = err.Error()
			}
			if got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestFuncEndsAtTheFault(t *testing.T) {
	v, err := scan.Func(func(_ context.Context, c *scan.Case) (checker.Verdict, error) {
		c.Output.Token()
		return checker.Verdict{}, errors.New("it went on")
	}).Validate(t.Context(), caseOf("", "", ""))
	if err != nil || v.Outcome() != checker.Unreadable {
		t.Errorf("got %q, %v", v.Message(), err)
	}
}

func TestFuncGivesNoScoreWithOutputLeft(t *testing.T) {
	for _, score := range []checker.Verdict{checker.Partial(0.5, "half"), checker.Points(3, "three")} {
		v, err := scan.Func(func(context.Context, *scan.Case) (checker.Verdict, error) {
			return score, nil
		}).Validate(t.Context(), caseOf("", "", "junk"))
		if err != nil || v.Outcome() != checker.Unreadable {
			t.Errorf("got %q, %v", v.Message(), err)
		}
	}
}

func TestFuncKeepsTheAuthorsPanic(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "a slip" {
			t.Errorf("recovered %v", cause)
		}
	}()
	_, _ = scan.Func(func(context.Context, *scan.Case) (checker.Verdict, error) {
		panic("a slip")
	}).Validate(t.Context(), caseOf("", "", ""))
}

func TestFuncDoesNotBlameTheContestantForALostFile(t *testing.T) {
	c := caseOf("1", "1", "1")
	path, _ := c.Output.Path(t.TempDir())
	c.Output, _ = checker.File(path)
	_ = os.Remove(path)
	if v, err := scan.Func(permutation).Validate(t.Context(), c); err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("got %q, %v", v.Message(), err)
	}
}
