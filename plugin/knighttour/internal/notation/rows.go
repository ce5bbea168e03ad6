package notation

import (
	"math/bits"
	"slices"

	"github.com/arbiter/arbiter/plugin/internal/tour"
)

// A gap is the kind of what stands between two cells, kept in a byte. The larger, the more it separates.
type gap uint8

const (
	spaceGap = gap(blank)
	commaGap = gap(comma)
	barGap   = gap(bar)
	arrowGap = gap(arrow)
)

// A rule is a line of a frame. The larger, the more it sets rows apart.
type rule uint8

const (
	noRule rule = iota
	singleRule
	doubleRule
)

// A run is the cells between two brackets or line ends. It is one row, or
// several if it uses two kinds of gap, as in "0 3 6; 5 8 1".
type run struct {
	row
	gaps        []gap // gaps[i] stands before cells[i]
	kinds       gap   // all gaps between cells, or-ed
	pending     gap   // what has come since the last cell
	emptyCells  int   // how many of those were doubled, as in "1,,2"
	looseCommas bool  // some comma has a space after it
	mayBeMarks  bool  // it is a row even if it holds only marks
}

// A row is a would-be row of a grid, with what the frame showed about it.
type row struct {
	position
	cells                 []int32
	emptyAbove            emptyRows
	bracketed, barred     bool
	labelled              bool // an ordinal stood before it
	ruleAbove             rule
	leftLabel, rightLabel bool // bars set that cell apart from the others
}

func (w row) hasSteps() bool { return slices.ContainsFunc(w.cells, isStep) }

func (u *run) add(value int32, at position) {
	if len(u.cells) == 0 {
		u.position = at
	}
	for ; u.emptyCells > 0; u.emptyCells-- {
		u.cells, u.gaps = append(u.cells, tour.Blank), append(u.gaps, u.pending)
	}
	g := max(u.pending, spaceGap)
	if len(u.cells) > 0 {
		u.kinds |= g
	}
	u.cells, u.gaps, u.pending = append(u.cells, value), append(u.gaps, g), 0
}

func (u *run) separate(t *token, inBrackets bool) {
	g := gap(t.kind)
	// "||" is one bar in a wiki's table.
	if g == u.pending && (len(u.cells) > 0 || inBrackets) && g != arrowGap && (g != barGap || t.spaced) {
		u.emptyCells = min(u.emptyCells+1, tour.MaxSide)
	}
	u.pending = max(u.pending, g)
}

func (u *run) reset() { *u = run{row: row{cells: u.cells[:0]}, gaps: u.gaps[:0]} }

func (u *run) isUniform() bool { return bits.OnesCount8(uint8(u.kinds)) <= 1 }

// rowGap returns the gap that ends rows within the run, or 0 if it is one row.
func (u *run) rowGap() gap {
	switch {
	case u.isUniform():
		return 0
	case u.kinds == spaceGap|commaGap && !u.looseCommas: // "0,0 1,2"
		return spaceGap
	}
	strongest := gap(1 << (bits.Len8(uint8(u.kinds)) - 1))
	if strongest == barGap && (u.gaps[1] == barGap || u.gaps[len(u.gaps)-1] == barGap) {
		return 0 // the bars set labels apart
	}
	return strongest
}

// endRun turns the run into rows.
func (r *reader) endRun(atBracket bool) {
	u := &r.run
	if !u.hasSteps() && (!u.mayBeMarks || len(u.cells) == 0 || r.moves() > 1) { // a bullet, a full stop, or a dash between moves
		*u = run{row: row{cells: u.cells[:0], labelled: u.labelled}, gaps: u.gaps[:0]}
		return
	}
	if u.pending == barGap && u.emptyCells > 0 { // a frame shows these cells; a spreadsheet's trailing commas do not
		u.emptyCells--
		u.add(tour.Blank, r.here)
		u.pending = barGap
	}
	if r.splitFromBar {
		r.fail(u.refuse("bars split the line above into rows, so it must be the only one"))
	}
	u.bracketed = atBracket || len(r.brackets) > 0
	u.ruleAbove, r.ruleAbove = r.ruleAbove, noRule
	if u.bracketed && len(u.cells) == 2 && u.kinds != commaGap && r.items() == 0 { // it may be a size
		r.doubt = u.position
	}
	splitter := u.rowGap()
	if splitter == 0 {
		r.addRow(u.framed(), !u.bracketed && !u.labelled)
	} else {
		r.addSplitRows(splitter)
	}
	r.splitFromBar = splitter == barGap && len(r.rows) > 0
	u.reset()
}

func (r *reader) addSplitRows(splitter gap) {
	u, w := &r.run, r.run.row
	for start, i := 0, 1; i <= len(u.cells) && r.fault == nil; i++ {
		if i == len(u.cells) || u.gaps[i] == splitter {
			w.cells, start = u.cells[start:i], i
			r.addRow(w, false)
		}
	}
}

// framed returns the whole run as a row.
func (u *run) framed() row {
	w := u.row
	opens, closes := u.gaps[0] == barGap, u.pending == barGap
	w.barred = opens || closes || u.kinds&barGap != 0
	if n := len(u.cells); n > 3 {
		w.leftLabel = u.gaps[1] == barGap && (u.gaps[2] != barGap || !opens && closes)
		w.rightLabel = u.gaps[n-1] == barGap && (u.gaps[n-2] != barGap || opens && !closes)
	}
	return w
}

// addRow keeps a row as a size, a pair or a row of a grid.
// A bare one is alone on its line, without brackets or labels.
func (r *reader) addRow(w row, bare bool) {
	if r.numbersPairs && len(w.cells) == 3 && !w.labelled {
		r.countOn(w.cells[0])
		w.cells, bare = w.cells[1:], false
	}
	width := len(w.cells)
	isNestedList := len(r.brackets) > 1 && r.brackets[0].opener != '('
	if w.bracketed && (width == 1 && !isNestedList || w.barred) { // the brackets may be decoration
		r.doubt = w.position
	}
	isFirst := bare && r.items() == 0 && r.stated == (tour.Size{})
	switch {
	case width > tour.MaxSide+2:
		r.fail(r.tooLarge())
	case width == 1 && isFirst && !r.ended && r.options.Size.Area() != 1:
		r.stateSize(w.cells[0], w.cells[0])
	case width == 2 && len(r.rows) == 0 && isStep(slices.Min(w.cells)):
		r.addPair(tour.Square{Row: w.cells[0], Col: w.cells[1]}, isFirst, w.bracketed)
	default:
		r.admit(r.moves())
		w.cells = slices.Clone(w.cells)
		w.emptyAbove, r.empty = r.empty, emptyRows{}
		r.rows = append(r.rows, w)
	}
}

func (r *reader) addPair(pair tour.Square, maybeSize, bracketed bool) {
	others := len(r.squares) + len(r.rows)
	if len(r.pairs) == 1 && r.firstIsBare && bracketed {
		others = 1
	}
	r.admit(others)
	r.firstIsBare = r.firstIsBare || maybeSize
	r.pairs = append(r.pairs, pair)
}
