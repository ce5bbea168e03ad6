// Package picture draws a knight's path and its fault, as text and as SVG.
package picture

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/arbiter/arbiter/plugin/internal/tour"
	"github.com/arbiter/arbiter/shared/checker"
)

// MaxSide is the most rows or columns that a picture shows.
const MaxSide = 32

// Marks are what a picture shows besides the path.
type Marks struct {
	Title       string // the SVG's, for those who cannot see it
	First       int32  // the number of the first step
	Closed      bool   // the last square is joined to the first
	Holes       map[tour.Square]bool
	Faulty      []tour.Square
	FaultIsMove bool // from the first faulty square to the second
	IsGame      bool // the program made the odd steps, and the judge the even ones
}

// Draw returns both pictures. Of a large board they show the part around the fault.
func Draw(t *tour.Tour, marks Marks) checker.Figure {
	const textWidth, textRows = 76, 16
	textCols := min(textRows, (textWidth-len(strconv.Itoa(t.Size.Rows)))/(len(strconv.Itoa(t.Size.Area()))+2))
	return checker.Figure{
		Text: newView(t, marks, textRows, textCols).text(),
		SVG:  newView(t, marks, MaxSide, MaxSide).svg(),
	}
}

// A view is the part of a board that is drawn.
type view struct {
	Marks
	tour       *tour.Tour
	rows, cols []int32 // in the order drawn
	steps      map[tour.Square]int32
}

func newView(t *tour.Tour, marks Marks, maxRows, maxCols int) *view {
	v := &view{Marks: marks, tour: t, steps: map[tour.Square]int32{}}
	var from, to tour.Square
	if n := len(v.Faulty); n > 0 {
		from, to = v.Faulty[0], v.Faulty[n-1]
	}
	v.rows, v.cols = window(from.Row, to.Row, t.Size.Rows, maxRows), window(from.Col, to.Col, t.Size.Cols, maxCols)
	for i, sq := range slices.Backward(t.Moves) { // the first visit wins
		if v.shows(sq) {
			v.steps[sq] = int32(i) + v.First
		}
	}
	if t.Form == tour.Grid {
		for _, r := range v.rows {
			for _, c := range v.cols {
				if step := t.Cells[r][c]; step != tour.Blank {
					v.steps[tour.Square{Row: r, Col: c}] = step
				}
			}
		}
	}
	if t.Form == tour.Algebraic {
		slices.Reverse(v.rows) // rank 1 is at the bottom of a chessboard
	}
	return v
}

// window returns up to limit lines of a side: around both a and b if they fit, and else around a.
func window(a, b int32, side, limit int) []int32 {
	centre := int(a)
	if int(max(a, b)-min(a, b)) < limit-1 {
		centre = int(a+b+1) / 2
	}
	lines := make([]int32, min(side, limit))
	first := max(0, min(centre-len(lines)/2, side-len(lines)))
	for i := range lines {
		lines[i] = int32(first + i)
	}
	return lines
}

func (v *view) shows(sq tour.Square) bool {
	within := func(n int32, lines []int32) bool {
		first, last := lines[0], lines[len(lines)-1]
		return min(first, last) <= n && n <= max(first, last)
	}
	return within(sq.Row, v.rows) && within(sq.Col, v.cols)
}

func (v *view) isFaulty(sq tour.Square) bool { return slices.Contains(v.Faulty, sq) }

func (v *view) cellLabel(sq tour.Square) string {
	step, visited := v.steps[sq]
	switch {
	case visited && (step >= tour.Huge || step <= -tour.Huge):
		return "huge"
	case visited:
		return strconv.Itoa(int(step))
	case v.Holes[sq]:
		return "#"
	}
	return "·"
}

func (v *view) rowLabel(row int32) string {
	if v.tour.Form == tour.Algebraic {
		row++
	}
	return strconv.Itoa(int(row + v.tour.Coordinates.Origin))
}

func (v *view) colLabel(col int32) string {
	if v.tour.Form == tour.Algebraic {
		return tour.ColumnLetters(int(col))
	}
	return strconv.Itoa(int(col + v.tour.Coordinates.Origin))
}

func (v *view) isWhole() bool { return len(v.rows)*len(v.cols) == v.tour.Size.Area() }

func (v *view) isJudges(step int32) bool { return v.IsGame && step%2 == 0 }

// caption is empty when a whole tour is drawn.
func (v *view) caption() string {
	switch {
	case !v.isWhole():
		return fmt.Sprintf("part of a %s board", v.tour.Size)
	case v.IsGame:
		return "odd moves are yours"
	}
	return ""
}
