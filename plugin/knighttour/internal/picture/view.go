// Package picture draws a tour and its fault, as text and as SVG.
package picture

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/arbiter/arbiter/plugin/knighttour/internal/rules"
	"github.com/arbiter/arbiter/plugin/knighttour/internal/tour"
	"github.com/arbiter/arbiter/shared/checker"
)

// MaxSide is the most rows or columns that a picture shows.
const MaxSide = 32

// Draw returns both pictures. Of a large board they show the part around the fault.
func Draw(t *tour.Tour, finding rules.Finding, holes map[tour.Square]bool) checker.Figure {
	const textWidth, textRows = 76, 16
	textCols := min(textRows, (textWidth-len(strconv.Itoa(t.Size.Rows)))/(len(strconv.Itoa(t.Size.Area()))+2))
	return checker.Figure{
		Text: newView(t, finding, holes, textRows, textCols).text(),
		SVG:  newView(t, finding, holes, MaxSide, MaxSide).svg(),
	}
}

// A view is the part of a board that is drawn.
type view struct {
	tour       *tour.Tour
	finding    rules.Finding
	fault      rules.Fault
	holes      map[tour.Square]bool
	rows, cols []int32 // in the order drawn
	steps      map[tour.Square]int32
}

func newView(t *tour.Tour, finding rules.Finding, holes map[tour.Square]bool, maxRows, maxCols int) *view {
	v := &view{tour: t, finding: finding, holes: holes, steps: map[tour.Square]int32{}}
	var from, to tour.Square
	if finding.Fault != nil {
		v.fault = *finding.Fault
	}
	if n := len(v.fault.Squares); n > 0 {
		from, to = v.fault.Squares[0], v.fault.Squares[n-1]
	}
	v.rows, v.cols = window(from.Row, to.Row, t.Size.Rows, maxRows), window(from.Col, to.Col, t.Size.Cols, maxCols)
	for i, sq := range slices.Backward(t.Moves) { // the first visit wins
		if v.shows(sq) {
			v.steps[sq] = int32(i) + finding.First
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

func (v *view) isFaulty(sq tour.Square) bool { return slices.Contains(v.fault.Squares, sq) }

func (v *view) cellLabel(sq tour.Square) string {
	step, visited := v.steps[sq]
	switch {
	case visited && (step >= tour.Huge || step <= -tour.Huge):
		return "huge"
	case visited:
		return strconv.Itoa(int(step))
	case v.holes[sq]:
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

// caption is empty when the whole board is drawn.
func (v *view) caption() string {
	if len(v.rows)*len(v.cols) == v.tour.Size.Area() {
		return ""
	}
	return fmt.Sprintf("part of a %s board", v.tour.Size)
}
