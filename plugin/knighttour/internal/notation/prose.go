package notation

import "slices"

// classifyWorded decides about a line that has words. It is prose unless it is
// a part of the tour, perhaps with a mistyped cell, or a tour begins in it.
// rest stands at the next line.
func (r *reader) classifyWorded(line tokens, rest lexer) lineClass {
	first := slices.IndexFunc(line, func(t token) bool { return t.kind != bar && t.kind != opening })
	if r.isListItem(line[first:]) {
		return lineClass{kind: dataLine, skip: first + 1}
	}
	if r.isPartOfTour(line, first) || r.isRowWithOneWord(line, rest) {
		return lineClass{kind: dataLine}
	}
	start := 0
	for i := 0; i <= len(line); i++ {
		if i < len(line) && line[i].kind != word && line[i].kind != colon {
			continue
		}
		if line[start:i].beginsTour(i == len(line)) || i == len(line) && r.isFirstRow(line, start, rest) {
			if start > 0 && line[start-1].kind == word && line[:start].depth() > 0 {
				start = 0 // the word is no title, but lies inside the tour's brackets
			}
			return lineClass{kind: dataLine, skip: start}
		}
		start = i + 1
	}
	if cells := line.count(number, square); first > 0 && cells >= 3 && cells > line.count(word, typeName) {
		return lineClass{kind: dataLine}
	}
	return lineClass{kind: proseLine}
}

// isListItem recognises "Move 3: a1", "Step 3 (0,0)" and "Row 3: 0 11 16".
func (r *reader) isListItem(line tokens) bool {
	if len(line) < 3 || !line[0].isOneOf("step", "move", "row") || line.count(word) > 1 && r.ordinalCount == 0 {
		return false
	}
	return line[1].kind == ordinal && line.count(number, square) > 0 || line[1].kind == number && line[2:3].count(square, opening, arrow) > 0
}

func (r *reader) isPartOfTour(line tokens, first int) bool {
	cells, words := line.count(number, square), line.count(word)
	leading := line[:slices.IndexFunc(line, func(t token) bool { return t.kind == word || t.kind == typeName })].count(number, square)
	fillers := 0
	for _, t := range line {
		if t.isSingleLetter() || t.kind == word && (isDigit(t.text[0]) || t.isOneOf("nan", "null", "none", "nil", "na")) {
			fillers++
		}
	}
	switch lead := line[first]; {
	case r.isInside('['):
		return true
	case lead.kind == number || lead.kind == square || lead.kind == ordinal:
		endsList := len(r.squares) > 0 && leading == cells && words == 1
		return leading >= 3 || line.count(square) >= 3 || cells >= 3 && words <= 1 || endsList || fillers == words && cells+words >= 3 && line.count(colon) == 0
	case lead.kind == typeName: // Vector(0, 11, 16)
		return words == 0 && cells >= 3
	case lead.isSingleLetter() && words == 1: // a row's label
		return cells >= 3 && line.count(opening) == 0
	}
	return fillers == words && cells+words >= 3 && line.count(colon, opening) == 0
}

// isRowWithOneWord recognises "#DIV/0!,11,16,5,20" and "about 0,11,16,5,20" by
// their being as wide as the row beside them.
func (r *reader) isRowWithOneWord(line tokens, rest lexer) bool {
	numbers := line.count(number)
	if numbers < 3 || line.count(word) != 1 || line.count(colon, square, opening, dimensions) > 0 {
		return false
	}
	var width int
	if len(r.rows) > 0 {
		width = len(r.rows[0].cells)
	} else {
		width = r.lexLine(&rest, nil).count(number)
	}
	return width == numbers+1 || width == numbers && width > 3
}

// isFirstRow reports whether what follows a title's colon is shaped like the
// next line, as after a program's prompt. A lone move counts only after a word
// that announces the tour, since "Start: a1" and "End: c3" are titles.
func (r *reader) isFirstRow(line tokens, start int, rest lexer) bool {
	if start < 2 || line[start-1].kind != colon || r.hasBegun() {
		return false
	}
	tail, next := line[start:], r.lexLine(&rest, nil)
	if next.count(word) > 0 || tail.count(number) != next.count(number) || tail.count(square) != next.count(square) {
		return false
	}
	return tail.count(number) >= 3 || tail.count(number, square) > 0 && line[start-2].isOneOf("path", "tour", "moves", "route", "solution")
}

func (line tokens) depth() int { return line.count(opening) - line.count(closing) }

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
