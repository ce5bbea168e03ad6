package tokens_test

import (
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/arbiter/arbiter/plugin/tokens"
	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/checkertest"
)

func TestFlags(t *testing.T) {
	const ok, wrong = checker.Accepted, checker.Rejected
	long := strings.Repeat("x", 300_000)
	var cases []checkertest.Case
	for _, c := range []struct {
		flags, answer, output string
		want                  checker.Outcome
	}{
		{"", "Yes 1\n", " yes\r\n\v1", ok},
		{"", "", "\n", ok},
		{"", "É", "é", wrong},
		{"", "[", "{", wrong},
		{"", "1.0", "1", wrong},
		{"", "1 2", "1", wrong},
		{"", "1", "1 2", wrong},
		{"", long + " a", long + " a", ok},
		{"", long + "a", long + "b", wrong},
		{"", "\ufeff1", "1", ok},
		{"", "1", "\ufeff1", checker.Unreadable},
		{"", "1", "\xff\xfe1\x00", checker.Unreadable},
		{"", "1", "1\x00\n\x00", checker.Unreadable},
		{"", "1", "\x001\x00\n", checker.Unreadable},
		{"", "1", "1\x00\x00\x00", wrong},
		{"", "A\x00B\x00", "A\x00B\x00", ok},
		{"", "A\x00B\x00", "A\x00C\x00", wrong},
		{"case_sensitive", "Yes", "yes", wrong},
		{"space_change_sensitive", "a  b\n", "A  b\n", ok},
		{"space_change_sensitive", "a  b\n", "a b\n", wrong},
		{"space_change_sensitive", "a\n", "a", wrong},
		{"space_change_sensitive", "a", " a", wrong},
		{"float_absolute_tolerance 0.1", "100 x", "100.05 X", ok},
		{"float_absolute_tolerance 0.1", "100", "101", wrong},
		{"float_relative_tolerance 0.1", "100", "109", ok},
		{"float_relative_tolerance 0.1", "0", "1e-30", wrong},
		{"float_relative_tolerance 0.5", "1", "1.9", wrong},
		{"float_tolerance 0.1", "0 100", ".05 109.", ok},
		{"float_tolerance 0.1", "inf", "INF", ok},
		{"float_tolerance 0.1", "1", "1e", wrong},
		{"float_tolerance 0.1", "1", "1." + strings.Repeat("0", 100_000) + "x", wrong},
		{"float_tolerance", "1", "1", 0},
		{"float_tolerance -1", "1", "1", 0},
		{"float_tolerance 1 float_absolute_tolerance 1", "1", "1", 0},
		{"ignore_case", "1", "1", 0},
	} {
		cases = append(cases, checkertest.Case{Args: strings.Fields(c.flags), Answer: c.answer, Output: c.output, Want: c.want, WantError: c.want == 0})
	}
	checkertest.Run(t, tokens.New(), cases)
}

func TestTheAnswerIsForTheJuryAlone(t *testing.T) {
	v, err := tokens.New().Validate(t.Context(), &checker.Case{Answer: checker.Bytes([]byte("1 2 secret")), Output: checker.Bytes([]byte("1\n2\n\nguess\n"))})
	if err != nil || v.Message() != `line 4: token 3, "guess", is wrong` || !strings.Contains(v.Note(), `"secret"`) {
		t.Errorf("message %q, note %q, %v", v.Message(), v.Note(), err)
	}
}

func FuzzAgreesWithSplittingAtWhitespace(f *testing.F) {
	f.Add("Yes 1\n", " yes\r\n\v1")
	f.Add("1 2", "12")
	f.Fuzz(func(t *testing.T, answer, output string) {
		if strings.ContainsFunc(answer+output, func(c rune) bool { return c == 0 || c > unicode.MaxASCII }) {
			t.Skip() // TestFlags has the encodings
		}
		verdict, err := tokens.New().Validate(t.Context(), &checker.Case{Answer: checker.Bytes([]byte(answer)), Output: checker.Bytes([]byte(output))})
		if want := slices.EqualFunc(strings.Fields(answer), strings.Fields(output), strings.EqualFold); err != nil || want != (verdict.Outcome() == checker.Accepted) {
			t.Errorf("got %+v, %v", verdict, err)
		}
	})
}
