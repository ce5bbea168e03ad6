package notation

const maxDepth = 16

func (r *reader) isInside(bracket byte) bool {
	return len(r.brackets) > 0 && r.brackets[len(r.brackets)-1] == bracket
}

func (r *reader) bracket(t token) error {
	if len(r.brackets) == 0 && len(r.run.cells) == 1 && r.run.hasNumbers() && (t.kind == opening || t.text[0] == ')') {
		value := r.run.cells[0] // "3) a1", or "3 (0,0)"
		r.run.reset()
		if err := r.dropOrdinal(value); err != nil || t.kind == closing {
			return err
		}
	}
	if len(r.brackets) > 0 && r.run.emptyCells > 0 {
		return r.refuse("a cell is empty")
	}
	if t.kind == opening && !r.run.hasNumbers() {
		r.run.cells, r.run.gaps, r.run.kinds = r.run.cells[:0], r.run.gaps[:0], 0 // a list's bullet, or a dash between pairs
	}
	if err := r.endRun(true); err != nil {
		return err
	}
	if err := r.trackBracket(t); err != nil {
		return err
	}
	if t.kind == closing {
		held := r.items() - r.itemsAtOpen[len(r.brackets)]
		r.ended = r.ended || held > 1 || held == 1 && len(r.brackets) == 0 && r.deepest > 1
	}
	return nil
}

func (r *reader) trackBracket(t token) error {
	depth := len(r.brackets)
	switch {
	case t.kind == opening && depth == maxDepth:
		return r.refuse("brackets are nested more than %d deep", maxDepth)
	case t.kind == opening:
		r.itemsAtOpen[depth] = r.items()
		r.brackets = append(r.brackets, t.text[0])
		r.deepest = max(r.deepest, depth+1)
	case t.kind == closing && (depth == 0 || closerOf(r.brackets[depth-1]) != t.text[0]):
		return r.refuse("%q closes no bracket of its kind", t.text[0])
	case t.kind == closing:
		r.brackets = r.brackets[:depth-1]
	}
	return nil
}

func closerOf(opener byte) byte {
	if opener == '(' {
		return ')'
	}
	return opener + 2 // in ASCII, for both [ and {
}
