package notation

import (
	"bytes"
	"iter"
	"slices"

	"github.com/arbiter/arbiter/plugin/internal/tour"
)

// Until the grid is laid out, these stand for marks among its cells, and tour.Blank for an empty cell.
const (
	dashCell  = tour.Blank + 1 // "-", "." and their like, by which people show an unvisited square
	otherCell = tour.Blank + 2
)

func isStep(value int32) bool { return value > otherCell }

func (t token) markCell() int32 {
	if len(bytes.Trim(t.text, "-_.?·–—−…")) == 0 {
		return dashCell
	}
	return otherCell
}

// margins say how many marks stand before and after every line of cells: a comment's prefix, or a frame's sides.
type margins struct{ left, right int }

// findMargins looks through the text, but only as far as some margin is still possible.
func findMargins(l lexer, options Options) margins {
	var line tokens
	var common margins
	for found := false; l.fill(1) && (!found || common != margins{}); {
		var own margins
		var more bool
		line, more = l.lexLine(line[:0])
		own.left = line.marginWidth(slices.All)
		isData, width := line.count(cell|field) > 0 && line.count(word) == 0, line.count(number|mark|ornament)
		for more && (own.left > 0 || line.count(bar|opening) == 0) {
			line, more = l.lexLine(line[:0])
			width += line.count(number | mark | ornament)
		}
		if !more {
			own.right = line.marginWidth(slices.Backward)
		}
		for options.Hole != "" && own.left+own.right > max(0, width-options.Size.Cols) { // the rest are the board's holes
			if own.left > own.right {
				own.left--
			} else {
				own.right--
			}
		}
		if isData && found {
			common = margins{min(common.left, own.left), min(common.right, own.right)}
		} else if isData {
			common, found = own, true
		}
	}
	return common
}

func (line tokens) marginWidth(from func(tokens) iter.Seq2[int, token]) (n int) {
	for _, t := range from(line) {
		if !t.is(mark|ornament) || t.markCell() == dashCell {
			break
		}
		n++
	}
	return n
}

// withoutFrame drops the rows of marks that are not the board's: rules such as
// "* * *" that are not as wide as it, and the top and bottom of a frame with sides.
func (r *reader) withoutFrame(rows []row) []row {
	i := slices.IndexFunc(rows, row.hasSteps)
	if i < 0 {
		return rows
	}
	width := len(rows[i].cells)
	rows = slices.DeleteFunc(rows, func(w row) bool { return len(w.cells) != width && !w.bracketed && !w.hasSteps() })
	isEdge := func(w row) bool {
		mayBeHoles := r.options.Hole != "" && len(rows) <= r.options.Size.Rows
		return r.margins.right > 0 && !mayBeHoles && slices.Min(w.cells) == otherCell && !w.hasSteps()
	}
	if isEdge(rows[0]) {
		rows = rows[1:]
	}
	if isEdge(rows[len(rows)-1]) {
		rows = rows[:len(rows)-1]
	}
	return rows
}

// checkMarks refuses a grid whose marks may be decoration that was taken for cells, or may have hidden its labels.
func (r *reader) checkMarks(rows []row) error {
	filled := make([]int, len(rows[0].cells)) // the steps in each column
	steps, filledRows, positive, largest := 0, 0, 0, int32(0)
	for _, w := range rows {
		before := steps
		for c, value := range w.cells {
			if isStep(value) {
				filled[c]++
				steps++
				positive += int(min(max(value, 0), 1))
			}
		}
		filledRows += min(steps-before, 1)
		largest = max(largest, slices.Max(w.cells))
	}
	if last := len(filled) - 1; filled[last] == 0 && rows[0].cells[last] == tour.Blank {
		filled = filled[:last] // a frame shows that this empty column is the board's
	}
	areWholeLines := !slices.ContainsFunc(filled, func(n int) bool { return n > 0 && n < filledRows })
	areBulleted := !slices.ContainsFunc(rows, func(w row) bool { return w.cells[0] > 0 || slices.Max(w.cells) <= 0 })
	switch {
	case areBulleted && slices.ContainsFunc(rows, func(w row) bool { return w.cells[0] < -1 && isStep(w.cells[0]) }):
		return rows[0].refuse("each row begins with a dash, which may be a minus sign; write it without")
	case steps < len(rows)*len(filled) && areWholeLines:
		return rows[0].refuse("a whole row or column has no steps; remove it if it is no part of the board")
	case r.doubt != position{} && positive > int(largest):
		return r.doubt.refuse("the grid repeats numbers, and with this punctuation they may be labels; write it without")
	}
	return nil
}
