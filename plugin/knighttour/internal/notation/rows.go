package notation

import (
	"math/bits"
	"slices"

	"github.com/arbiter/arbiter/plugin/internal/tour"
)

// A run is the cells between two brackets or line ends. It is one row, or
// several if it uses two kinds of gap, as in "0 3 6; 5 8 1".
type run struct {
	row
	gaps        []uint8 // gaps[i] is the kind of what stands before cells[i]: blank or a separator
	kinds       kind    // all gaps between cells, or-ed
	pending     kind    // the strongest separator since the last cell
	emptyCells  int     // how many of those were doubled, as in "1,,2"
	looseCommas bool    // some comma has a space after it
	mayBeMarks  bool    // it is a row even if it holds only marks
}

// A row is a would-be row of a grid, with what the frame showed about it.
type row struct {
	position
	cells                 []int32
	emptyAbove            emptyRows
	bracketed, barred     bool
	labelled              bool   // an ordinal stood before it
	ruleAbove             string // the stroke of the frame's line above it, if there is one
	leftLabel, rightLabel bool   // bars set that cell apart from the others
}

func isStep(value int32) bool { return value != tour.Blank }
func (w row) hasSteps() bool  { return slices.ContainsFunc(w.cells, isStep) }

func (u *run) add(value int32, at position) {
	if len(u.cells) == 0 {
		u.position = at
	}
	for ; u.emptyCells > 0; u.emptyCells-- {
		u.cells, u.gaps = append(u.cells, tour.Blank), append(u.gaps, uint8(u.pending))
	}
	g := max(u.pending, blank)
	if len(u.cells) > 0 {
		u.kinds |= g
	}
	u.cells, u.gaps, u.pending = append(u.cells, value), append(u.gaps, uint8(g)), 0
}

func (u *run) separate(t *token, inBrackets bool) {
	g := t.kind
	// "||" is one bar in a wiki's table.
	if g == u.pending && (len(u.cells) > 0 || inBrackets) && g != arrow && (g != bar || t.spaced) {
		u.emptyCells = min(u.emptyCells+1, tour.MaxSide)
	}
	u.pending = max(u.pending, g)
}

func (u *run) reset() { *u = run{row: row{cells: u.cells[:0]}, gaps: u.gaps[:0]} }

func (u *run) gap(i int) kind  { return kind(u.gaps[i]) }
func (u *run) isUniform() bool { return bits.OnesCount8(uint8(u.kinds)) <= 1 }

// rowGap returns the gap that ends rows within the run, or 0 if it is one row.
func (u *run) rowGap() kind {
	switch {
	case u.isUniform():
		return 0
	case u.kinds == blank|comma && !u.looseCommas: // "0,0 1,2"
		return blank
	}
	strongest := kind(1 << (bits.Len8(uint8(u.kinds)) - 1))
	if strongest == bar && (u.gap(1) == bar || u.gap(len(u.gaps)-1) == bar) {
		return 0 // the bars set labels apart
	}
	return strongest
}

// endRun turns the run into rows.
func (r *reader) endRun(atBracket bool) {
	u := &r.run
	if !u.hasSteps() && (!u.mayBeMarks || len(u.cells) == 0 || len(r.moves) > 1) { // a bullet, a full stop, or a dash between moves
		*u = run{row: row{cells: u.cells[:0], labelled: u.labelled}, gaps: u.gaps[:0]}
		return
	}
	if u.pending == bar && u.emptyCells > 0 { // a frame shows these cells; a spreadsheet's trailing commas do not
		u.emptyCells--
		u.add(tour.Blank, r.here)
		u.pending = bar
	}
	u.bracketed = atBracket || len(r.brackets) > 0
	u.ruleAbove, r.ruleAbove = r.ruleAbove, ""
	if splitter := u.rowGap(); splitter == 0 || splitter == bar && len(r.rows) > 0 { // bars split only a grid's one line
		r.addRow(u.framed(), !u.bracketed && !u.labelled)
	} else {
		r.addSplitRows(splitter)
	}
	u.reset()
}

func (r *reader) addSplitRows(splitter kind) {
	u, w := &r.run, r.run.row
	for start, i := 0, 1; i <= len(u.cells) && r.fault == nil; i++ {
		if i == len(u.cells) || u.gap(i) == splitter {
			w.cells, start = u.cells[start:i], i
			r.addRow(w, false)
		}
	}
}

// framed returns the whole run as a row.
func (u *run) framed() row {
	w := u.row
	opens, closes := u.gap(0) == bar, u.pending == bar
	w.barred = opens || closes || u.kinds&bar != 0
	if n := len(u.cells); n > 3 {
		w.leftLabel = u.gap(1) == bar && (u.gap(2) != bar || !opens && closes)
		w.rightLabel = u.gap(n-1) == bar && (u.gap(n-2) != bar || opens && !closes)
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
	isPair := width == 2 && len(r.rows) == 0 && isStep(slices.Min(w.cells))
	mayBeSize := bare && r.items() == 0 && r.stated == nil && r.options.Size.Area() != 1
	switch {
	case width > tour.MaxSide+2:
		r.fail(r.tooLarge())
	case mayBeSize && (width == 1 || isPair):
		r.stated, r.mayBeMove = &tour.Size{Rows: int(w.cells[0]), Cols: int(w.cells[width-1])}, isPair
	case isPair:
		r.mayBeMove = r.mayBeMove && !w.bracketed
		r.addMove(tour.Pairs, w.cells[0], w.cells[1])
	default:
		r.admit(tour.Grid)
		w.cells = slices.Clone(w.cells)
		w.emptyAbove, r.empty = r.empty, emptyRows{}
		r.rows = append(r.rows, w)
	}
}
