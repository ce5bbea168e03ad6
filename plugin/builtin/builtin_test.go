package builtin_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/arbiter/arbiter/plugin/builtin"
	"github.com/arbiter/arbiter/shared/checker"
)

const tour = "1 4 7 10\n12 9 2 5\n3 6 11 8\n"

func TestEachNameIsItsChecker(t *testing.T) {
	for name, says := range map[string]string{"knighttour": "a knight's tour", "tokens": "follows the end of the answer", "bridge": "no program to run"} {
		t.Run(name, func(t *testing.T) {
			v, err := builtin.Checkers()[name].Validate(t.Context(), &checker.Case{Output: checker.Bytes([]byte(tour))})
			got := v.Message()
			if err != nil {
				got = err.Error()
			}
			if !strings.Contains(got, says) {
				t.Errorf("got %q, want %q", got, says)
			}
		})
	}
}

func TestEachCallerGetsItsOwnTable(t *testing.T) {
	delete(builtin.Checkers(), "tokens")
	if builtin.Checkers()["tokens"] == nil {
		t.Error("one caller's change reached another")
	}
}

func TestATourInUTF16(t *testing.T) {
	const advice = "NUL bytes, as UTF-16 without a byte-order mark does; save it as UTF-8"
	for _, c := range []struct {
		name, text string
		order      unicode.Endianness
		mark       unicode.BOMPolicy
		want       checker.Outcome
		says       string
	}{
		{"marked", tour, unicode.LittleEndian, unicode.UseBOM, checker.Accepted, "a knight's tour"},
		{"marked and wrong", "1 2 3\n4 5 6\n7 8 9\n", unicode.LittleEndian, unicode.UseBOM, checker.Rejected, "read as"},
		{"unmarked little-endian", tour, unicode.LittleEndian, unicode.IgnoreBOM, checker.Unreadable, advice},
		{"unmarked big-endian", tour, unicode.BigEndian, unicode.IgnoreBOM, checker.Unreadable, advice},
	} {
		t.Run(c.name, func(t *testing.T) {
			saved, err := unicode.UTF16(c.order, c.mark).NewEncoder().Bytes([]byte(c.text))
			if err != nil {
				t.Fatal(err)
			}
			v, err := builtin.Checkers()["knighttour"].Validate(t.Context(), &checker.Case{Output: checker.Bytes(saved)})
			if err != nil || v.Outcome() != c.want || !strings.Contains(v.Message(), c.says) {
				t.Errorf("got %d %q, %v", v.Outcome(), v.Message(), err)
			}
		})
	}
}
