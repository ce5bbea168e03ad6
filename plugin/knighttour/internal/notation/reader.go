package notation

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/arbiter/arbiter/plugin/knighttour/internal/tour"
	"github.com/arbiter/arbiter/shared/checker"
)

// A reader walks the lines of a text and collects what its tour is made of.
type reader struct {
	lexer
	options Options
	head    tokens // scratch space for classify
	line    int

	brackets                 []byte // those now open
	deepest                  int
	itemsAtOpen              [maxDepth]int
	ended                    bool // words or a closing bracket have ended the tour
	lastOrdinal, ordinalStep int32
	ordinalCount             int

	run                   run
	rows                  []row
	spare                 []int32       // what is left of the latest allocation for rows
	room                  []int32       // the first such allocation
	smallRows             [][]int32     // scratch space for readSmall
	pairs                 []tour.Square // as written, not yet counted from 0
	squares               []tour.Square
	firstIsBare           bool  // the first pair stood alone on its line, as a size would
	paragraphs            []int // how many moves came before each of the latest empty lines
	stated                tour.Size
	headed                int        // the columns that a heading names
	numbersPairs          bool       // a heading such as "step, row, col" has been read
	empty                 emptyLines // since the last row
	ruleAbove, heavyAbove bool
	sawProse              bool
	splitFromBar          bool
}

// reset readies r for another text. It keeps the small buffers, since
// allocating them would be a good part of the time that a small grid takes.
func (r *reader) reset(data checker.Data, options Options) {
	*r = reader{
		lexer: lexer{source: newSource(data, r.buf)}, options: options, line: 1,
		run: run{cells: r.run.cells[:0], gaps: r.run.gaps[:0]}, rows: r.rows[:0], spare: r.room, room: r.room, brackets: r.brackets[:0],
		smallRows: r.smallRows,
	}
}

func (r *reader) read() (*tour.Tour, error) {
	if t := r.readSmall(); t != nil {
		return t, nil
	}
	r.skipWords(r.options.SkipWords)
	var err error
	for r.skipBlanks(); err == nil && len(r.ahead(1)) > 0; r.skipBlanks() {
		if err = r.readLine(); err == nil {
			r.readBulk()
		}
	}
	switch {
	case r.err != nil:
		return nil, r.err
	case err != nil:
		return nil, err
	case len(r.brackets) > 0:
		return nil, unreadable("the text ends before a %q is closed", r.brackets[len(r.brackets)-1])
	}
	return r.layOut()
}

func (r *reader) skipWords(count int) {
	for inWord := false; count > 0 && len(r.ahead(1)) > 0; r.pos++ {
		b := r.buf[r.pos]
		if inWord && b <= ' ' {
			count--
			if count == 0 {
				return
			}
		}
		inWord = b > ' '
		if b == '\n' {
			r.line++
		}
	}
}

func (r *reader) readLine() error {
	class := r.classify()
	switch class.kind {
	case dataLine:
		for range class.skip {
			if err := r.trackBracket(r.next()); err != nil {
				return err
			}
		}
		return r.readData()
	case proseLine:
		r.ended, r.sawProse = r.ended || r.hasBegun(), true
	case headingLine:
		r.headed = max(r.headed, class.columns)
	case stepHeadingLine:
		r.ended, r.numbersPairs = r.ended || r.hasBegun(), true
	case emptyLine:
		r.noteEmptyLine(class.framed)
	case ruleLine:
		if r.empty.mayBeHeader {
			r.empty = emptyLines{}
		}
		r.ruleAbove, r.heavyAbove = true, class.heavy
	}
	return r.skipLine(false)
}

func (r *reader) items() int { return len(r.rows) + len(r.pairs) + len(r.squares) }

// hasBegun is false while all that was read could be a size line.
func (r *reader) hasBegun() bool {
	return len(r.run.cells) > 0 || r.items() > 1 || r.items() == 1 && !r.firstIsBare
}

// skipLine passes words. Where they share a line with the tour, their brackets count.
func (r *reader) skipLine(countBrackets bool) error {
	for {
		switch t := r.next(); {
		case t.kind == end || t.kind == newline:
			r.line++
			return nil
		case t.kind == control:
			return r.misplaced(t)
		case countBrackets:
			if err := r.trackBracket(t); err != nil {
				return err
			}
		}
	}
}

func (r *reader) readData() error {
	before := r.items()
	for first := true; ; {
		first = !r.readPlainNumbers() && first
		if len(r.run.cells) > tour.MaxSide+2 && r.run.isUniform() {
			return r.tooLarge()
		}
		previous := r.previous
		t := r.nextOf(&r.lexer)
		var err error
		switch t.kind {
		case end, newline:
			return r.endLine(first && before > 0)
		case number:
			r.run.add(t.a)
		case mark:
			if isDottedPair := t.isOneOf(".") && len(r.run.cells) == 1 && r.isInside('('); !isDottedPair {
				r.run.add(tour.Blank)
			}
		case comma, semicolon, bar, arrow:
			r.run.separate(t, len(r.brackets) > 0)
			r.run.looseCommas = r.run.looseCommas || t.kind == comma && bytes.HasPrefix(r.ahead(1), []byte(" "))
		case square:
			err = r.addSquare(t)
		case ordinal:
			if isWrapped := t.text[0] == '[' && len(r.squares) > 1 && int(t.a) == len(r.squares)+1 && r.ordinalCount == 1; !isWrapped { // as R wraps a vector
				err = r.dropOrdinal(t.a)
			}
		case dimensions:
			switch {
			case len(r.run.cells) > 0:
				err = r.misplaced(t)
			case r.hasBegun(): // a caption below the tour
				r.ended = true
			default:
				err = r.stateSize(t.a, t.b)
			}
		case opening, closing:
			if t.kind == closing && previous == opening && len(r.brackets) > 1 {
				return wrongSize("line %d: a row is empty", r.line)
			}
			err = r.bracket(t)
		case typeName:
		case word:
			switch isLabel := t.isSingleLetter() && !r.run.hasNumbers() && !r.run.labelled && len(r.brackets) == 0; {
			case t.isComment():
				return errors.Join(r.endRun(false), r.skipLine(false))
			case isLabel && len(r.squares)+len(r.pairs) < 2:
				err = r.dropOrdinal(int32(t.text[0] | 0x20))
			case r.mayEndInWords():
				return r.readTrailingWords()
			default:
				err = r.misplaced(t)
			}
		case colon:
			if !r.run.labelled || len(r.run.cells) > 0 {
				err = r.misplaced(t)
			}
		default:
			err = r.misplaced(t)
		}
		if err != nil {
			return err
		}
		first = false
	}
}

