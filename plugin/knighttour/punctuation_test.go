package knighttour_test

import (
	"flag"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/arbiter/arbiter/shared/checker"
)

var (
	seed   = flag.Uint64("seed", 7, "of the punctuation test")
	rounds = flag.Int("rounds", 3, "how often the punctuation test tries each mark in each notation")
)

// marks are pairs to put before and after: each of ASCII's, some of Unicode's, and some of several characters.
func marks() (pairs [][2]string) {
	for _, mark := range "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~«»“…—·•→│█✓¿、。（§°€" {
		pairs = append(pairs, [2]string{string(mark), string(mark)})
	}
	for _, pair := range strings.Fields("< > ( ) [ ] { } ⟨ ⟩ 「 」 /* */ <!-- --> // // ** ** -- -- ... ... $$ $$ :: :: << >> => =>") {
		if last := &pairs[len(pairs)-1]; last[1] == "" {
			last[1] = pair
		} else {
			pairs = append(pairs, [2]string{pair})
		}
	}
	return pairs
}

var (
	scopes = []*regexp.Regexp{
		regexp.MustCompile(`(?s)\S.*\S`),                // the tour
		regexp.MustCompile(`\S[^\r\n]*\S|\S`),           // its lines
		regexp.MustCompile(`\b[A-Fa-f]\d\b|\b\d+\b`),    // its cells
		regexp.MustCompile(`(?s)\b[A-Fa-f]?\d\b.*\d\b`), // from the first cell to the last
	}
	positioned = regexp.MustCompile(`^line [1-9]\d*, column [1-9]\d*: `)
	signed     = regexp.MustCompile(`-\d`)
	emptyCell  = regexp.MustCompile(`[|│!] +[|│!]+(\n|$)`)
)

// punctuate puts a mark before, after or around each match of a scope.
func punctuate(text string, scope *regexp.Regexp, pair [2]string, random *rand.Rand) string {
	space := []string{"", " "}[random.IntN(2)]
	sides := [2]string{pair[0] + space, space + pair[1]}
	if bare := random.IntN(3); bare < 2 {
		sides[bare] = ""
	}
	return scope.ReplaceAllStringFunc(text, func(part string) string { return sides[0] + part + sides[1] })
}

// withExtra writes the walk with one more square or row, at its start or its end.
func withExtra(w walk, write func(walk) string, isGrid, atStart bool) string {
	switch {
	case isGrid && atStart:
		w.extraRow = -1
	case isGrid:
		w.extraRow = 1
	case atStart:
		w.path = append(w.path[len(w.path)-1:len(w.path):len(w.path)], w.path...)
	default:
		w.path = append(slices.Clone(w.path), w.path[len(w.path)-2])
	}
	return write(w)
}

func TestPunctuationDropsAndInventsNothing(t *testing.T) {
	w, pairs := search(5, 6, square{}, false), marks()
	for _, name := range slices.Sorted(maps.Keys(notations)) {
		if name == "UTF-16" || name == "colours" { // a mark would break the encoding, or a terminal's code
			continue
		}
		t.Run(name, func(t *testing.T) {
			random, write := rand.New(rand.NewPCG(*seed, uint64(len(name)))), notations[name]
			plain, _ := validate(write(w), false)
			isGrid := strings.Contains(plain.Message(), "grid")
			broken := []string{write(w.broken()), withExtra(w, write, isGrid, true), withExtra(w, write, isGrid, false)}
			for range *rounds {
				for _, pair := range pairs {
					scope := scopes[random.IntN(len(scopes))]
					sound := punctuate(write(w), scope, pair, random)
					// A minus sign and a frame's empty cell are no unknown marks: they make another tour.
					isAnother := signed.MatchString(sound) || emptyCell.MatchString(sound)
					if v := judged(t, sound); v.Outcome() == checker.Rejected && !isAnother {
						t.Fatalf("a sound tour is WA: %s\n%s", v.Message(), sound)
					}
					wrong := punctuate(broken[random.IntN(len(broken))], scope, pair, random)
					if v := judged(t, wrong); v.Outcome() == checker.Accepted {
						t.Fatalf("a broken tour is AC:\n%s", wrong)
					}
				}
			}
		})
	}
}

func judged(t *testing.T, text string) checker.Verdict {
	t.Helper()
	v, err := validate(text, false)
	if err != nil || v.Outcome() == checker.Unreadable && !positioned.MatchString(v.Message()) {
		t.Fatalf("got %q, %v, of\n%s", v.Message(), err, text)
	}
	return v
}
