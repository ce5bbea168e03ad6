package notation

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

// hasWords counts "x = 3" as words, unless it may lie in an object, and so too "#1", "100%" and "8/8" alone on a line.
func (r *reader) hasWords(line tokens) bool {
	if line.count(opening) == 0 && !r.isInObject() {
		for i := range line {
			if line[i].is(field) {
				line[i].kind = word
			}
		}
	}
	isFraction := len(line) == 3 && line[1].is(misfit) && line[1].isOneOf("/") && line.count(number) == 2
	isNumbered := line.count(ornament) > 0 && line.count(^(ornament|mark)) == 1 && line.count(number) == 1
	return line.count(word|typeName) > 0 || (isFraction || isNumbered) && len(r.brackets) == 0
}

// tourStart returns where the tour's part of a line with words begins,
// or -1 if the whole line is a title or a remark.
func (r *reader) tourStart(line tokens) int {
	lead := line.index(^punctuation)
	if r.isListItem(line[lead:]) {
		return lead + 1
	}
	if r.isInside('[') || r.isLastMove(line) {
		return 0
	}
	if r.isMistypedRow(line, line[lead]) {
		if line[lead].is(typeName) { // it may be a call, as in solve(5, 0, 0)
			r.doubt = line[lead].position
		}
		return 0
	}
	for start := 0; start <= len(line); {
		end := start + line[start:].index(word)
		afterColon := start + line[start:end].index(colon) + 1
		if (start > 0 || line[0].is(typeName)) && afterColon <= end && !line[start:afterColon].beginsTour(false) {
			start = afterColon
		}
		switch isLast := end == len(line); {
		case line[start:end].beginsTour(isLast):
			if start > 0 && line[start-1].is(word) && line[:start].depth() > 0 {
				return 0 // the word is no title, but lies inside the tour's brackets
			}
			return start
		case isLast && r.isFirstRow(line[:start], line[start:]):
			r.doubt = line[start].position
			return start
		}
		start = end + 1
	}
	isEnclosed := line[:lead].count(bar|opening) > 0
	if cells := line.count(cell); isEnclosed && cells >= 3 && cells > line.count(word|typeName) || isEnclosed && line.count(field) > 0 {
		return 0
	}
	return -1
}

// isListItem recognises "Move 3: a1", "Step 3 (0,0)" and "Row 3: 0 11 16".
func (r *reader) isListItem(line tokens) bool {
	if len(line) < 3 || !line[0].isOneOf("step", "move", "row") || line.count(word) > 1 && r.labels.count == 0 {
		return false
	}
	rest := line[1+line[1:].index(^(punctuation|misfit)):]
	return len(rest) > 1 && (rest[0].is(ordinal) && rest.count(cell) > 0 || rest[0].is(number) && rest[1:].count(square|opening|arrow) > 0)
}

// isLastMove recognises "d3 done" and "(2, 3) <- end" below a list of their kind.
func (r *reader) isLastMove(line tokens) bool {
	head := line[:line.index(word)]
	isMove := len(r.squares) > 0 && head.count(square) > 0 || len(r.pairs) > 1 && head.count(number) == 2 && !head.isOneNumber()
	return isMove && line.count(word) == 1 && line.count(cell) == head.count(cell)
}

// isOneNumber recognises "1,234,567" and "8/8".
func (stretch tokens) isOneNumber() bool { return stretch.isGrouped() || stretch.count(misfit) > 0 }

func (stretch tokens) isGrouped() bool {
	numbers := stretch.without(^number)
	isNoGroup := func(t token) bool { return len(t.text) != 3 }
	return len(numbers) > 1 && stretch.count(comma) > 0 && stretch.count(square) == 0 && !slices.ContainsFunc(numbers[1:], isNoGroup)
}

// isMistypedRow reports whether a line is too like a part of the tour to be passed over.
func (r *reader) isMistypedRow(line tokens, lead token) bool {
	cells, words := line.count(cell), line.count(word)
	leading := line[:line.index(word|typeName)].count(cell)
	fillers := 0
	for _, t := range line {
		first, _ := utf8.DecodeRune(t.text)
		if t.isSingleLetter() || t.is(word) && (unicode.IsNumber(first) || t.isOneOf("nan", "null", "none", "nil", "na")) {
			fillers++
		}
	}
	onlyFillers := fillers == words && cells+words >= 3 && line.count(colon) == 0
	switch {
	case lead.is(cell|ordinal) && (words == fillers || !line.isGrouped()):
		if leading >= 3 || line.count(square) >= 3 || cells >= 3 && words <= 1 || onlyFillers {
			return true
		}
	case lead.is(typeName): // Vector(0, 11, 16), Point(x=0, y=2)
		return words == 0 && cells >= 3 || words < 2 && line.count(field) > 0
	case line.count(opening) == 0 && (onlyFillers || lead.isSingleLetter() && words == 1 && cells >= 3):
		return true
	}
	return r.isAsWideAsGrid(line)
}

// isAsWideAsGrid recognises "#N/A,11,16,5,20" and "about 0,11,16,5,20" by the row beside them.
func (r *reader) isAsWideAsGrid(line tokens) bool {
	numbers := line.count(number)
	isOneWord := line.count(word) == 1 || line.count(word) == 2 && line.count(ornament) > 1
	if numbers < 3 || !isOneWord || line.count(colon|square|opening|dimensions) > 0 {
		return false
	}
	width := r.peekLine().count(number)
	if len(r.rows) > 0 {
		width = len(r.rows[0].cells)
	}
	return width == numbers+1 || width == numbers && width > 3
}

// isFirstRow reports whether what follows a title's colon is shaped like the
// next line, as after a program's prompt. A lone move counts only after a word
// that announces the tour, since "Start: a1" and "End: c3" are titles.
func (r *reader) isFirstRow(title, tail tokens) bool {
	if len(title) < 2 || !title[len(title)-1].is(colon) || r.hasBegun() || tail.isOneNumber() {
		return false
	}
	next := r.peekLine()
	if next.count(word) > 0 || tail.count(number) != next.count(number) || tail.count(square) != next.count(square) {
		return false
	}
	title = title.without(punctuation)
	return tail.count(number) >= 3 || tail.count(cell) > 0 && title[len(title)-1].isOneOf("path", "tour", "moves", "route", "solution")
}

// beginsTour reports whether a stretch without words holds more than a title
// would: three squares, six numbers, nested brackets, or a bracket left open.
func (stretch tokens) beginsTour(endsLine bool) bool {
	if stretch.count(square) >= 3 || stretch.count(number|field) >= 6 {
		return true
	}
	depth, onlyParentheses := 0, true
	for i, t := range stretch {
		depth += stretch[i : i+1].depth()
		onlyParentheses = onlyParentheses && (!t.is(opening) || t.text[0] == '(')
		if t.is(number) && depth >= 2 {
			return true
		}
	}
	return endsLine && depth > 0 && (!onlyParentheses || stretch.count(cell) >= 3)
}
