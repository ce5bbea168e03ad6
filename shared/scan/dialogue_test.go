package scan_test

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/scan"
)

type program struct {
	io.Reader
	io.Writer
}

// silence stands where a real program would make its reader wait for ever.
var silence = iotest.ErrReader(errors.New("it waited for more"))

func outcomeOf(v checker.Verdict, err error) string {
	if err != nil {
		return err.Error()
	}
	return v.Code() + ": " + v.Message()
}

func TestADialogueWaitsOnlyForWhatItReads(t *testing.T) {
	token := func(s *scan.Scanner) string { return s.Token() }
	line := func(s *scan.Scanner) string { return s.Line() }
	for _, c := range []struct {
		name, printed string
		read          func(*scan.Scanner) string
		want          string
	}{
		{"nothing", "", func(*scan.Scanner) string { return "" }, ""},
		{"a token shorter than a byte-order mark", "7\n", token, "7"},
		{"a token before a space", "7 ", token, "7"},
		{"a token after a byte-order mark", "\xef\xbb\xbf7\n", token, "7"},
		{"a token in UTF-16", "\xff\xfe7\x00\n\x00", token, "7"},
		{"a word", "yes\n", func(s *scan.Scanner) string { return s.OneOf("YES", "NO") }, "YES"},
		{"a line", " a b\r\n", line, " a b"},
		{"an empty line", "\n", line, ""},
		{"an empty line after a token", "7\n\n", func(s *scan.Scanner) string { return s.Token() + s.Line() }, "7"},
	} {
		t.Run(c.name, func(t *testing.T) {
			interactor := scan.Interactor(func(_ context.Context, d *scan.Dialogue) (checker.Verdict, error) {
				return checker.Accept("%s", c.read(d.Output)), nil
			})
			printed := iotest.OneByteReader(io.MultiReader(strings.NewReader(c.printed), silence))
			if got := outcomeOf(interactor(t.Context(), &checker.Case{}, program{printed, io.Discard})); got != "ok: "+c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

// double asks for twice the test's number.
var double = scan.Interactor(func(_ context.Context, d *scan.Dialogue) (checker.Verdict, error) {
	n := d.Input.Int(1, 9)
	d.Say("double %d", n)
	d.Output.Int(2*n, 2*n)
	d.Say("thanks")
	return checker.Accept("doubled"), nil
})

func TestADialogueEndsAtTheFirstFault(t *testing.T) {
	const asked, thanked = "double 2\n", "double 2\nthanks\n"
	for _, c := range []struct{ name, input, printed, heard, want string }{
		{"right", "2", "4\n", thanked, "ok: doubled"},
		{"more after the verdict", "2", "4\njunk\n", thanked, "ok: doubled"},
		{"wrong", "2", "5\n", asked, "out_of_range: line 1, column 1: 5 is not between 4 and 4"},
		{"an early end", "2", "", asked, "unreadable: line 1, column 1: expected an integer, but the text ends"},
		{"an overlong token", "2", strings.Repeat("4", 2<<20), asked, "unreadable: line 1, column 1: a token is longer than 1048576 bytes"},
		{"broken input", "x", "4\n", "", "the checker found a fault in the test's input\n" + `line 1, column 1: expected an integer, found "x"`},
	} {
		t.Run(c.name, func(t *testing.T) {
			var heard strings.Builder
			got := outcomeOf(double(t.Context(), caseOf(c.input, "", ""), program{strings.NewReader(c.printed), &heard}))
			if got != c.want || heard.String() != c.heard {
				t.Errorf("got %q after %q, want %q after %q", got, heard.String(), c.want, c.heard)
			}
		})
	}
}

func TestADialogueDoesNotBlameTheContestantForABrokenPipe(t *testing.T) {
	broken := errors.New("broken")
	reader, writer := io.Pipe()
	reader.CloseWithError(broken)
	for name, p := range map[string]program{
		"reading": {iotest.ErrReader(broken), io.Discard},
		"writing": {strings.NewReader("4\n"), writer},
	} {
		t.Run(name, func(t *testing.T) {
			if v, err := double(t.Context(), caseOf("2", "", ""), p); !errors.Is(err, broken) {
				t.Errorf("got %q", outcomeOf(v, err))
			}
		})
	}
}
