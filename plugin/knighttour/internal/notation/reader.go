package notation

import (
	"cmp"
	"slices"

	"github.com/arbiter/arbiter/plugin/internal/tour"
	"github.com/arbiter/arbiter/shared/checker"
)

// A reader walks the lines of a text and collects what its tour is made of.
type reader struct {
	lexer
	options Options
	margins margins
	line    tokens   // the line being read, or a piece of it
	more    bool     // it is not the line's last piece
	here    position // of the token being read
	begin   position // of the tour's first token
	doubt   position // of the latest punctuation whose meaning had to be guessed
	fault   error    // the first refusal, which ends the reading

	brackets []bracket // those now open
	deepest  int
	run      run
	labels   counter
	ended    bool // words or a closing bracket have ended the tour

	rows       []row
	pairs      []tour.Square // as written, not yet counted from 0
	squares    []tour.Square
	paragraphs []int // how many moves came before each of the latest empty lines

	stated       tour.Size
	firstIsBare  bool      // the first pair stood alone on its line, as a size would
	headed       int       // the columns that a heading names
	numbersPairs bool      // a heading such as "step, row, col" has been read
	empty        emptyRows // since the last row
	ruleAbove    rule
	emptyRowLine int // where "[]" stands among the rows
	sawProse     bool
	edges        edges
	splitFromBar bool
}

// collect reads every line of data.
func collect(data checker.Data, options Options) *reader {
	r := &reader{lexer: newLexer(data, options), options: options, begin: position{1, 1}}
	r.margins = findMargins(newLexer(data, options), options)
	for r.fault == nil && r.fill(1) {
		r.readLine()
	}
	if depth := len(r.brackets); depth > 0 {
		r.fail(r.brackets[depth-1].refuse("the text ends before this %q is closed", r.brackets[depth-1].opener))
	} else if r.run.labelled {
		r.fail(r.here.refuse("the text ends after a label"))
	}
	return r
}

func (r *reader) fail(refusal error) { r.fault = cmp.Or(r.fault, refusal) }

func (r *reader) items() int { return len(r.rows) + r.moves() }
func (r *reader) moves() int { return len(r.pairs) + len(r.squares) }

// hasBegun is false while all that was read could be a size line.
func (r *reader) hasBegun() bool {
	return len(r.run.cells) > 0 || r.items() > 1 || r.items() == 1 && !r.firstIsBare
}

// readData reads the tour's part of a line.
func (r *reader) readData(line tokens) {
	r.run.mayBeMarks = r.run.mayBeMarks || line.count(mark|separator) == len(line)
	for ; r.fault == nil; line = r.nextPiece() {
		for i := 0; i < len(line) && r.fault == nil; i++ {
			if line[i].is(word) && r.mayEndInWords() {
				r.readTrailingWords(line[i:])
				return
			}
			r.readToken(&line[i])
		}
		if len(r.run.cells) > tour.MaxSide+2 && r.run.isUniform() {
			r.fail(r.tooLarge())
		}
		if !r.more {
			break
		}
	}
	if len(r.brackets) < 2 { // deeper in, a row may wrap
		r.endRun(false)
	}
}

// readToken uses a token or refuses it. It passes over nothing that could be a cell.
func (r *reader) readToken(t *token) {
	u := &r.run
	r.here = t.position
	if len(u.cells) == 0 && r.items() == 0 {
		r.begin = t.position
	}
	if t.is(mark|ornament|colon) || t.text[len(t.text)-1] == '.' || t.is(ordinal) && u.hasSteps() {
		r.doubt = t.position
	}
	u.looseCommas = u.looseCommas || t.spaced && u.pending == commaGap
	switch {
	case t.is(number):
		u.add(t.a, t.position)
	case t.is(separator):
		u.separate(t, len(r.brackets) > 0)
	case t.is(square):
		r.addSquare(t)
	case t.is(opening | closing):
		r.readBracket(t)
	case t.is(field):
		r.addField(t)
	case t.is(mark) && t.isOneOf(".") && len(u.cells) == 1 && r.isInside('('): // Lisp's (0 . 2)
	case t.is(mark):
		u.add(t.markCell(), t.position)
	case t.is(ordinal) && t.text[0] == '[' && r.labels.count == 1 && int(t.a) == len(r.squares)+1 && t.a > 2: // R wraps a vector so
	case t.is(ordinal):
		r.dropLabel(t.a)
	case t.isSingleLetter() && !u.hasSteps() && !u.labelled && len(r.brackets) == 0 && r.moves() < 2:
		r.dropLabel(int32(t.text[0] | 0x20))
	case t.is(dimensions) && !r.hasBegun():
		r.stateSize(t.a, t.b)
	case t.is(dimensions) && !u.hasSteps(): // a caption below the tour
		r.ended = true
	case t.is(ornament | typeName), t.is(colon) && !u.hasSteps():
	default:
		r.fail(misplaced(*t))
	}
}

