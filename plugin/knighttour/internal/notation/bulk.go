package notation

import (
	"bytes"
	"encoding/binary"

	"github.com/arbiter/arbiter/plugin/knighttour/internal/tour"
)

// bulkWidth is the width from which a grid is worth reading on two cores.
const bulkWidth = 256

// readBulk takes the lines ahead that are plain rows as wide as the last one,
// half of them in another goroutine. It adds what readLine would, and leaves
// the first line that is anything else to it.
func (r *reader) readBulk() {
	if len(r.rows) == 0 || len(r.brackets) > 0 || r.ended || r.ruleAbove || r.splitFromBar || r.run.labelled {
		return
	}
	last := r.rows[len(r.rows)-1]
	// Only straight after a plain row, or a text of other lines would be searched again and again.
	if len(last.cells) < bulkWidth || last.line != r.line-1 || !last.plain {
		return
	}
	for len(r.rows) <= tour.MaxSide {
		text := r.ahead(bufferSize / 2)
		middle := bytes.LastIndexByte(text[:len(text)/2], '\n') + 1
		later := make(chan plainRows, 1)
		go func() { later <- parsePlainRows(text[middle:], len(text)-middle, len(last.cells)) }()
		first, second := parsePlainRows(text, middle, len(last.cells)), <-later
		r.addPlainRows(first)
		if first.size < middle || len(second.rows) == 0 {
			return
		}
		r.addPlainRows(second)
	}
}

// plainRows are rows and the bytes that they took.
type plainRows struct {
	rows [][]int32
	size int
}

func (r *reader) addPlainRows(p plainRows) {
	for _, cells := range p.rows {
		r.rows = append(r.rows, row{cells: cells, line: r.line})
		r.line++
	}
	r.pos += p.size
}

// parsePlainRows parses the lines that begin in text[:end].
func parsePlainRows(text []byte, end, width int) (p plainRows) {
	for p.size < end {
		length := bytes.IndexByte(text[p.size:], '\n') + 1
		if length < 2*width || p.size+length+lookAhead > len(text) {
			break
		}
		cells := make([]int32, width)
		if rest := text[p.size+parsePlainRow(text[p.size:p.size+length+lookAhead], cells):]; cells[width-1] < 0 || !isLastOnLine(rest) {
			break
		}
		if line := text[p.size : p.size+length-2]; bytes.IndexByte(line, '\r') >= 0 { // it is two lines
			break
		}
		p.rows, p.size = append(p.rows, cells), p.size+length
	}
	return p
}

// parsePlainRow fills cells from the start of a line, and returns how far it got.
// If it cannot fill them all, the last is negative.
func parsePlainRow(text []byte, cells []int32) (i int) {
	for c := range cells {
		for i+lookAhead < len(text) && (text[i] == ' ' || text[i] == '\t') {
			i++
		}
		window := (*[lookAhead]byte)(text[i:])
		value, n := eightDigits(binary.LittleEndian.Uint64(window[:]))
		// Neighbours are mostly equally long. With a branch for each common length,
		// the processor goes on to the next number before it has measured this one.
		switch {
		case n == 7:
			i += 7
		case n == 8 && !isDigit(window[8]):
			i += 8
		case n == 8 && !isDigit(window[9]):
			value, i = value*10+int32(window[8]-'0'), i+9
		case n > 0 && n < 7:
			i += n
		default:
			cells[len(cells)-1] = -1
			return i
		}
		cells[c] = value
	}
	return i
}
