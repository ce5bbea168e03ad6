package notation

import (
	"bytes"
	"slices"
)

const (
	headSize    = 4096 // how much of a line decides what kind of line it is
	plainEnough = 256  // no title begins with so many digits and separators
)

type lineKind uint8

const (
	dataLine  lineKind = iota
	proseLine          // a title, a remark
	ruleLine           // part of a frame
	headingLine
)

// A lineClass says what a line is.
type lineClass struct {
	kind    lineKind
	skip    int // for data: how many tokens stand before it, as in "grid ="
	columns int // for a heading: how many it names
}

// plainBytes are those of a line that can only be data.
var plainBytes = func() (plain [256]bool) {
	for _, b := range []byte("0123456789 \t,;[](){}") {
		plain[b] = true
	}
	return plain
}()

// classify looks at the line ahead without consuming it.
func (r *reader) classify() lineClass {
	head := r.ahead(headSize)
	head = head[:min(len(head), headSize)]
	n := 0
	for n < len(head) && plainBytes[head[n]] && (n < plainEnough || head[n] == ' ') {
		n++
	}
	isPlain := n == len(head) || n >= plainEnough && plainBytes[head[n]] || head[n] == '\n' || head[n] == '\r'
	if isPlain && !bytes.HasPrefix(bytes.TrimSpace(head[:n]), []byte("[,")) {
		return lineClass{kind: dataLine}
	}
	r.head = r.head[:0]
	l := lexer{source: source{buf: head}}
	for t := l.next(); t.kind != end && t.kind != newline; t = l.next() {
		r.head = append(r.head, t)
	}
	line := tokens(r.head)
	switch columns := line.headingColumns(); {
	case columns > 0:
		return lineClass{kind: headingLine, columns: columns}
	case line.count(word, typeName) > 0:
		return line.classifyWorded()
	case line.count(number, square, dimensions, ordinal, opening, closing, control) > 0, line.isRowOfBlanks(len(r.rows)):
		return lineClass{kind: dataLine}
	}
	return lineClass{kind: ruleLine}
}

type tokens []token

func (line tokens) count(kinds ...kind) (n int) {
	for i := range line {
		if slices.Contains(kinds, line[i].kind) {
			n++
		}
	}
	return n
}

// headingColumns recognises "a b c", R's "[,1] [,2] [,3]" and "V1,V2,V3", each
// perhaps after a word in the corner, and a count after such a word. A bare
// count could be a row of a wrong grid, so layout.go decides about that.
func (line tokens) headingColumns() int {
	var names []token
	for _, t := range line {
		switch t.kind {
		case bar, comma, semicolon, mark:
		case opening, closing, arrow, colon:
			return 0
		default:
			if names = append(names, t); len(names) == 3 && !follows(names[1], names[2]) {
				return 0
			}
		}
	}
	cornered := len(names) > 1 && names[0].kind == word && !follows(names[0], names[1])
	if cornered {
		names = names[1:]
	}
	if len(names) < 3 || names[0].kind == number && !cornered {
		return 0
	}
	for i := 1; i < len(names); i++ {
		if !follows(names[i-1], names[i]) {
			return 0
		}
	}
	// Squares such as a1 a2 a3 are moves, if bad ones, unless no board starts with that letter.
	if names[0].kind == square && (names[0].a > 0 || !bytes.ContainsAny(names[0].text[:1], "VXc")) {
		return 0
	}
	return len(names)
}

func follows(a, b token) bool {
	switch {
	case a.kind != b.kind:
		return false
	case a.kind == word:
		return a.isSingleLetter() && b.isSingleLetter() && b.text[0] == a.text[0]+1 ||
			len(b.text) == 2 && len(a.text) <= 2 && isLetter(b.text[0]) && isLetter(b.text[1]) && (a.isOneOf("z") || len(a.text) == 2 && b.text[1] == a.text[1]+1)
	}
	return (a.kind == number || a.kind == columnLabel || a.kind == square) && b.a == a.a+1 && b.b == a.b
}

func (t token) isSingleLetter() bool {
	return t.kind == word && len(t.text) == 1 && isLetter(t.text[0])
}

// isRowOfBlanks tells "- - - -", where no square was visited, from a piece of a frame.
func (line tokens) isRowOfBlanks(rowsSoFar int) bool {
	barred := line.count(bar) > 0
	for i, t := range line {
		touchesNeighbour := i > 0 && !t.spaced && barred
		underMarkdownHeader := barred && rowsSoFar <= 1 && t.isOneOf("-", "--")
		if touchesNeighbour || t.kind == mark && (len(t.text) > 2 || underMarkdownHeader) {
			return false
		}
	}
	return line.count(mark) >= 3
}

// classifyWorded decides about a line that has words. It is prose unless a
// tour begins in it, or it looks like a row in which a cell was mistyped.
func (line tokens) classifyWorded() lineClass {
	first := slices.IndexFunc(line, func(t token) bool { return t.kind != bar && t.kind != opening })
	cells, words := line.count(number, square), line.count(word, typeName)
	switch lead := line[first]; {
	case lead.kind == number && cells >= 3 && cells > words, lead.kind == square && cells >= words, lead.isSingleLetter() && words == 1 && cells >= 3 && line.count(colon, opening) == 0:
		return lineClass{kind: dataLine}
	case lead.isOneOf("step", "move", "row") && words == 1 && cells > 0 && line[first+1].kind == ordinal:
		return lineClass{kind: dataLine, skip: first + 1}
	}
	start := 0
	for i := 0; i <= len(line); i++ {
		if i < len(line) && line[i].kind != word && line[i].kind != colon {
			continue
		}
		if line[start:i].beginsTour(i == len(line)) {
			return lineClass{kind: dataLine, skip: start}
		}
		start = i + 1
	}
	if first > 0 && cells >= 3 && cells > words {
		return lineClass{kind: dataLine}
	}
	return lineClass{kind: proseLine}
}

// beginsTour reports whether a stretch without words holds more than a title
// would: three squares, six numbers, nested brackets, or a bracket left open.
func (stretch tokens) beginsTour(endsLine bool) bool {
	if stretch.count(square) >= 3 || stretch.count(number) >= 6 {
		return true
	}
	depth, nested, onlyParentheses := 0, false, true
	for _, t := range stretch {
		switch t.kind {
		case opening:
			depth++
			onlyParentheses = onlyParentheses && t.text[0] == '('
		case closing:
			depth--
		case number:
			nested = nested || depth >= 2
		}
	}
	return nested || endsLine && depth > 0 && (!onlyParentheses || stretch.count(number, square) >= 3)
}
