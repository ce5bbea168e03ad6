package plain_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/arbiter/arbiter/plugin/knighttour/internal/plain"
	"github.com/arbiter/arbiter/shared/checker"
)

func TestRead(t *testing.T) {
	const grid, none = "[[1 22 333] [1234567 12345678 123456789] [0 8 9]]", "[]"
	for name, c := range map[string]struct{ text, want string }{
		"every length":   {"1 22 333\n1234567 12345678 123456789\n0 08 9", grid},
		"JSON":           {"[[1,22,333],[1234567,12345678,123456789],[0,8,9]]\n", grid},
		"ten digits":     {"1 2 3\n4 5 6\n7 8 1234567890", none},
		"a sign":         {"1 2 3\n4 -5 6\n7 8 9", none},
		"a short row":    {"1 2 3 4\n5 6 7\n8 9 10 11", none},
		"pairs":          {"1 2\n3 4\n5 6", none},
		"an open list":   {"[[1,2,3],[4,5,6],[7,8,9]", none},
		"a second list":  {"[[1,2,3],[4,5,6],[7,8,9]] [[0]]", none},
		"an empty cell":  {"1,2,3\n4,,5,6\n7,8,9", none},
		"nothing at all": {"", none},
	} {
		t.Run(name, func(t *testing.T) {
			if got := fmt.Sprint(new(plain.Buffer).Read(checker.Bytes([]byte(c.text)))); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

// Such rows are parsed several numbers at a time, so each byte of them is spoilt in turn.
func TestRowsOfAlikeNumbers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for lowest := int32(1000); lowest < 1e8; lowest *= 10 {
		for _, gap := range []string{" ", ",", ", ", " ;  "} {
			want, words := make([]int32, 15), make([]string, 15)
			for i := range want {
				want[i] = lowest + random.Int32N(9*lowest)
				words[i] = fmt.Sprint(want[i])
			}
			row := strings.Join(words, gap)
			read := func(middle string) [][]int32 {
				return new(plain.Buffer).Read(checker.Bytes([]byte(row + "\n" + middle + "\n" + row)))
			}
			if got := read(row); len(got) != 3 || !slices.Equal(got[1], want) {
				t.Errorf("%q is read as %v", row, got)
			}
			for i := range len(row) {
				for _, wrong := range []string{"/", ":", "\xb5", "\x00"} {
					if spoilt := row[:i] + wrong + row[i+1:]; read(spoilt) != nil {
						t.Errorf("%q is read as %v", spoilt, read(spoilt)[1])
					}
				}
			}
		}
	}
}

func TestStreamPassesEachRowOnce(t *testing.T) {
	var text strings.Builder
	for r := range 3000 {
		fmt.Fprintf(&text, "%d%s\n", r, strings.Repeat(" 1234", 99))
	}
	var halves [2][]int32
	sink := func(half int) plain.Sink {
		return func(row []int32) bool {
			halves[half] = append(halves[half], row[0])
			return true
		}
	}
	size, ok := plain.Stream(checker.Bytes([]byte(text.String())), 0, sink(0), sink(1))
	rows := slices.Concat(halves[0], halves[1])
	if !ok || size.String() != "3000×100" || len(rows) != 3000 {
		t.Fatalf("got %s in %d rows, %v", size, len(rows), ok)
	}
	for r, got := range rows {
		if int(got) != r {
			t.Fatalf("row %d came in place %d", got, r)
		}
	}
}
