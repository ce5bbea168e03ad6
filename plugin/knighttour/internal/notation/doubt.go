package notation

import (
	"cmp"
	"slices"

	"github.com/arbiter/arbiter/plugin/internal/tour"
)

// A guess about a mark or a word can give a tour cells, or take some away. The checks
// here make the tour PE if it is wrong in just the way that such a guess would explain.

// isGuess is true of a mark, of a label or a number that a dot may make one, and of a name that may begin a call.
func (t token) isGuess() bool { return t.is(anyMark|ordinal|typeName) || t.text[len(t.text)-1] == '.' }

// misshapen is a wrong size, unless a guess may have given the grid its shape.
func (r *reader) misshapen(format string, args ...any) error {
	if r.doubt != nowhere {
		return r.doubt.refuse("this leaves the shape in doubt: "+format, args...)
	}
	return wrongSize(format, args...)
}

// checkGain refuses a grid that may have taken a border, bullets or labels for its own.
func (r *reader) checkGain(t *tour.Tour, rows []row) error {
	surplus := -largestStep(t.Cells)
	for _, cells := range t.Cells {
		for _, value := range cells {
			surplus += int(min(max(value, 0), 1)) // 1 for each step from 1 on
		}
	}
	firstColumn, guess := column(rows, 0), cmp.Or(r.doubt, r.prose)
	isFramedColumn := r.doubt == nowhere && slices.Index(rows[0].cells, tour.Blank) == t.Size.Cols-1 // only a frame shows empty cells there
	switch lowest := slices.Min(firstColumn); {
	case hasOnlyWholeGaps(rows) && !isFramedColumn:
		return r.begin.refuse("a whole row or column has no steps; remove it if it is no part of the board")
	case slices.Max(firstColumn) <= 0 && lowest < -1 && isStep(lowest):
		return r.begin.refuse("each row begins with a dash, which may be a minus sign; write it without")
	case guess != nowhere && surplus >= fewestLabels(t.Size):
		return guess.refuse("the grid repeats many numbers, and this may have hidden that they are labels; write it without")
	}
	return nil
}

// fewestLabels is how many numbers from 1 on a row or column of labels adds to a grid, at least.
func fewestLabels(size tour.Size) int { return max(1, min(size.Rows, size.Cols)-1) }

// hasOnlyWholeGaps reports whether there are squares without a step, and they all fill whole rows or columns.
func hasOnlyWholeGaps(rows []row) bool {
	used := slices.DeleteFunc(slices.Clone(rows), func(w row) bool { return !w.hasSteps() })
	differs := func(w row) bool {
		return !slices.EqualFunc(w.cells, used[0].cells, func(a, b int32) bool { return isStep(a) == isStep(b) })
	}
	return !slices.ContainsFunc(used, differs) && (len(used) < len(rows) || slices.Contains(used[0].cells, tour.Blank))
}

// checkLoss refuses a tour that lacks the row or the move that a title ends with, or a remark begins with.
func (r *reader) checkLoss(t *tour.Tour) error {
	for _, cells := range []tokens{r.above, r.below} {
		if len(cells) > 0 && lacks(t, cells) {
			return cells[0].refuse("this may be a part of the tour, but its line is taken for words; give the words a line of their own")
		}
	}
	return nil
}

func lacks(t *tour.Tour, cells tokens) bool {
	last := cells[len(cells)-1]
	move := tour.Square{Row: last.a, Col: last.b}
	switch {
	case t.Form == tour.Grid:
		return cells.count(number) >= t.Size.Cols && largestStep(t.Cells) > t.Size.Area()
	case t.Form == tour.Pairs && cells.count(number) > 1:
		move = t.Coordinates.Square(cells[len(cells)-2].a, last.a)
	case t.Form == tour.Pairs || !last.is(square):
		return false
	}
	return t.Size.Area()-len(t.Moves) <= len(cells) && t.Size.Holds(move) && !slices.Contains(t.Moves, move)
}
