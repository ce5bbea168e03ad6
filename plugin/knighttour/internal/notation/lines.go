package notation

import (
	"bytes"
	"slices"
)

// readLine reads the next line if it is part of the tour, and otherwise notes what it shows.
func (r *reader) readLine() {
	line := r.nextPiece()
	line = line[min(r.margins.left, line.marginWidth(slices.All)):].withoutIndex()
	if i := line.index(control); i < len(line) {
		r.fail(misplaced(line[i]))
	}
	columns := line.headingColumns()
	switch {
	case len(line) == 0 && !r.more:
		r.paragraphs = append(r.paragraphs[max(0, len(r.paragraphs)-63):], r.moves())
	case columns > 0:
		r.headed = max(r.headed, columns)
	case len(r.brackets) > 0 && line.count(comma) == len(line):
		r.readData(line)
	case line.isEmptyRow():
		r.noteEmptyRow(line[0])
	case line.isStepHeading():
		r.ended, r.numbersPairs = r.ended || r.hasBegun(), true
	case r.hasWords(line):
		if start := r.tourStart(line); start >= 0 {
			r.trackBrackets(line[:start])
			r.readData(line[start:])
		} else {
			r.passProse(line)
		}
	case line.count(^(separator | colon | mark | ornament)) > 0, r.isRowOfMarks(line):
		r.readData(line)
	default: // a rule
		if r.empty.mayBeHeader {
			r.empty = emptyRows{}
		}
		r.ruleAbove = singleRule
		if slices.ContainsFunc(line, func(t token) bool { return t.is(mark) && bytes.ContainsAny(t.text, "=═") }) {
			r.ruleAbove = doubleRule
		}
	}
	r.skipRestOfLine()
}

// nextPiece returns the next tokens, short of the right margin and of a comment such as "// row 3".
func (r *reader) nextPiece() tokens {
	r.line, r.more = r.lexLine(r.line[:0])
	line := r.line
	if r.more {
		return line
	}
	line = line[:len(line)-min(r.margins.right, line.marginWidth(slices.Backward))]
	for i, t := range slices.Backward(line) {
		if t.is(mark|ornament) && t.isOneOf("//", "#") && r.isComment(line[:i], line[i+1:]) {
			r.doubt = t.position
			return line[:i]
		} else if len(line)-i > maxToken {
			break
		}
	}
	return line
}

func (r *reader) isComment(before, after tokens) bool {
	if after.count(word) == 0 {
		return before.count(closing) > 0 && len(after) == 1 && after[0].is(number)
	}
	return after.count(cell) < 3 && after.count(square|field) == 0 && (before.count(cell|closing) > 0 || r.isInside('[') && after.depth() == 0)
}

// skipRestOfLine passes what is left of a long line that was taken for no part of the tour.
func (r *reader) skipRestOfLine() {
	for r.more && r.fault == nil {
		if line := r.nextPiece(); line.count(cell|field|control) > 0 {
			r.fail(misplaced(line[line.index(cell|field|control)]))
		}
	}
}

// withoutIndex makes a label of the "[3]" before a line's cells.
func (line tokens) withoutIndex() tokens {
	i := line.index(^(mark | ornament))
	if rest := line[i:]; len(rest) > 3 && rest[0].isOneOf("[") && rest[1].is(number) && rest[2].is(closing) && rest[3].is(cell|colon) {
		rest[2] = token{position: rest[0].position, kind: ordinal, a: rest[1].a, text: rest[0].text}
		return rest[2:]
	}
	return line
}

// headingColumns recognises "a b c", R's "[,1] [,2] [,3]" and "V1,V2,V3", each
// perhaps after a word in the corner, and a count after such a word. A bare
// count could be a row of a wrong grid, so labels.go decides about that.
func (line tokens) headingColumns() int {
	if line.count(^punctuation) < 3 || line.count(word|square|columnLabel) == 0 {
		return 0
	}
	names := line.without(punctuation)
	cornered := names[0].is(word) && !follows(names[0], names[1])
	if cornered {
		names = names[1:]
	}
	switch first := names[0]; {
	case len(names) < 3, first.is(number) && (!cornered || first.a > 1 || line.count(colon) > 0):
		return 0
	case first.is(square) && (first.a > 0 || !bytes.ContainsAny(first.text[:1], "VXCc")): // a1 a2 a3 are moves, if bad ones
		return 0
	}
	for i := 1; i < len(names); i++ {
		if !follows(names[i-1], names[i]) {
			return 0
		}
	}
	return len(names)
}

func follows(a, b token) bool {
	if a.is(word|typeName) && b.is(word|typeName) {
		this, isColumn := squareAt([]byte(string(a.text) + "1"))
		next, isNextColumn := squareAt([]byte(string(b.text) + "1"))
		return isColumn == len(a.text)+1 && isNextColumn == len(b.text)+1 && next.Col == this.Col+1
	}
	return a.kind == b.kind && a.is(cell|columnLabel) && b.a == a.a+1 && b.b == a.b
}

// isStepHeading recognises "step,row,col", "| # | x | y |" and their like.
func (line tokens) isStepHeading() bool {
	if line.count(^punctuation) != line.count(word|typeName) {
		return false
	}
	names := slices.DeleteFunc(slices.Clone(line), func(t token) bool { return t.is(punctuation) && !t.isOneOf("#") })
	isAxis := func(t token) bool { return t.isOneOf("row", "col", "column", "r", "c", "x", "y", "rank", "file") }
	names = slices.DeleteFunc(names, func(t token) bool { return t.isOneOf("#") && line.count(word|typeName) > 2 })
	return len(names) == 3 && names[0].isOneOf("step", "move", "index", "no", "n", "#") && isAxis(names[1]) && isAxis(names[2])
}

// isRowOfMarks tells "- - - -", where no square was visited, from a piece of a frame.
func (r *reader) isRowOfMarks(line tokens) bool {
	barred := line.count(bar) > 0
	for i, t := range line {
		touchesBar := i > 0 && !t.spaced && barred
		underMarkdownHeader := barred && len(r.rows) <= 1 && t.isOneOf("-")
		isStroke := len(t.text) > 2 || t.isOneOf("--") || bytes.ContainsAny(t.text, "=+~") || underMarkdownHeader
		if touchesBar || t.is(mark) && isStroke {
			return false
		}
	}
	return line.count(mark) >= 3
}
