// Package tokens is the default output validator of the problem package
// format: it compares the output with the jury's answer, token by token.
package tokens

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/scan"
)

// New returns the checker.
func New() checker.Validator { return checker.Func(validate) }

func validate(_ context.Context, c *checker.Case) (checker.Verdict, error) {
	f, err := parseFlags(c.Args)
	if err != nil {
		return checker.Verdict{}, err
	}
	// The answer is decoded, so that the jury's editor cannot fail everyone.
	// The output is bytes, as the format says.
	output := newStream(c.Output.Reader(), c.Output.Size())
	answer := newStream(scan.Decode(c.Answer.Reader()), c.Answer.Size())
	verdict := f.compare(output, answer)
	if err := errors.Join(output.err, answer.err); err != nil {
		return checker.Verdict{}, err
	}
	if verdict.Outcome() != checker.Accepted {
		start := make([]byte, 4)
		n, _ := io.ReadFull(c.Output.Reader(), start)
		if encoding := scan.Encoding(start[:n]); encoding != "" {
			return checker.Malformed("the output is in %s; it must be plain UTF-8 or ASCII", encoding), nil
		}
	}
	return verdict, nil
}

func (f flags) compare(output, answer *stream) checker.Verdict {
	for count := 0; ; count++ {
		if f.spaceSensitive {
			if line := output.line; !sameSpace(output, answer) {
				return checker.Reject("wrong_space", "line %d: the whitespace differs from the answer's", line)
			}
		}
		want := answer.token(math.MaxInt)
		got := output.token(len(want) + maxNumber)
		switch {
		case len(want) == 0 && len(got) == 0:
			return checker.Accept("%s as expected", plural(count))
		case len(want) == 0:
			return checker.Reject("extra_output", "line %d: %s follows the end of the answer", output.line, quote(got))
		case len(got) == 0:
			return checker.Reject("missing_output", "line %d: the output ends too soon, after %s", output.line, plural(count)).
				WithNote("expected %s (line %d of the answer)", quote(want), answer.line)
		case len(got) == len(want)+maxNumber || !f.matches(got, want):
			return checker.Reject("wrong_token", "line %d: token %d, %s, is wrong", output.line, count+1, quote(got)).
				WithNote("expected %s (line %d of the answer)", quote(want), answer.line)
		}
	}
}

// maxNumber is by how much a number may be longer than the jury's. It bounds
// the memory that a contestant's endless token can take.
const maxNumber = 64 << 10

func (f flags) matches(got, want []byte) bool {
	if bytes.Equal(got, want) {
		return true
	}
	if f.absolute >= 0 || f.relative >= 0 {
		if expected, isNumber := scan.ParseFloat(string(want)); isNumber {
			value, ok := scan.ParseFloat(string(got))
			distance := math.Abs(value - expected)
			return ok && (distance <= f.absolute || f.relative >= 0 && distance <= f.relative*math.Abs(expected))
		}
	}
	return !f.caseSensitive && equalFoldASCII(got, want)
}

// equalFoldASCII differs from bytes.EqualFold in leaving other scripts alone.
func equalFoldASCII(a, b []byte) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range a {
		if lower := a[i] | 0x20; a[i] != b[i] && (lower != b[i]|0x20 || lower < 'a' || lower > 'z') {
			return false
		}
	}
	return true
}

func sameSpace(output, answer *stream) bool {
	for {
		got, want := output.space(), answer.space()
		if got != want || got == 0 {
			return got == want
		}
	}
}

func quote(token []byte) string { return checker.Quote(string(token[:min(len(token), 100)])) }

func plural(tokens int) string {
	if tokens == 1 {
		return "1 token"
	}
	return fmt.Sprintf("%d tokens", tokens)
}