// mayEndInWords is true after a tour's last bracket, and after a list's last
// move, perhaps inside a remark such as "(25 squares)".
func (r *reader) mayEndInWords() bool {
	isInList := slices.ContainsFunc(r.brackets, func(b bracket) bool { return b.opener != '(' })
	return (r.ended || r.moves() > 1 && !isInList) && (!r.run.hasSteps() || len(r.run.cells) == 1 && r.isInside('('))
}

// readTrailingWords passes the rest of the tour's last line, unless more of a tour is in it.
func (r *reader) readTrailingWords(rest tokens) {
	r.run.reset()
	r.ended = true
	if numbers := rest.count(number | field); rest.count(square) > 0 || numbers >= 3 || numbers == 2 && len(r.pairs) > 0 {
		r.fail(rest[0].refuse("a second tour, or a word in the middle of the first"))
	}
	r.trackBrackets(rest)
	r.skipRestOfLine()
}

// A counter follows the labels of rows or moves.
type counter struct {
	count      int
	last, step int32
}

// countOn refuses a label that does not count up or down from the last.
func (r *reader) countOn(label int32) {
	c, step := r.labels, label-r.labels.last
	if c.count > 0 && step != 1 && step != -1 || c.count > 1 && step != c.step {
		r.fail(r.here.refuse("the labels of the rows or moves do not count on here"))
	}
	r.labels = counter{count: c.count + 1, last: label, step: step}
}

// dropLabel passes the number or letter of a row or move.
func (r *reader) dropLabel(label int32) {
	r.endRun(false)
	r.run.labelled = true
	r.countOn(label)
}

// takeLabel empties the run before a move or a bracket. It may hold marks, and one number as in "3 a1".
func (r *reader) takeLabel() {
	steps := slices.DeleteFunc(r.run.cells, func(v int32) bool { return !isStep(v) })
	r.run.reset()
	if len(steps) == 1 {
		r.dropLabel(steps[0])
	} else if len(steps) > 1 {
		r.fail(r.here.refuse("numbers and squares are mixed"))
	}
}

func (r *reader) addSquare(t *token) {
	r.takeLabel()
	r.run.labelled = false
	r.admit(len(r.rows) + len(r.pairs))
	r.squares = append(r.squares, tour.Square{Row: t.a, Col: t.b})
}

// admit is called before a row or move is kept. others is how many of another
// form came before; if that is one bare pair, it was the board's size.
func (r *reader) admit(others int) {
	switch {
	case r.ended:
		r.fail(r.here.refuse("a second tour, or stray numbers, after the tour has ended"))
	case others == 1 && len(r.pairs) == 1 && r.firstIsBare:
		size := r.pairs[0]
		r.pairs, r.firstIsBare = nil, false
		r.stateSize(size.Row, size.Col)
	case others > 0:
		r.fail(r.here.refuse("these numbers or squares do not fit the tour above them"))
	case len(r.rows) > tour.MaxSide+1 || r.items() > tour.MaxSide*tour.MaxSide+1:
		r.fail(r.tooLarge())
	}
}

func (r *reader) stateSize(rows, cols int32) {
	switch {
	case r.items() > 0 || r.stated != (tour.Size{}):
		r.fail(r.here.refuse("this line of numbers fits no rule"))
	case rows > tour.MaxSide || cols > tour.MaxSide:
		r.fail(r.tooLarge())
	case rows < 1 || cols < 1:
		r.fail(r.here.refuse("this line of numbers is neither a board's size nor a tour"))
	}
	r.stated = tour.Size{Rows: int(rows), Cols: int(cols)}
}

func (r *reader) tooLarge() error {
	return wrongSize("line %d: the board is past the limit of %d squares a side", r.here.line, tour.MaxSide)
}

func misplaced(t token) error {
	if t.is(control) {
		return t.refuse("the byte %s is not text", checker.Quote(string(t.text)))
	}
	return t.refuse("%s is not a whole number or a square", checker.Quote(string(t.text)))
}
