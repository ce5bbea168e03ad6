// Package plain is the reader's one short cut. It reads a grid of nothing but unsigned
// numbers: a row a line, split by spaces or by one separator and perhaps framed in ASCII,
// or rows in nested brackets. It words no refusal, and leaves any other text to package notation.
//
// The first bytes settle the style. The text is then cut at each row's end, and a row's
// numbers are parsed eight bytes at a time. A large text is read in two halves at once.
package plain

import (
	"bytes"
	"slices"

	"github.com/arbiter/arbiter/plugin/internal/tour"
	"github.com/arbiter/arbiter/shared/checker"
)

// Large is the size in bytes from which a text is streamed. No row may be longer than half of it.
const Large = 1 << 19

// A Sink takes a row, which it must not keep, and reports whether it wants more.
type Sink func(row []int32) bool

// A Buffer is memory that is used again for grid after grid.
type Buffer struct {
	text  []byte
	cells []int32
	rows  [][]int32
}

// Read returns the rows of a small text, valid until the next call, or nil if it is no plain grid.
func (b *Buffer) Read(data checker.Data) [][]int32 {
	text, err := data.Bytes()
	if err != nil {
		return nil
	}
	b.text = append(append(b.text[:0], text...), padding...)
	b.cells, b.rows = slices.Grow(b.cells[:0], len(text)/2+1), b.rows[:0]
	p := newParser(text)
	p.cells = b.cells[:cap(b.cells)]
	used, ok := p.parse(b.text, true, func(row []int32) bool {
		b.rows, p.cells = append(b.rows, row), p.cells[len(row):]
		return true
	})
	if !ok || !p.isWhole(b.text[used:]) {
		return nil
	}
	return b.rows
}

// Stream passes the rows of a large text, from the offset start, to two sinks at once.
func Stream(data checker.Data, start int64, upper, lower Sink) (size tour.Size, ok bool) {
	text := make([]byte, Large/2)
	n, _ := data.ReadAt(text, start) // a failure comes again in stream
	top := newParser(text[:n])
	middle := (start + data.Size()) / 2
	n, _ = data.ReadAt(text, middle)
	cut := bytes.IndexByte(text[:n], top.rowEnd)
	if cut < 0 {
		return size, false
	}
	middle += int64(cut) + 1
	bottom := top
	bottom.opened = top.isNested()
	bottomOK := make(chan bool)
	go func() { bottomOK <- bottom.stream(data, middle, data.Size(), lower) }()
	ok = top.stream(data, start, middle, upper)
	ok = <-bottomOK && ok && !top.closed && top.width == bottom.width
	size = tour.Size{Rows: top.rows + bottom.rows, Cols: top.width}
	return size, ok && size.Rows <= tour.MaxSide
}

// stream parses data[from:to], which ends with a row or with the text.
func (p *parser) stream(data checker.Data, from, to int64, sink Sink) bool {
	buffer := make([]byte, Large/2+len(padding))
	p.cells = make([]int32, tour.MaxSide)
	for from < to {
		size := min(Large/2, to-from)
		if n, _ := data.ReadAt(buffer[:size], from); int64(n) < size {
			return false
		}
		copy(buffer[size:], padding)
		text, isLast := buffer[:int(size)+len(padding)], from+size == data.Size()
		used, ok := p.parse(text, isLast, sink)
		if isLast || !ok || used == 0 {
			return isLast && ok && p.isWhole(text[used:])
		}
		from += int64(used)
	}
	return to < data.Size()
}
