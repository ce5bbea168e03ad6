package notation

import (
	"slices"
	"strings"

	"github.com/arbiter/arbiter/plugin/internal/tour"
)

const maxDepth = 16

// A bracket is one that is open, with the fields such as "row": 3 that it has held.
type bracket struct {
	position
	opener      byte
	itemsBefore int
	keys        string // the first letter of each field, but the step's
	values      []int32
}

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
	if len(r.brackets) < depth {
		r.afterClosing(r.brackets[:depth][depth-1])
	}
}

// afterClosing settles what a pair of brackets was: a move with keys, an empty row, or the whole tour.
func (r *reader) afterClosing(closed bracket) {
	held, isInner := r.items()-closed.itemsBefore, len(r.brackets) > 0
	isEmptyRow := held == 0 && isInner && closed.keys == "" && (closed.opener == '[' || closed.line == r.here.line)
	isMove := closed.keys != "" && (held == 0 || isInner) // around the whole tour, fields only describe it
	switch {
	case isEmptyRow:
		r.emptyRowLine = r.here.line
	case isMove, held == 0 && r.isInside('['):
		r.addObject(closed)
	case held > 1, held == 1 && !isInner && r.deepest > 1:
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

func (r *reader) addField(t token) {
	if len(r.brackets) == 0 || r.isInside('[') {
		r.fail(misplaced(t))
		return
	}
	switch object, key := &r.brackets[len(r.brackets)-1], strings.ToLower(string(t.text[:1])); {
	case strings.Contains(object.keys, key):
		r.fail(misplaced(t))
	case strings.ContainsAny(key, "rcxy"):
		object.keys, object.values = object.keys+key, append(object.values, t.a)
	case r.labels.count > 0 && t.a != r.labels.last+1:
		r.fail(t.refuse("step %d follows step %d; list the moves in order", t.a, r.labels.last))
	default:
		r.countOn(t.a)
	}
	r.run.pending = 0
}

// addObject keeps {"row": 0, "col": 2} as a pair. Like a bare pair, x and y follow the problem's order.
func (r *reader) addObject(object bracket) {
	if isByRow := strings.Contains(object.keys, "r"); isByRow && r.options.Coordinates.ColumnFirst {
		slices.Reverse(object.values)
	}
	switch object.keys {
	case "rc", "xy":
	case "cr", "yx":
		slices.Reverse(object.values)
	default:
		r.fail(object.refuse("a move needs row and col, or x and y, and nothing else but its step"))
		return
	}
	r.run.reset()
	r.mayBeMove = false
	r.addMove(tour.Pairs, object.values[0], object.values[1])
}
