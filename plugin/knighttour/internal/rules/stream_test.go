package rules_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/arbiter/arbiter/plugin/internal/tour"
	"github.com/arbiter/arbiter/plugin/knighttour/internal/rules"
)

// randomTour walks at random to the squares with the fewest exits, until a walk covers the board.
func randomTour(size tour.Size, first int32, random *rand.Rand) []int32 {
	for {
		cells := slices.Repeat([]int32{-1}, size.Area())
		exits := func(from int) (to []int) {
			for i, step := range cells {
				if step < 0 && squareOf(from, size).Reaches(squareOf(i, size)) {
					to = append(to, i)
				}
			}
			return to
		}
		for next, step := []int{random.IntN(len(cells))}, first; len(next) > 0; step++ {
			random.Shuffle(len(next), func(i, j int) { next[i], next[j] = next[j], next[i] })
			at := slices.MinFunc(next, func(a, b int) int { return len(exits(a)) - len(exits(b)) })
			cells[at] = step
			next = exits(at)
		}
		if !slices.Contains(cells, -1) {
			return cells
		}
	}
}

func squareOf(i int, size tour.Size) tour.Square {
	return tour.Square{Row: int32(i / size.Cols), Col: int32(i % size.Cols)}
}

// isTour is the definition, with a search for each step.
func isTour(cells []int32, size tour.Size) bool {
	first := slices.Min(cells)
	for step := first + 1; step < first+int32(len(cells)); step++ {
		from, to := slices.Index(cells, step-1), slices.Index(cells, step)
		if to < 0 || !squareOf(from, size).Reaches(squareOf(to, size)) {
			return false
		}
	}
	return first == 0 || first == 1
}

func TestAStreamAcceptsWhatJudgeDoes(t *testing.T) {
	size, sides := tour.Size{Rows: 9, Cols: 10}, rules.Range{Min: 1, Max: 10}
	for name, change := range map[string]func(*rules.Rules){
		"any tour":     func(*rules.Rules) {},
		"from 1":       func(r *rules.Rules) { r.Numbering = 1 },
		"closed":       func(r *rules.Rules) { r.Ends = rules.Closed },
		"any corner":   func(r *rules.Rules) { r.AnyCorner = true },
		"a low start":  func(r *rules.Rules) { r.Start = &tour.Square{Row: 8, Col: 9} },
		"another size": func(r *rules.Rules) { r.Square = true },
	} {
		t.Run(name, func(t *testing.T) {
			asked := rules.Rules{Rows: sides, Cols: sides, Numbering: rules.Either, Ends: rules.AnyEnds}
			change(&asked)
			random := rand.New(rand.NewPCG(1, 2))
			for round := range 600 {
				cells := randomTour(size, int32(random.IntN(5)%3), random)
				switch a, b := random.IntN(len(cells)), random.IntN(len(cells)); round % 4 {
				case 1:
					cells[a], cells[b] = cells[b], cells[a]
				case 2:
					cells[a] = int32(b)
				}
				rows, split := slices.Collect(slices.Chunk(cells, size.Cols)), 1+random.IntN(5)
				var stream rules.Stream
				for _, row := range rows[:split] {
					stream.Upper(row)
				}
				for _, row := range rows[split:] {
					stream.Lower(row)
				}
				want := asked.Judge(&tour.Tour{Form: tour.Grid, Size: size, Cells: rows})
				if name == "any tour" && (want.Fault == nil) != isTour(cells, size) {
					t.Fatalf("Judge finds %v in %v", want.Fault, rows)
				}
				if gotSize, got, ok := asked.Accept(&stream); ok != (want.Fault == nil) || ok && (got != want || gotSize != size) {
					t.Fatalf("split at %d, %v: got %v, %v; want %v", split, rows, got, ok, want)
				}
			}
		})
	}
}
