package notation

import (
	"bytes"
	"slices"
)

// mayBeMargin is false of "-", "." and their like, by which people show an unvisited square.
func (t token) mayBeMargin() bool {
	return t.is(anyMark) && len(bytes.Trim(t.text, "-_.?·–—−…")) > 0
}

// trim takes from a line, or from a piece of one, what is no part of the tour: a comment
// after the cells, and then the prefix of a source comment or the two sides of a frame.
func (r *reader) trim(line tokens, isFirstPiece bool) tokens {
	line = line[:r.commentStart(line)]
	if len(line) == 0 || line.isNumbering() || r.options.Hole != "" { // where there are holes, any mark may be one
		return line
	}
	if isFirstPiece {
		r.prefixed = line[0].mayBeMargin() && (r.prefixed || !r.hasBegun())
	}
	isBorder := !slices.ContainsFunc(line, func(t token) bool { return !t.mayBeMargin() })
	if !r.prefixed || isBorder { // a frame's top or bottom stays whole, so that its width shows it to be no row
		return line
	}
	if !r.more && line[len(line)-1].mayBeMargin() {
		line = line[:len(line)-1]
	}
	if isFirstPiece {
		return line[1:]
	}
	return line
}

// commentStart returns where a comment such as "// row 3" or "# 3" begins, or the line's length.
func (r *reader) commentStart(line tokens) int {
	for i, sign := range slices.Backward(line) {
		if sign.is(anyMark) && sign.isOneOf("//", "#") && !r.more {
			before, after := line[:i], line[i+1:]
			isInTour := before.has(cell|closing) || r.isInside('[') && after.depth() == 0
			isWords := after.has(word) && after.count(number) < 3 && !after.has(square|field)
			isIndex := len(after) == 1 && after.has(number) && before.has(closing)
			if isInTour && (isWords || isIndex || len(after) == 0 && sign.isOneOf("//")) {
				return i
			}
			break
		}
	}
	return len(line)
}

// isRowOfMarks tells "- - - -", where no square was visited, from a piece of a frame.
func (r *reader) isRowOfMarks(line tokens) bool {
	barred := line.has(bar)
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

// withoutRules drops the rows of marks, such as "* * *", that are not as wide as the grid.
func withoutRules(rows []row) []row {
	width := len(rows[max(0, slices.IndexFunc(rows, row.hasSteps))].cells)
	return slices.DeleteFunc(rows, func(w row) bool { return len(w.cells) != width && !w.bracketed && !w.hasSteps() })
}

// emptyRows are lines of empty cells, such as ",,," or "|  |  |  |". Each may
// be a row that was not visited, or only padding.
type emptyRows struct {
	first position
	count int
}

// isEmptyRow is false of the two bars at the sides of a frame.
func (line tokens) isEmptyRow() bool {
	return len(line) > 3 && line.hasOnly(bar) || len(line) > 1 && line.hasOnly(comma|semicolon)
}

// checkEmptyRows takes them for padding if as many lie between any two rows.
// A spreadsheet saves any number around a grid, but a frame shows only its own.
func checkEmptyRows(rows []row, below emptyRows) error {
	if len(rows) < 2 {
		return nil
	}
	byCount := func(a, b row) int { return a.emptyAbove.count - b.emptyAbove.count }
	shown := rows[1:]
	if rows[0].barred {
		shown = append(slices.Clip(rows), row{emptyAbove: below})
	}
	if most := slices.MaxFunc(shown, byCount); byCount(most, slices.MinFunc(rows[1:], byCount)) > 0 {
		return most.emptyAbove.first.refuse("a row of empty cells; remove it if it is no part of the board")
	}
	return nil
}
