package knighttour_test

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/arbiter/arbiter/plugin/knighttour"
	"github.com/arbiter/arbiter/shared/checker"
)

type square struct{ row, col int }

// A walk is a would-be tour: squares in order on a board.
type walk struct {
	rows, cols int
	path       []square
	extraRow   int // its grid has one more row: above if -1, below if 1
}

func isMove(a, b square) bool {
	down, across := max(a.row-b.row, b.row-a.row), max(a.col-b.col, b.col-a.col)
	return down == 1 && across == 2 || down == 2 && across == 1
}

// search finds a tour by backtracking, around the holes.
func search(rows, cols int, start square, closed bool, holes ...square) walk {
	taken := map[square]bool{}
	for _, hole := range holes {
		taken[hole] = true
	}
	exits := func(from square) (to []square) {
		for r := max(0, from.row-2); r < min(rows, from.row+3); r++ {
			for c := max(0, from.col-2); c < min(cols, from.col+3); c++ {
				if isMove(from, square{r, c}) && !taken[square{r, c}] {
					to = append(to, square{r, c})
				}
			}
		}
		return to
	}
	offCentre := func(s square) int { return (2*s.row-rows+1)*(2*s.row-rows+1) + (2*s.col-cols+1)*(2*s.col-cols+1) }
	w := walk{rows: rows, cols: cols}
	var extend func(square) bool
	extend = func(at square) bool {
		w.path, taken[at] = append(w.path, at), true
		next := exits(at)
		slices.SortStableFunc(next, func(a, b square) int { return (len(exits(a))-len(exits(b)))<<20 + offCentre(b) - offCentre(a) })
		if len(taken) == rows*cols && isMove(at, start) == closed || (!closed || len(exits(start)) > 0) && slices.ContainsFunc(next, extend) {
			return true
		}
		w.path = w.path[:len(w.path)-1]
		delete(taken, at)
		return false
	}
	if !extend(start) {
		panic("there is no such tour")
	}
	return w
}

// broken swaps the last two steps, which makes the move before them illegal.
func (w walk) broken() walk {
	w.path = slices.Clone(w.path)
	slices.Reverse(w.path[len(w.path)-2:])
	return w
}

func (w walk) grid(first int) [][]int {
	grid := make([][]int, w.rows)
	for r := range grid {
		grid[r] = slices.Repeat([]int{-1}, w.cols)
	}
	for i, s := range w.path {
		grid[s.row][s.col] = first + i
	}
	if w.extraRow < 0 {
		return append([][]int{grid[2]}, grid...)
	} else if w.extraRow > 0 {
		return append(grid, grid[2])
	}
	return grid
}

// lay writes a grid. In row, {cells} stands for the cells, and {n}, {rank} and {letter} for labels.
func lay(grid [][]int, cell, between, row, betweenRows string) string {
	var rows []string
	for r, steps := range grid {
		var cells []string
		for _, step := range steps {
			cells = append(cells, fmt.Sprintf(cell, step))
		}
		rows = append(rows, strings.NewReplacer(
			"{cells}", strings.Join(cells, between), "{n}", fmt.Sprint(r+1), "{rank}", fmt.Sprint(len(grid)-r), "{letter}", string(rune('A'+r)),
		).Replace(row))
	}
	return strings.Join(rows, betweenRows)
}

func (w walk) plain(first int) string { return lay(w.grid(first), "%d", " ", "{cells}\n", "") }

// list writes the moves. In item, {n} is the move's number.
func (w walk) list(item, between string) string {
	var items []string
	for i, s := range w.path {
		items = append(items, strings.NewReplacer(
			"{a1}", fmt.Sprintf("%c%d", 'a'+s.col, s.row+1), "{A1}", fmt.Sprintf("%c%d", 'A'+s.col, s.row+1), "{n}", fmt.Sprint(i+1),
			"{r}", fmt.Sprint(s.row), "{c}", fmt.Sprint(s.col), "{r+1}", fmt.Sprint(s.row+1), "{c+1}", fmt.Sprint(s.col+1),
		).Replace(item))
	}
	return strings.Join(items, between)
}

func validate(output string, explain bool, args ...string) (checker.Verdict, error) {
	return knighttour.New().Validate(context.Background(), &checker.Case{Output: checker.Bytes([]byte(output)), Args: args, Explain: explain})
}
