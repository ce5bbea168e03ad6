package notation

// emptyRows are lines of empty cells, such as ",,," or "|  |  |  |". Each may
// be a row that was not visited, or only padding.
type emptyRows struct {
	first       position
	count       int
	mayBeHeader bool // nothing stands above them, as with the empty header that Markdown needs
}

// isEmptyRow is false of the two bars at the sides of a frame.
func (line tokens) isEmptyRow() bool {
	return len(line) > 3 && line.count(bar) == len(line) || len(line) > 1 && line.count(comma|semicolon) == len(line)
}

func (r *reader) noteEmptyRow(first token) {
	if r.empty.count == 0 {
		r.empty = emptyRows{first: first.position, mayBeHeader: len(r.rows) == 0 && r.ruleAbove == noRule}
	}
	if !r.ended {
		r.empty.count++
	}
	if first.is(bar) {
		r.ruleAbove = max(r.ruleAbove, singleRule)
	}
}

// checkEmptyRows takes them for padding if as many lie between any two rows.
// A spreadsheet saves any number around a grid, but a frame shows only its own.
func checkEmptyRows(rows []row, below emptyRows) error {
	padding := rows[len(rows)-1].emptyAbove.count
	var all []emptyRows
	for _, w := range rows[1:] {
		all = append(all, w.emptyAbove)
		padding = min(padding, w.emptyAbove.count)
	}
	if rows[0].barred && len(rows) > 1 {
		all = append(all, rows[0].emptyAbove, below)
	}
	for _, lines := range all {
		if lines.count > padding {
			return lines.first.refuse("a row of empty cells; remove it if it is no part of the board")
		}
	}
	return nil
}
