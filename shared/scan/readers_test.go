package scan_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/arbiter/arbiter/shared/scan"
)

// outcome is the value that was read, and the verdict if there was a fault.
func outcome(s *scan.Scanner, value any) string {
	if s.Err() == nil {
		return fmt.Sprint(value)
	}
	v, _ := s.Verdict()
	return fmt.Sprintf("%v; %s %s", value, v.Code(), v.Message())
}

func TestFloatIn(t *testing.T) {
	for text, want := range map[string]string{
		"0.5":     "0.5",
		"2e0":     "2",
		"\t2.001": "0.5; out_of_range line 1, column 2: 2.001 is not between 0.5 and 2",
		"0":       "0.5; out_of_range line 1, column 1: 0 is not between 0.5 and 2",
		"nan":     `0.5; unreadable line 1, column 1: expected a finite decimal number, found "nan"`,
		"":        "0.5; unreadable line 1, column 1: expected a number, but the text ends",
	} {
		s := of(text)
		if got := outcome(s, s.FloatIn(0.5, 2)); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestOneOf(t *testing.T) {
	for text, want := range map[string]string{
		"YES":  "YES",
		"yEs":  "YES",
		"no":   "no",
		"YEſ":  `NO; unreadable line 1, column 1: expected NO, no or YES, found "YEſ"`,
		"YESS": `NO; unreadable line 1, column 1: expected NO, no or YES, found "YESS"`,
		"\n":   "NO; unreadable line 2, column 1: expected NO, no or YES, but the text ends",
	} {
		s := of(text)
		if got := outcome(s, s.OneOf("NO", "no", "YES")); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestRejectKeepsAnEarlierFault(t *testing.T) {
	s := of("")
	n := s.Int(1, 9)
	s.Reject("odd", "%d is odd", n)
	if got := outcome(s, n); got != "1; unreadable line 1, column 1: expected an integer, but the text ends" {
		t.Errorf("got %s", got)
	}
}

func TestLine(t *testing.T) {
	for _, c := range []struct {
		name, text string
		tokens     int // read before the lines
		want       []string
	}{
		{"whole lines", "a  b\n\tc \r\nd", 0, []string{"1:1 a  b", "2:1 \tc", "3:1 d"}},
		{"empty lines", "\n \r\n a\n\n", 0, []string{"1:1 ", "2:1 ", "3:1  a", "4:1 "}},
		{"after a line's last token", "2 \r\n a b\n", 1, []string{"2:1  a b"}},
		{"in mid-line", " 2  a b\nc\n", 1, []string{"1:5 a b", "2:1 c"}},
	} {
		for _, asksForMore := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s, More %v", c.name, asksForMore), func(t *testing.T) {
				s := of(c.text)
				for range c.tokens {
					s.Token()
				}
				var got []string
				for range c.want {
					if asksForMore {
						s.More()
					}
					text := s.Line()
					line, column := s.Position()
					got = append(got, fmt.Sprintf("%d:%d %s", line, column, text))
				}
				if !slices.Equal(got, c.want) || s.Err() != nil {
					t.Errorf("got %q, %v; want %q", got, s.Err(), c.want)
				}
				if got := outcome(s, s.Line()); !strings.HasSuffix(got, "expected a line, but the text ends") {
					t.Errorf("past the end, got %s", got)
				}
			})
		}
	}
}

func TestALineIsBounded(t *testing.T) {
	for _, piece := range []string{"a ", "  "} {
		s := of(strings.Repeat(piece, 1<<20) + "a")
		if got := outcome(s, s.Line()); got != "; unreadable line 1, column 1: a line is longer than 1048576 bytes" {
			t.Errorf("%q: got %.100s", piece, got)
		}
	}
}

func TestWithin(t *testing.T) {
	inf, nan := math.Inf(1), math.NaN()
	for _, c := range []struct {
		got, want, absolute, relative float64
		within                        bool
	}{
		{1, 1, 0, 0, true},
		{1.5, 1, 0.5, 0, true},
		{1.75, 1, 0.5, 0.5, false},
		{-150, -100, 0, 0.5, true},
		{190, 100, 0, 0.5, false},
		{1e-30, 0, 0, 0.5, false},
		{nan, 1, inf, inf, false},
		{nan, nan, 1, 1, false},
		{1, inf, 1, 1, false},
		{inf, 1, inf, 0, false},
		{inf, inf, 1, 1, false},
	} {
		if scan.Within(c.got, c.want, c.absolute, c.relative) != c.within {
			t.Errorf("it is not so that %+v", c)
		}
	}
}
