package notation

import (
	"cmp"
	"slices"

	"github.com/arbiter/arbiter/plugin/internal/tour"
)

// fewestMoves is the area of the smallest board that a list of moves plausibly covers.
const fewestMoves = 9

// layOut settles what the collected rows or moves are.
func (r *reader) layOut() (*tour.Tour, error) {
	if err := cmp.Or(r.err, r.fault); err != nil {
		return nil, err
	}
	if r.mayBeMove && r.form == tour.Pairs && !isSizeOf(*r.stated, r.moves) {
		r.moves, r.stated = slices.Insert(r.moves, 0, tour.Square{Row: int32(r.stated.Rows), Col: int32(r.stated.Cols)}), nil
	}
	wantsGrid := r.options.Kind == Grid
	if wantsGrid && r.form == tour.Pairs && (len(r.moves) < fewestMoves || r.options.Size.Cols == 2) {
		for _, p := range r.moves {
			r.rows = append(r.rows, row{position: r.begin, cells: []int32{p.Row, p.Col}, bracketed: true})
		}
	}
	switch size := r.stated; {
	case r.emptyRowLine > 0:
		return nil, r.misshapen("line %d: a row is empty", r.emptyRowLine)
	case size != nil && max(size.Rows, size.Cols) > tour.MaxSide:
		return nil, r.tooLarge()
	case r.items() == 0:
		return nil, r.begin.refuse("no tour was found: every line is empty, or is taken for words or for a board's size")
	case size != nil && min(size.Rows, size.Cols) < 1:
		return nil, r.begin.refuse("the line of numbers above this is neither a board's size nor a tour")
	case len(r.rows) > 0 && r.options.Kind == Moves:
		return nil, r.begin.refuse("this is a grid, but the problem takes a list of moves")
	case len(r.rows) > 0:
		return r.layOutGrid()
	case r.items() == 1 && r.prose != nowhere && r.size().Area() != 1:
		return nil, r.begin.refuse("no tour was found: one square among words is none")
	case wantsGrid:
		return nil, r.begin.refuse("this is a list of moves, but the problem takes a grid")
	}
	return r.layOutMoves()
}

// size returns the size that the text states, or else the problem's, which may be zero.
func (r *reader) size() tour.Size { return *cmp.Or(r.stated, &r.options.Size) }

func (r *reader) layOutGrid() (*tour.Tour, error) {
	rows := withoutLabels(withoutRules(r.rows), r.headed)
	first := rows[0]
	size := tour.Size{Rows: len(rows), Cols: len(first.cells)}
	t := &tour.Tour{Form: tour.Grid, Size: size, Coordinates: r.options.Naming}
	for i, w := range rows {
		switch {
		case len(w.cells) != size.Cols && first.bracketed && w.bracketed: // brackets show what the rows are
			return nil, r.misshapen("the rows differ in length: row %d has %d cells and row 0 has %d", i, len(w.cells), size.Cols)
		case len(w.cells) != size.Cols:
			return nil, w.refuse("this line of numbers fits no rule: it has %d where line %d has %d", len(w.cells), first.line, size.Cols)
		case w.labelled != first.labelled:
			return nil, w.refuse("only one of this row and the one on line %d has a label", first.line)
		}
		t.Cells = append(t.Cells, w.cells)
	}
	isExpected, second := size == r.size(), secondGrid(t.Cells)
	isFlat := min(size.Rows, size.Cols) == 1 && r.deepest < 2 || size.Cols == 1 && size.Rows >= fewestMoves
	switch {
	case size.Rows > tour.MaxSide || size.Cols > tour.MaxSide:
		return nil, r.tooLarge()
	case r.headed > size.Cols:
		return nil, r.begin.refuse("the heading names %d columns, but the rows have %d", r.headed, size.Cols)
	case isFlat && (size.Area() > 1 || !isExpected):
		return nil, r.begin.refuse("a flat list of numbers fits no rule; write the grid in rows")
	case !isExpected && r.stated != nil && r.stated.Area() < fewestMoves:
		return nil, r.begin.refuse("the first line of numbers fits no rule: it is not the size of the %s grid below it", size)
	case second > 0:
		return nil, rows[second].refuse("a second tour begins here; hand in one at a time")
	case !isExpected && (r.stated != nil || r.options.Hole != ""):
		return nil, cmp.Or(r.checkGain(t, rows), r.misshapen("the size is stated as %s, but the grid is %s", r.size(), size))
	case !isExpected:
		return t, cmp.Or(r.checkGain(t, rows), checkEmptyRows(rows, r.empty), r.checkLoss(t))
	}
	return t, checkEmptyRows(rows, r.empty)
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

func largestStep(cells [][]int32) (largest int) {
	for _, w := range cells {
		largest = max(largest, int(slices.Max(w)))
	}
	return largest
}

func (r *reader) layOutMoves() (*tour.Tour, error) {
	t := &tour.Tour{Form: r.form, Moves: joinFromTo(r.moves), MayReturn: true}
	if first := t.Moves[0]; r.form == tour.Pairs {
		if len(t.Moves) > 2 && isSizeOf(tour.Size{Rows: int(first.Row), Cols: int(first.Col)}, t.Moves[1:]) {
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
	if err := settleSize(t, r.size()); err != nil {
		return nil, err
	}
	n, area := len(t.Moves), t.Size.Area()
	isWhole := func(moves int) bool { return moves == area || moves == area+1 } // a tour may repeat its first square
	switch {
	case r.options.Size != (tour.Size{}) && t.Size != r.options.Size:
		return nil, wrongSize("the first line states the size %s, but the board is %s", t.Size, r.options.Size)
	case n >= fewestMoves && r.stated != nil && t.Size == tour.Size{Rows: n, Cols: n}:
		return nil, r.begin.refuse("the first line of numbers fits no rule: %d counts the moves, where a board's side would stand", n)
	case n >= area+fewestMoves && (isWhole(n/2) || slices.ContainsFunc(r.paragraphs, isWhole)):
		return nil, r.begin.refuse("a second tour begins after the first %d squares; hand in one at a time", area)
	case r.options.Hole != "": // a square that the list lacks may be a hole
		return t, nil
	}
	return t, r.checkLoss(t)
}

// isSizeOf reports whether size counts the pairs. No square of a complete tour can do that for the others.
func isSizeOf(size tour.Size, pairs []tour.Square) bool {
	closed := len(pairs) > 1 && pairs[0] == pairs[len(pairs)-1]
	return size.Rows > 0 && (size.Area() == len(pairs) || closed && size.Area() == len(pairs)-1)
}

// joinFromTo turns "a1-b3 b3-c5", where every move names both its ends, into "a1 b3 c5".
func joinFromTo(moves []tour.Square) []tour.Square {
	joined := []tour.Square{moves[0]}
	for move := range slices.Chunk(moves, 2) {
		if len(moves) < 4 || len(move) < 2 || move[0] != joined[len(joined)-1] {
			return moves
		}
		joined = append(joined, move[1])
	}
	return joined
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
