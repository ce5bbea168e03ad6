package notation

// emptyLines are lines of empty cells, such as ",,," or "|  |  |  |". Each may
// be a row that was not visited, or only padding.
type emptyLines struct {
	count, first int  // first is a line's number
	mayBeHeader  bool // nothing stands above them, as with the empty header that Markdown needs
}

// isEmptyRow is false of the two bars at the sides of a frame.
func (line tokens) isEmptyRow() bool {
	bars := line.count(bar)
	return bars == len(line) && bars > 3 || line.count(comma, semicolon) == len(line) && len(line) > 1
}

func (r *reader) noteEmptyLine(isFramed bool) {
	if r.empty.count == 0 {
		r.empty = emptyLines{first: r.line, mayBeHeader: len(r.rows) == 0 && !r.ruleAbove}
	}
	if !r.ended {
		r.empty.count++
	}
	r.ruleAbove = r.ruleAbove || isFramed
}

// checkEmptyLines takes them for padding if as many lie between any two rows.
// A spreadsheet saves any number around a grid, but a frame shows only its own.
func checkEmptyLines(rows []row, below emptyLines) error {
	if len(rows) < 2 {
		return nil
	}
	padding := rows[1].emptyAbove.count
	var all []emptyLines
	for _, w := range rows[1:] {
		if w.emptyAbove.count > 0 {
			all = append(all, w.emptyAbove)
		}
		padding = min(padding, w.emptyAbove.count)
	}
	if rows[0].barred {
		all = append(all, rows[0].emptyAbove, below)
	}
	for _, lines := range all {
		if lines.count > padding {
			return unreadable("line %d: a row of empty cells; remove it if it is no part of the board", lines.first)
		}
	}
	return nil
}
