package notation

import "slices"

// joinCells makes one row of a line like "[ 1][12][17]".
func joinCells(rows []row) []row {
	if rows[0].line == rows[len(rows)-1].line || slices.ContainsFunc(rows, func(w row) bool { return len(w.cells) > 1 || !w.bracketed }) {
		return rows
	}
	joined := rows[:1]
	for _, w := range rows[1:] {
		if last := &joined[len(joined)-1]; w.line == last.line {
			last.cells = append(last.cells, w.cells[0])
		} else {
			joined = append(joined, w)
		}
	}
	return joined
}

// withoutLabels removes the rows and columns that only number the others.
// A line of cells is labels if it counts, and a heading or the frame shows it.
// No tour has a row or column that counts, so this never spoils a right one.
// headed is the number of columns that a heading in letters names, or 0.
func withoutLabels(rows []row, headed int) []row {
	body, columns := withoutHeadings(rows)
	columns = max(columns, headed)
	width := len(body[0].cells)
	if len(body) < 2 || width < 2 || slices.ContainsFunc(body, func(w row) bool { return len(w.cells) != width }) {
		return rows
	}
	left := counts(len(body), func(i int) int32 { return body[i].cells[0] })
	right := counts(len(body), func(i int) int32 { return body[i].cells[width-1] })
	if spare := width - columns; columns == 0 || spare < 0 || spare > 2 {
		left = left && !slices.ContainsFunc(body, func(w row) bool { return !w.leftLabel })
		right = right && !slices.ContainsFunc(body, func(w row) bool { return !w.rightLabel })
	} else {
		left = left && spare > 0
		right = right && (spare == 2 || spare == 1 && !left)
	}
	from, to := 0, width
	if left {
		from++
	}
	if right {
		to--
	}
	if from == to || len(body) < len(rows) && to-from != columns {
		return rows // what looked like a heading names no columns
	}
	for i := range body {
		body[i].cells = body[i].cells[from:to]
	}
	return body
}

// withoutHeadings removes a heading in numbers from the top and the bottom,
// and returns how many columns it names.
func withoutHeadings(rows []row) (body []row, columns int) {
	body = rows
	top := body[0]
	if !isStep(top.cells[0]) { // a mark in the corner
		top.cells = top.cells[1:]
	}
	if len(body) > 3 && isHeading(top, body[1], body[1].ruleAbove > body[2].ruleAbove) {
		body, columns = body[1:], len(top.cells)
	}
	if n := len(body); n > 3 && isHeading(body[n-1], body[n-2], body[n-1].ruleAbove > body[n-2].ruleAbove && body[0].ruleAbove != noRule) {
		if columns == 0 || columns == len(body[n-1].cells) {
			body, columns = body[:n-1], len(body[n-1].cells)
		}
	}
	return body, columns
}

func isHeading(w, neighbour row, ruledOff bool) bool {
	spare := len(neighbour.cells) - len(w.cells)
	setApart := ruledOff || neighbour.barred && !w.barred || neighbour.labelled && !w.labelled
	return !w.bracketed && (spare == 1 || spare == 2 || spare == 0 && setApart) &&
		len(w.cells) >= 3 && counts(len(w.cells), func(i int) int32 { return w.cells[i] })
}

// counts reports whether n values count up from 0 or 1, or down to it.
func counts(n int, value func(int) int32) bool {
	first, last := value(0), value(n-1)
	step := int32(1)
	if last < first {
		step = -1
	}
	for i := range n {
		if value(i) != first+step*int32(i) {
			return false
		}
	}
	return min(first, last) == 0 || min(first, last) == 1
}
