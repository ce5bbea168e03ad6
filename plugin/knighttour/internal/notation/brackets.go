package notation

import (
	"cmp"
	"strings"

	"github.com/arbiter/arbiter/plugin/internal/tour"
)

const maxDepth = 16

// A bracket is one that is open, with the fields such as "row": 3 that it has held.
type bracket struct {
	position
	opener      byte
	itemsBefore int
	fields      [keys]int32
	given       [keys]bool
}

// The keys of fields.
const (
	rowKey = iota
	colKey
	xKey
	yKey
	stepKey
	keys
)

func (r *reader) isInside(opener byte) bool {
	return len(r.brackets) > 0 && r.brackets[len(r.brackets)-1].opener == opener
}

// isInObject is false of the value of a key, as in {"start": {"row": 0, "col": 0}}.
func (r *reader) isInObject() bool {
	depth := len(r.brackets)
	return depth > 0 && !r.isInside('[') && (depth == 1 || r.brackets[depth-2].opener != '{')
}

func (r *reader) readBracket(t *token) {
	u, depth := &r.run, len(r.brackets)
	if depth == 0 && len(u.cells) == 1 && u.hasSteps() { // "3 (0,0)" or "3) a1"
		r.takeLabel()
		if t.text[0] == ')' {
			return
		}
	} else if depth > 0 && u.emptyCells > 0 {
		r.fail(t.refuse("a cell is empty"))
	}
	u.mayBeMarks = t.is(closing) && depth > 0 && r.items() == r.brackets[depth-1].itemsBefore // [-, -, -]
	r.endRun(true)
	r.trackBrackets(tokens{*t})
	if len(r.brackets) >= depth {
		return
	}
	closed := &r.brackets[:depth][depth-1]
	switch held := r.items() - closed.itemsBefore; {
	case closed.given != [keys]bool{} && (held == 0 || depth > 1): // around the whole tour, fields only describe it
		r.addObject(closed, held)
	case held == 0 && depth > 1 && (closed.opener == '[' || closed.line == t.line):
		r.emptyRowLine = cmp.Or(r.emptyRowLine, t.line)
	case held == 0 && r.isInside('['):
		r.addObject(closed, held)
	case held > 1, held == 1 && depth == 1 && r.deepest > 1:
		r.ended = true
	}
}

func (r *reader) trackBrackets(line tokens) {
	for _, t := range line {
		switch depth := len(r.brackets); {
		case t.is(opening) && depth == maxDepth:
			r.fail(t.refuse("brackets are nested more than %d deep", maxDepth))
		case t.is(opening):
			r.brackets = append(r.brackets, bracket{position: t.position, opener: t.text[0], itemsBefore: r.items()})
			r.deepest = max(r.deepest, depth+1)
		case t.is(closing) && !r.isInside("([{"[strings.IndexByte(")]}", t.text[0])]):
			r.fail(t.refuse("%q closes no bracket of its kind", t.text[0]))
		case t.is(closing):
			r.brackets = r.brackets[:depth-1]
		}
	}
}

func (r *reader) addField(t *token) {
	key := min(uint(strings.IndexByte("rcxy", t.text[0]|0x20)), stepKey)
	if len(r.brackets) == 0 || r.isInside('[') || r.brackets[len(r.brackets)-1].given[key] {
		r.fail(misplaced(*t))
		return
	}
	object := &r.brackets[len(r.brackets)-1]
	object.fields[key], object.given[key] = t.a, true
	r.run.pending = 0
}

// addObject keeps {"row": 0, "col": 2} as a pair. Like a bare pair, x and y follow the problem's order.
func (r *reader) addObject(object *bracket, held int) {
	pair := tour.Square{Row: object.fields[rowKey], Col: object.fields[colKey]}
	switch axes := [stepKey]bool(object.given[:stepKey]); {
	case held == 0 && axes == [stepKey]bool{xKey: true, yKey: true}:
		pair = tour.Square{Row: object.fields[xKey], Col: object.fields[yKey]}
	case held > 0 || axes != [stepKey]bool{rowKey: true, colKey: true}:
		r.fail(object.refuse("a move needs row and col, or x and y, and nothing else but its step"))
	case r.options.Coordinates.ColumnFirst:
		pair.Row, pair.Col = pair.Col, pair.Row
	}
	if step := object.fields[stepKey]; object.given[stepKey] {
		if r.labels.count > 0 && step != r.labels.last+1 {
			r.fail(object.refuse("step %d follows step %d; list the moves in order", step, r.labels.last))
		}
		r.countOn(step)
	}
	r.run.reset()
	r.addPair(pair, false, true)
}
