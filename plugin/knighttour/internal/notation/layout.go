package notation

import (
	"cmp"
	"slices"

	"github.com/arbiter/arbiter/plugin/internal/tour"
)

// fewestMoves is the area of the smallest board that a list of moves plausibly covers.
const fewestMoves = 9

// layOut settles what the collected rows, pairs or squares are.
func (r *reader) layOut() (*tour.Tour, error) {
	wantsGrid := r.options.Kind == Grid
	if err := cmp.Or(r.err, r.fault); err != nil {
		return nil, err
	}
	if len(r.pairs) == 1 && r.firstIsBare && r.options.Size.Area() != 1 {
		return nil, r.begin.refuse("no tour was found: two numbers alone could only be a board's size")
	}
	if wantsGrid && len(r.pairs) > 0 && (len(r.pairs) < fewestMoves || r.options.Size.Cols == 2) {
		for _, p := range r.pairs {
			r.rows = append(r.rows, row{position: r.begin, cells: []int32{p.Row, p.Col}, bracketed: true})
		}
	}
	switch {
	case r.emptyRowLine > 0:
		return nil, r.misshapen("line %d: a row is empty", r.emptyRowLine)
	case len(r.rows) > 0 && r.options.Kind == Moves:
		return nil, r.begin.refuse("this is a grid, but the problem takes a list of moves")
	case len(r.rows) > 0:
		return r.layOutGrid()
	case r.items() == 0 && r.stated != (tour.Size{}):
		return nil, r.begin.refuse("no tour was found: a number alone could only be a board's size")
	case r.items() == 0:
		return nil, r.begin.refuse("no tour was found: every line is empty or is taken for words")
	case r.items() == 1 && r.sawProse && r.stated.Area() != 1 && r.options.Size.Area() != 1:
		return nil, r.begin.refuse("no tour was found: one square among words is none")
	case wantsGrid:
		return nil, r.begin.refuse("this is a list of moves, but the problem takes a grid")
	}
	return r.layOutMoves()
}

func (r *reader) layOutGrid() (*tour.Tour, error) {
	rows := withoutLabels(joinCells(r.withoutFrame(r.rows)), r.headed)
	size := tour.Size{Rows: len(rows), Cols: len(rows[0].cells)}
	t := &tour.Tour{Form: tour.Grid, Size: size, Coordinates: r.options.Naming, Cells: make([][]int32, len(rows))}
	for i, w := range rows {
		t.Cells[i] = w.cells
		if len(w.cells) != size.Cols {
			return nil, r.ragged(rows[0], w, i)
		}
		if w.labelled != rows[0].labelled {
			return nil, w.refuse("only one of this row and the one on line %d has a label", rows[0].line)
		}
	}
	nested := r.deepest > 1
	switch {
	case size.Rows > tour.MaxSide || size.Cols > tour.MaxSide:
		return nil, r.tooLarge()
	case r.headed > size.Cols:
		return nil, r.begin.refuse("the heading names %d columns, but the rows have %d", r.headed, size.Cols)
	case size.Area() == 1 && (r.stated == size || r.options.Size == size):
	case (size.Rows == 1 || size.Cols == 1) && !nested, size.Cols == 1 && size.Rows >= fewestMoves:
		return nil, r.begin.refuse("a flat list of numbers fits no rule; write the grid in rows")
	case r.stated != (tour.Size{}) && r.stated != size && r.stated.Area() < fewestMoves:
		return nil, r.begin.refuse("the first line of numbers fits no rule: it is not the size of the %s grid below it", size)
	}
	if second := secondGrid(t.Cells); second > 0 {
		return nil, rows[second].refuse("a second tour begins here; hand in one at a time")
	}
	if err := r.checkMarks(rows); err != nil && size != r.stated && size != r.options.Size {
		return nil, err
	}
	for _, cells := range t.Cells {
		for c, value := range cells {
			if !isStep(value) {
				cells[c] = tour.Blank
			}
		}
	}
	if r.stated != (tour.Size{}) && r.stated != size {
		return nil, r.misshapen("the first line states the size %s, but the grid is %s", r.stated, size)
	}
	return t, cmp.Or(checkEmptyRows(rows, r.empty), r.edges.check(t))
}

// misshapen is a wrong size, unless punctuation may have misled the reader about the shape.
func (r *reader) misshapen(format string, args ...any) error {
	if r.doubt != (position{}) {
		return r.doubt.refuse("this punctuation leaves the shape in doubt: "+format, args...)
	}
	return wrongSize(format, args...)
}

func (r *reader) ragged(first, odd row, index int) error {
	if first.bracketed && odd.bracketed { // brackets show what the rows are
		return r.misshapen("the rows differ in length: row %d has %d cells and row 0 has %d", index, len(odd.cells), len(first.cells))
	}
	return odd.refuse("this line of numbers fits no rule: it has %d where line %d has %d", len(odd.cells), first.line, len(first.cells))
}

