package notation

import (
	"math/bits"
	"slices"

	"github.com/arbiter/arbiter/plugin/knighttour/internal/tour"
)

// A gap is what stands between two cells. The larger, the more it separates.
type gap uint8

const (
	spaceGap gap = 1 << iota
	commaGap
	barGap
	semicolonGap
	arrowGap
)

var gapOf = [...]gap{comma: commaGap, semicolon: semicolonGap, bar: barGap, arrow: arrowGap}

// A run is the cells between two brackets or line ends. It is one row, or
// several if it uses two kinds of gap, as in "0 3 6; 5 8 1".
type run struct {
	cells       []int32
	gaps        []gap // gaps[i] stands before cells[i]
	kinds       gap   // all gaps between cells, or-ed
	pending     gap   // what has come since the last cell
	emptyCells  int   // how many of those were doubled, as in "1,,2"
	looseCommas bool  // some comma has a space after it
	labelled    bool  // an ordinal stood before it
}

// A row is a would-be row of a grid, with what the frame showed about it.
type row struct {
	cells                 []int32
	line                  int
	emptyAbove            emptyLines
	plain                 bool // only spaces and tabs split it
	bracketed, barred     bool
	labelled              bool
	ruleAbove, heavyAbove bool
	leftLabel, rightLabel bool // bars set that cell apart from the others
}

func (u *run) add(value int32) {
	for ; u.emptyCells > 0; u.emptyCells-- {
		u.cells, u.gaps = append(u.cells, tour.Blank), append(u.gaps, u.pending)
	}
	g := max(u.pending, spaceGap)
	if len(u.cells) > 0 {
		u.kinds |= g
	}
	u.cells, u.gaps, u.pending = append(u.cells, value), append(u.gaps, g), 0
}

func (u *run) separate(t token, inBrackets bool) {
	g := gapOf[t.kind]
	// "||" is one bar in a wiki's table.
	if g == u.pending && (len(u.cells) > 0 || inBrackets) && g != arrowGap && (g != barGap || t.spaced) {
		u.emptyCells = min(u.emptyCells+1, tour.MaxSide)
	}
	u.pending = max(u.pending, g)
}

func (u *run) reset() { *u = run{cells: u.cells[:0], gaps: u.gaps[:0]} }

func (u *run) isUniform() bool { return bits.OnesCount8(uint8(u.kinds)) <= 1 }

func (u *run) hasNumbers() bool {
	return slices.ContainsFunc(u.cells, func(v int32) bool { return v != tour.Blank })
}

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
func (r *reader) endRun(atBracket bool) error {
	u := &r.run
	if len(u.cells) == 0 {
		u.pending, u.emptyCells = 0, 0
		return nil
	}
	defer u.reset()
	if len(r.squares) > 0 && !u.hasNumbers() {
		return nil // a full stop, or a dash before the next line's move
	}
	if u.pending == barGap && u.emptyCells > 0 { // a frame shows these cells; a spreadsheet's trailing commas do not
		u.emptyCells--
		u.add(tour.Blank)
		u.pending = barGap
	}
	if r.splitFromBar {
		return r.refuse("bars split the line above into rows, so it must be the only one")
	}
	template := row{line: r.line, bracketed: atBracket || len(r.brackets) > 0, labelled: u.labelled, ruleAbove: r.ruleAbove, heavyAbove: r.heavyAbove}
	r.ruleAbove, r.heavyAbove = false, false
	splitter := u.rowGap()
	if splitter == 0 {
		return r.addRow(u.framed(template), !template.bracketed && !u.labelled && u.kinds <= spaceGap|commaGap)
	}
	start := 0
	for i := 1; i <= len(u.cells); i++ {
		if i == len(u.cells) || u.gaps[i] == splitter {
			template.cells = u.cells[start:i]
			if err := r.addRow(template, false); err != nil {
				return err
			}
			start = i
		}
	}
	r.splitFromBar = splitter == barGap && len(r.rows) > 0
	return nil
}

// framed returns the whole run as a row.
func (u *run) framed(w row) row {
	w.cells, w.plain = u.cells, u.kinds == spaceGap && !w.bracketed && !w.labelled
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
func (r *reader) addRow(w row, bare bool) error {
	if r.numbersPairs && len(w.cells) == 3 && !w.labelled {
		if err := r.countOn(w.cells[0]); err != nil {
			return err
		}
		w.cells, bare = w.cells[1:], false
	}
	width := len(w.cells)
	if width > tour.MaxSide+2 {
		return r.tooLarge()
	}
	if width == 1 && bare && r.items() == 0 && r.stated == (tour.Size{}) && !r.ended {
		if r.options.Size != (tour.Size{Rows: 1, Cols: 1}) {
			return r.stateSize(w.cells[0], w.cells[0])
		}
		w.bracketed = true // the problem's own size makes it a grid
	}
	if width == 2 && len(r.rows) == 0 && !slices.Contains(w.cells, tour.Blank) {
		others := len(r.squares)
		if len(r.pairs) == 1 && r.firstIsBare && w.bracketed {
			others = 1
		}
		if err := r.admit(others); err != nil {
			return err
		}
		r.firstIsBare = r.firstIsBare || bare && r.items() == 0 && r.stated == (tour.Size{})
		r.pairs = append(r.pairs, tour.Square{Row: w.cells[0], Col: w.cells[1]})
		return nil
	}
	if err := r.admit(len(r.pairs) + len(r.squares)); err != nil {
		return err
	}
	if len(r.spare) < width { // short rows share an allocation
		r.spare = make([]int32, max(width, 64))
	}
	copy(r.spare, w.cells)
	w.cells, r.spare = r.spare[:width:width], r.spare[width:]
	w.emptyAbove, r.empty = r.empty, emptyLines{}
	r.rows = append(r.rows, w)
	return nil
}
