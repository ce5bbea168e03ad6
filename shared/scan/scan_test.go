package scan_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/scan"
)

func of(text string) *scan.Scanner { return scan.New(checker.Bytes([]byte(text))) }

func TestFaultsAreVerdictsWithAPlace(t *testing.T) {
	for text, want := range map[string]string{
		"1\n  x":                     `unreadable line 2, column 3: expected an integer, found "x"`,
		"1 10":                       "out_of_range line 1, column 3: 10 is not between 0 and 9",
		"1 99999999999999999999999":  "out_of_range line 1, column 3: 99999999999999999999999 is not between 0 and 9",
		"1 99999999999999999999999x": `unreadable line 1, column 3: expected an integer, found "99999999999999999999999x"`,
		"1\n":                        "unreadable line 2, column 1: expected an integer, but the text ends",
		"1 2 \x00":                   `unreadable line 1, column 5: expected the end of the text, found "\x00"`,
		strings.Repeat("1", 2<<20):   "unreadable line 1, column 1: a token is longer than 1048576 bytes",
	} {
		s := of(text)
		s.Int(0, 9)
		s.Int(0, 9)
		if s.End() == nil {
			t.Fatalf("%.20q has no fault", text)
		}
		if v, err := s.Verdict(); err != nil || v.Code()+" "+v.Message() != want {
			t.Errorf("%.20q: got %s %s, %v; want %s", text, v.Code(), v.Message(), err, want)
		}
	}
}

func TestAMissingFileIsNoVerdict(t *testing.T) {
	path, _ := checker.Bytes([]byte("1")).Path(t.TempDir())
	data, _ := checker.File(path)
	_ = os.Remove(path)
	s := scan.New(data)
	s.Int(0, 9)
	if v, err := s.Verdict(); err == nil {
		t.Errorf("got the verdict %s", v.Message())
	}
}

func TestFloats(t *testing.T) {
	for token, want := range map[string]bool{"5": true, "-.5": true, "5.": true, "+1E-3": true, "1e": false, "inf": false, "nan": false, "0x1p4": false, "1_0": false, "1e999": false, ".": false} {
		s := of(token)
		s.Float()
		if (s.End() == nil) != want {
			t.Errorf("%s: %v", token, s.Err())
		}
	}
}

func FuzzTokens(f *testing.F) {
	f.Add("1 -2\r\n\tthree\x00\v")
	f.Fuzz(func(t *testing.T, text string) {
		if scan.Encoding([]byte(text)) != "" {
			return
		}
		var got []string
		for s := of(text); s.More(); {
			got = append(got, s.Token())
		}
		if want := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\n\v\f\r", r) }); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