// secondGrid returns the row at which the numbering starts again, or 0: above
// it and from it on, no number is larger than that part has cells.
func secondGrid(cells [][]int32) (second int) {
	const fewestRows = 3
	width, largestAbove := len(cells[0]), 0
	for i, w := range cells {
		endsTour := largestAbove == i*width || largestAbove == i*width-1
		if second == 0 && endsTour && min(i, len(cells)-i) >= fewestRows {
			second = i
		}
		largest := int(slices.Max(w))
		if largest > (len(cells)-second)*width {
			second = 0
		}
		largestAbove = max(largestAbove, largest)
	}
	// Every tour holds a 1, whether it counts from 0 or from 1.
	if second > 0 && slices.ContainsFunc(cells[second:], func(w []int32) bool { return slices.Contains(w, 1) }) {
		return second
	}
	return 0
}

func (r *reader) layOutMoves() (*tour.Tour, error) {
	t := &tour.Tour{Form: tour.Algebraic, Moves: r.squares, MayReturn: true}
	if len(r.pairs) > 0 {
		t.Form, t.Moves = tour.Pairs, r.pairs
		if r.firstIsBare && isSizeOfRest(r.pairs) {
			r.stated, t.Moves = tour.Size{Rows: int(r.pairs[0].Row), Cols: int(r.pairs[0].Col)}, r.pairs[1:]
		} else if r.doubt != (position{}) && isSizeOfRest(r.pairs) {
			return nil, r.begin.refuse("the first pair may be a size or a square; write a size alone on its line")
		}
		t.Coordinates = r.options.Coordinates
		if !r.options.OriginKnown && !slices.ContainsFunc(t.Moves, func(p tour.Square) bool { return p.Row < 1 || p.Col < 1 }) {
			t.Coordinates.Origin = 1
		}
		for i, p := range t.Moves {
			t.Moves[i] = t.Coordinates.Square(p.Row, p.Col)
		}
	}
	t.Moves = joinFromTo(t.Moves)
	if r.stated != (tour.Size{}) && r.options.Size != (tour.Size{}) && r.stated != r.options.Size {
		return nil, wrongSize("the first line states the size %s, but the board is %s", r.stated, r.options.Size)
	}
	if n := len(t.Moves); n >= fewestMoves && r.stated == (tour.Size{Rows: n, Cols: n}) {
		return nil, r.begin.refuse("the first line of numbers fits no rule: %d counts the moves, where a board's side would stand", n)
	}
	if err := settleSize(t, cmp.Or(r.stated, r.options.Size)); err != nil {
		return nil, err
	}
	area := t.Size.Area()
	isTwice := len(t.Moves) == 2*area || len(t.Moves) == 2*(area+1)
	if len(t.Moves) >= area+fewestMoves && (isTwice || slices.Contains(r.paragraphs, area) || slices.Contains(r.paragraphs, area+1)) {
		return nil, r.begin.refuse("a second tour begins after the first %d squares; hand in one at a time", area)
	}
	if r.options.Hole != "" { // a square that the list lacks may be a hole
		return t, nil
	}
	return t, r.edges.check(t)
}

// isSizeOfRest reports whether the first pair, as a size, counts the pairs after it.
// No square of a complete tour can do that.
func isSizeOfRest(pairs []tour.Square) bool {
	rest := pairs[1:]
	area := int64(pairs[0].Row) * int64(pairs[0].Col)
	closed := len(rest) > 1 && rest[0] == rest[len(rest)-1]
	return pairs[0].Row > 0 && (area == int64(len(rest)) || closed && area == int64(len(rest)-1))
}

// joinFromTo turns "a1-b3 b3-c5", where every move names both its ends, into "a1 b3 c5".
func joinFromTo(moves []tour.Square) []tour.Square {
	if len(moves) < 4 || len(moves)%2 != 0 {
		return moves
	}
	for i := 2; i < len(moves); i += 2 {
		if moves[i] != moves[i-1] {
			return moves
		}
	}
	for i := 1; i <= len(moves)/2; i++ {
		moves[i] = moves[2*i-1]
	}
	return moves[:len(moves)/2+1]
}

// settleSize gives a list of moves the stated size, or else the smallest board that holds it.
func settleSize(t *tour.Tour, stated tour.Size) error {
	smallest := tour.Size{Rows: 1, Cols: 1}
	for _, sq := range t.Moves {
		smallest = tour.Size{Rows: max(smallest.Rows, int(sq.Row)+1), Cols: max(smallest.Cols, int(sq.Col)+1)}
	}
	t.Size = cmp.Or(stated, smallest)
	if t.Size.Rows > tour.MaxSide || t.Size.Cols > tour.MaxSide {
		return wrongSize("the moves need a board past the limit of %d squares a side", tour.MaxSide)
	}
	return nil
}
