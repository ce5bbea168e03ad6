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
	emptyLine          // a row of empty cells
	headingLine
	stepHeadingLine // it shows that each row is a step's number and its coordinates
)

// A lineClass says what a line is.
type lineClass struct {
	kind    lineKind
	skip    int  // for data: how many tokens stand before it, as in "grid ="
	columns int  // for a heading: how many it names
	framed  bool // for an empty row: bars show its cells
	heavy   bool // for a rule: it is drawn double, as under a heading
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
	mayBeEmpty := n > 0 && (head[0] == ',' || head[0] == ';') && len(r.brackets) == 0
	if isPlain && !mayBeEmpty && !bytes.HasPrefix(bytes.TrimSpace(head[:n]), []byte("[,")) {
		return lineClass{kind: dataLine}
	}
	l := lexer{source: source{buf: head}}
	r.head = r.lexLine(&l, r.head[:0])
	line := r.head
	switch columns := line.headingColumns(); {
	case columns > 0:
		return lineClass{kind: headingLine, columns: columns}
	case line.isEmptyRow():
		return lineClass{kind: emptyLine, framed: line[0].kind == bar}
	case line.isStepHeading():
		return lineClass{kind: stepHeadingLine}
	case line.count(word, typeName) > 0:
		return r.classifyWorded(line, l)
	case line.count(number, square, dimensions, ordinal, opening, closing, control) > 0, line.isRowOfBlanks(len(r.rows)):
		return lineClass{kind: dataLine}
	}
	return lineClass{kind: ruleLine, heavy: slices.ContainsFunc(line, func(t token) bool { return bytes.ContainsAny(t.text, "=═") })}
}

type tokens []token

// lexLine appends the tokens of a line, up to a // comment.
func (r *reader) lexLine(l *lexer, line tokens) tokens {
	for t := r.nextOf(l); t.kind != end && t.kind != newline && !t.isComment(); t = r.nextOf(l) {
		line = append(line, t)
	}
	return line
}

// nextOf is l.next, but makes a mark of the word by which the problem shows a hole.
func (r *reader) nextOf(l *lexer) token {
	t := l.next()
	switch hole := []byte(r.options.Hole); {
	case t.kind == word && bytes.Equal(t.text, hole):
		t.kind = mark
	case t.kind == dimensions && len(hole) > 0 && bytes.Contains(t.text, hole): // "6 x 2" is then three cells
		_, n := digits(t.text)
		l.pos, t.kind, t.text = l.pos-len(t.text)+n, number, t.text[:n]
	}
	return t
}

func (t token) isComment() bool { return t.kind == word && bytes.HasPrefix(t.text, []byte("//")) }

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
		case opening, closing:
			if len(names) > 1 || !t.isOneOf("(", ")") { // but for a corner such as "(index)"
				return 0
			}
		case arrow, colon:
			return 0
		default:
			names = append(names, t)
			if len(names) == 3 && !follows(names[1], names[2]) {
				return 0
			}
		}
	}
	cornered := len(names) > 1 && names[0].kind == word && !follows(names[0], names[1])
	if cornered {
		names = names[1:]
	}
	if len(names) < 3 || names[0].kind == number && (!cornered || names[0].a > 1) {
		return 0
	}
	for i := 1; i < len(names); i++ {
		if !follows(names[i-1], names[i]) {
			return 0
		}
	}
	// Squares such as a1 a2 a3 are moves, if bad ones, unless no board starts with that letter.
	if names[0].kind == square && (names[0].a > 0 || !bytes.ContainsAny(names[0].text[:1], "VXCc")) {
		return 0
	}
	return len(names)
}

// isStepHeading recognises "step,row,col", "| Move | x | y |" and their like.
func (line tokens) isStepHeading() bool {
	if len(line)-line.count(bar, comma, semicolon) != 3 {
		return false
	}
	names := slices.DeleteFunc(slices.Clone(line), func(t token) bool { return t.kind == bar || t.kind == comma || t.kind == semicolon })
	isAxis := func(t token) bool { return t.isOneOf("row", "col", "column", "r", "c", "x", "y", "rank", "file") }
	return names[0].isOneOf("step", "move", "index", "no", "no.", "n", "#") && isAxis(names[1]) && isAxis(names[2])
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
		underMarkdownHeader := barred && rowsSoFar <= 1 && t.isOneOf("-")
		if touchesNeighbour || t.kind == mark && (len(t.text) > 2 || t.isOneOf("--") || bytes.ContainsAny(t.text, "=+~") || underMarkdownHeader) {
			return false
		}
	}
	return line.count(mark) >= 3
}
