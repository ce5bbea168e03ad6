package notation

import (
	"bytes"

	"github.com/arbiter/arbiter/plugin/knighttour/internal/tour"
)

// readSmall is a short cut for what most requests are: a small grid and nothing
// else, as lines of numbers or as JSON on one line. It returns what read would,
// or nil if the text is anything else.
func (r *reader) readSmall() *tour.Tour {
	if r.rest != nil || r.err != nil || r.options.Kind == Moves || r.options.SkipWords > 0 {
		return nil
	}
	text, isJSON := bytes.CutPrefix(bytes.Trim(r.buf, " \n"), []byte("[["))
	rows, cells := r.smallRows[:0], r.room[:0]
	for i := 0; i < len(text); {
		value, n := digits(text[i:])
		if n == 0 || n > 9 || len(cells) == cap(cells) {
			return nil
		}
		cells = append(cells, value)
		size, endsRow := smallGap(text[i+n:], isJSON)
		if size < 0 {
			return nil
		}
		i += n + size
		if endsRow {
			if len(rows) > 0 && len(cells) != len(rows[0]) {
				return nil
			}
			rows, cells = append(rows, cells), cells[len(cells):]
		}
	}
	r.smallRows = rows
	// Narrower rows may be a size or coordinates.
	if len(cells) > 0 || len(rows) < 3 || len(rows[0]) < 3 || secondGrid(rows) > 0 {
		return nil
	}
	if isJSON {
		r.deepest = 2
	}
	return &tour.Tour{Form: tour.Grid, Size: tour.Size{Rows: len(rows), Cols: len(rows[0])}, Coordinates: r.options.Naming, Cells: rows}
}

// smallGap measures what stands between a number and the next one or the end. The size is -1 if it is anything unusual.
func smallGap(text []byte, isJSON bool) (size int, endsRow bool) {
	if !isJSON {
		for ; size < len(text) && (text[size] == ' ' || text[size] == '\n'); size++ {
			endsRow = endsRow || text[size] == '\n'
		}
		return size, endsRow || size == len(text)
	}
	if string(text) == "]]" {
		return len(text), true
	}
	for _, gap := range [...]string{", ", ",", "],[", "], ["} {
		if len(text) > len(gap) && string(text[:len(gap)]) == gap {
			return len(gap), gap[0] == ']'
		}
	}
	return -1, false
}
