package notation

import (
	"slices"

	"github.com/arbiter/arbiter/plugin/internal/tour"
)

// edges are the cells that end the last title, and those that begin the first remark.
// They are passed over with their line, but may have been meant as part of the tour.
// Their text is no longer valid.
type edges struct{ above, below tokens }

// passProse passes over a title or a remark.
func (r *reader) passProse(line tokens) {
	r.sawProse = true
	if !r.hasBegun() {
		r.edges.above = line.afterLast(word).without(^cell)
		names := line.without(punctuation)
		if end := names[max(0, len(names)-3):]; end.headingColumns() > 0 || end.isStepHeading() { // it may hide the tour's labels
			r.doubt = end[0].position
		}
	} else if !r.ended {
		r.edges.below, r.ended = line[:line.index(word)].without(^cell), true
	}
}

// check refuses a tour that would be wrong for the want of those cells.
func (e edges) check(t *tour.Tour) error {
	for _, cells := range []tokens{e.above, e.below} {
		if len(cells) > 0 && (lacksRow(t, cells) || lacksMove(t, cells)) {
			return cells[0].refuse("this may be a part of the tour, but its line is taken for words; give the words a line of their own")
		}
	}
	return nil
}

func lacksRow(t *tour.Tour, cells tokens) bool {
	isOfLargerBoard := func(row []int32) bool { return int(slices.Max(row)) > t.Size.Area() }
	return cells.count(number) >= t.Size.Cols && slices.ContainsFunc(t.Cells, isOfLargerBoard)
}

func lacksMove(t *tour.Tour, cells tokens) bool {
	var move tour.Square
	switch last := cells[len(cells)-1]; {
	case t.Form == tour.Algebraic && last.is(square):
		move = tour.Square{Row: last.a, Col: last.b}
	case t.Form == tour.Pairs && cells.count(number) > 1:
		move = t.Coordinates.Square(cells[len(cells)-2].a, last.a)
	default:
		return false
	}
	return t.Size.Area()-len(t.Moves) <= len(cells) && t.Size.Holds(move) && !slices.Contains(t.Moves, move)
}