func (r *reader) endLine(wasEmpty bool) error {
	if moves := len(r.pairs) + len(r.squares); wasEmpty && moves > 0 {
		r.paragraphs = append(r.paragraphs[max(0, len(r.paragraphs)-63):], moves)
	}
	var err error
	if len(r.brackets) < 2 { // deeper in, a row may wrap
		err = r.endRun(false)
	}
	r.line++
	return err
}

// mayEndInWords is true after a tour's last bracket, and after a list's last
// move, perhaps inside a remark such as "(25 squares)".
func (r *reader) mayEndInWords() bool {
	isList := len(r.squares)+len(r.pairs) > 1 && !r.isInside('[')
	return len(r.run.cells) == 0 && (r.ended || isList) || len(r.run.cells) == 1 && r.isInside('(') && (r.ended || isList)
}

// readTrailingWords passes the rest of the tour's last line, unless more of a tour is in it.
func (r *reader) readTrailingWords() error {
	r.run.reset()
	r.ended = true
	text := r.ahead(headSize)
	rest := r.lexLine(&lexer{source: source{buf: text[:min(len(text), headSize)]}}, nil)
	if rest.count(square) > 0 || rest.count(number) >= 3 || rest.count(number) == 2 && len(r.pairs) > 0 {
		return r.refuse("a second tour, or a word in the middle of the first")
	}
	return r.skipLine(true)
}

// dropOrdinal passes the number or letter of a row or move.
func (r *reader) dropOrdinal(value int32) error {
	if err := r.endRun(false); err != nil {
		return err
	}
	r.run.labelled = true
	return r.countOn(value)
}

// countOn refuses a label that does not follow the last.
func (r *reader) countOn(value int32) error {
	step := value - r.lastOrdinal
	if r.ordinalCount > 0 && step != 1 && step != -1 || r.ordinalCount > 1 && step != r.ordinalStep {
		return r.refuse("the labels of the rows or moves do not count on here")
	}
	r.lastOrdinal, r.ordinalStep = value, step
	r.ordinalCount++
	return nil
}

func (r *reader) addSquare(t token) error {
	if cells := r.run.cells; r.run.hasNumbers() {
		value := cells[0] // "3 a1"
		if len(cells) > 1 && cells[1] != tour.Blank || len(cells) > 2 {
			return r.refuse("numbers and squares are mixed")
		}
		r.run.reset()
		if err := r.dropOrdinal(value); err != nil {
			return err
		}
	}
	r.run.reset()
	if err := r.admit(len(r.rows) + len(r.pairs)); err != nil {
		return err
	}
	r.squares = append(r.squares, tour.Square{Row: t.a, Col: t.b})
	return nil
}

// admit is asked before a row or move is kept. others is how many of another
// form came before; if that is one bare pair, it was the board's size.
func (r *reader) admit(others int) error {
	switch {
	case r.ended:
		return r.refuse("a second tour, or stray numbers, after the tour has ended")
	case others == 1 && len(r.pairs) == 1 && r.firstIsBare:
		size := r.pairs[0]
		r.pairs, r.firstIsBare = nil, false
		return r.stateSize(size.Row, size.Col)
	case others > 0:
		return r.refuse("these numbers or squares do not fit the tour above them")
	case len(r.rows) > tour.MaxSide+1 || r.items() > tour.MaxSide*tour.MaxSide+1:
		return r.tooLarge()
	}
	return nil
}

func (r *reader) stateSize(rows, cols int32) error {
	if r.items() > 0 || r.stated != (tour.Size{}) {
		return r.refuse("this line of numbers fits no rule")
	}
	if rows > tour.MaxSide || cols > tour.MaxSide {
		return r.tooLarge()
	}
	if rows < 1 || cols < 1 {
		return r.refuse("this line of numbers is neither a board's size nor a tour")
	}
	r.stated = tour.Size{Rows: int(rows), Cols: int(cols)}
	return nil
}

func (r *reader) tooLarge() error {
	return wrongSize("line %d: the board is past the limit of %d squares a side", r.line, tour.MaxSide)
}

func (r *reader) misplaced(t token) error {
	if t.kind == control {
		return r.refuse("the byte %s is not text", checker.Quote(string(t.text)))
	}
	return r.refuse("%s is not a whole number or a square", checker.Quote(string(t.text)))
}

func (r *reader) refuse(format string, args ...any) error {
	return unreadable("line %d: %s", r.line, fmt.Sprintf(format, args...))
}
