package notation

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/arbiter/arbiter/plugin/internal/tour"
	"github.com/arbiter/arbiter/plugin/knighttour/internal/plain"
	"github.com/arbiter/arbiter/shared/checker"
)

// A style is what stands before the first cell, between cells, between rows and after the last cell.
type style struct{ before, between, betweenRows, after string }

var styles = map[string]style{
	"spaces":     {"", " ", "\n", "\n"},
	"aligned":    {"  ", " \t", " \r\n\r\n ", ""},
	"commas":     {"", ",", ",\n", ""},
	"semicolons": {"", "; ", "\n", ""},
	"bars":       {"", "|", "\n", ""},
	"frame":      {"+--+\n| ", " | ", " |\n+--+\n| ", " |\n+--+\n"},
	"JSON":       {"[[", ",", "],[", "]]"},
	"indented":   {"[\n [\n  ", ",\n  ", "\n ],\n [\n  ", "\n ]\n]\n"},
	"numpy":      {"[[", " ", "]\n [", "]]"},
	"C":          {"{{", ", ", "}, {", "}}"},
}

// write makes a grid of numbers that have up to nine digits.
func (s style) write(rows, cols int, random *rand.Rand) string {
	lines := make([]string, rows)
	for r := range lines {
		cells := make([]string, cols)
		for c := range cells {
			cells[c] = fmt.Sprint(random.IntN(5e8) >> random.IntN(32) * 2)
		}
		lines[r] = strings.Join(cells, s.between)
	}
	return s.before + strings.Join(lines, s.betweenRows) + s.after
}

var oddities = strings.Split("~ ~\n~\r~\t~,~,,~;~|~||~[~]~],[~]]~{~}~0~1~7 ~-~+~x~.~:~#~\x00~\xff~99999999999~0 1 2\n~| 0 | 1 | 2 |\n+-+\n", "~")

// sameReading holds the short cut to the general reader, and reports whether it was taken.
func sameReading(t *testing.T, text string) bool {
	t.Helper()
	data, options := checker.Bytes([]byte(text)), Options{Kind: Any}
	quick := readPlain(data, options, new(plain.Buffer))
	if quick == nil {
		return false
	}
	if general, err := collect(data, options).layOut(); err != nil || !reflect.DeepEqual(quick, general) {
		t.Fatalf("the short cut reads a %s grid that the general reader does not (%v): %.400q", quick.Size, err, text)
	}
	return true
}

func mutate(text string, random *rand.Rand) string {
	at := []int{0, len(text), random.IntN(len(text)), random.IntN(len(text))}[random.IntN(4)]
	return text[:at] + oddities[random.IntN(len(oddities))] + text[min(len(text), at+random.IntN(3)):]
}

func TestTheShortCutReadsAsTheGeneralReader(t *testing.T) {
	for name, s := range styles {
		t.Run(name, func(t *testing.T) {
			random, taken := rand.New(rand.NewPCG(1, 2)), 0
			for range 10_000 {
				text := s.write(2+random.IntN(4), 2+random.IntN(4), random)
				for range random.IntN(4) {
					text = mutate(text, random)
				}
				if sameReading(t, text) {
					taken++
				}
			}
			large := s.write(100, 1100, random)
			if taken < 500 || !sameReading(t, large) {
				t.Errorf("the short cut took %d small grids, or not the large one", taken)
			}
			for range 6 {
				sameReading(t, mutate(large, random))
			}
		})
	}
}

func TestTitlesAboveALargeGrid(t *testing.T) {
	grid := styles["spaces"].write(100, 1100, rand.New(rand.NewPCG(3, 4)))
	for title, isTaken := range map[string]bool{
		"My tour, try 2\n\n": true, "100 1100\n": true, "Size\n100x1100\n": true, "# 100 1100\n": true,
		"100\n": false, "1 2 3\n": false, "a1\n": false, "a b c\n": false, "tour = [\n": false, "1:\n": false,
		"[[]]\n": false,
	} {
		t.Run(title, func(t *testing.T) {
			if sameReading(t, title+grid) != isTaken {
				t.Errorf("the short cut's being taken is not %v", isTaken)
			}
		})
	}
}

func TestSkippedTitlesMeanNothingToTheGeneralReader(t *testing.T) {
	pieces := strings.Split("Tour~x~a b c~a1~3~1100~3 1100~3x1100~ ~ ~\n~\n~# ~//~*~- - -~---~,,,~| | | |~[~]~[[]]~(~)~:~=~.~step,row,col~\xff\xfe", "~")
	random, skipped := rand.New(rand.NewPCG(3, 4)), 0
	options, grid := Options{Kind: Any}, styles["commas"].write(3, 1100, random)
	for range 1500 {
		title := ""
		for range 1 + random.IntN(3) {
			title += pieces[random.IntN(len(pieces))]
		}
		data := checker.Bytes([]byte(title + "\n" + grid))
		size := tour.Size{Rows: 3, Cols: 1100}
		if start, stated := skipTitles(data, options); start > 0 && cmp.Or(stated, size) == size {
			skipped++
			if read, err := collect(data, options).layOut(); err != nil || read.Size != size {
				t.Fatalf("%q is skipped, but changes the reading: %v", title, err)
			}
		}
	}
	if skipped < 300 {
		t.Errorf("only %d titles were skipped", skipped)
	}
}

func BenchmarkShortCut(b *testing.B) {
	for _, side := range []int{7, 1000} {
		for _, name := range []string{"spaces", "JSON"} {
			data, options := checker.Bytes([]byte(styles[name].write(side, side, rand.New(rand.NewPCG(5, 6))))), Options{Kind: Any}
			b.Run(fmt.Sprintf("%s/%d/with", name, side), func(b *testing.B) {
				for memory := new(plain.Buffer); b.Loop(); {
					if readPlain(data, options, memory) == nil {
						b.Fatal("the short cut was not taken")
					}
				}
			})
			b.Run(fmt.Sprintf("%s/%d/without", name, side), func(b *testing.B) {
				for b.Loop() {
					if _, err := collect(data, options).layOut(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
