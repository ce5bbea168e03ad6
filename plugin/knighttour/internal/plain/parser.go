package plain

import (
	"bytes"
	"encoding/binary"
	"math/bits"

	"github.com/arbiter/arbiter/plugin/knighttour/internal/tour"
)

// padding follows a text. It ends the last line, and lets a number be loaded as eight bytes.
const padding = "\n               "

// A parser knows a grid's style, and how far the grid has been read.
type parser struct {
	opener    byte // of a row: a bracket, a bar, or 0
	separator byte // between cells, or 0 if there are only spaces
	rowEnd    byte // a bracket or a line feed

	opened, closed bool // the outer bracket
	rows, width    int
	cells          []int32 // room for a row
}

// newParser takes the style from the first character, and from what follows the first number.
func newParser(text []byte) parser {
	p := parser{rowEnd: '\n'}
	switch text = bytes.TrimLeft(text, " \t\r\n"); first(text) {
	case '[', '{':
		p.opener, p.rowEnd = text[0], text[0]+2
	case '|', '+':
		p.opener = '|'
	}
	for !isDigit(first(text)) && len(text) > 0 {
		text = text[1:]
	}
	for isDigit(first(text)) {
		text = text[1:]
	}
	if next := first(p.skipSpace(text)); next == ',' || next == ';' || next == '|' {
		p.separator = next
	}
	return p
}

func (p *parser) isNested() bool { return p.rowEnd != '\n' }

// isWhole reports whether a grid has been read, and rest is blank. Fewer rows or columns may be a size or coordinates.
func (p *parser) isWhole(rest []byte) bool {
	return p.closed == p.isNested() && p.rows >= 3 && p.width <= tour.MaxSide && len(bytes.TrimLeft(rest, " \t\r\n")) == 0
}

// parse passes on the rows that end in a padded text, and returns how many bytes they took.
func (p *parser) parse(text []byte, isLast bool, sink Sink) (used int, ok bool) {
	limit := len(text) - len(padding)
	if isLast {
		limit++
	}
	for !p.closed {
		size := bytes.IndexByte(text[used:limit], p.rowEnd)
		if size < 0 {
			break
		}
		line := text[used : used+size]
		used += size + 1
		if line, ok = p.cellsOf(line); !ok {
			return used, false
		} else if len(line) == 0 {
			continue
		}
		width := p.parseCells(line)
		if p.rows == 0 {
			p.width = width
		}
		p.rows++
		mayBeHeading := p.opener == '|' && width > 1 && max(p.cells[1]-p.cells[0], p.cells[0]-p.cells[1]) == 1
		if width < 3 || width != p.width || p.rows > tour.MaxSide || mayBeHeading || !sink(p.cells[:width:width]) {
			return used, false
		}
	}
	return used, true
}

// cellsOf strips what stands around a row. Nothing is left of a rule, an empty line or the last bracket.
func (p *parser) cellsOf(line []byte) (_ []byte, ok bool) {
	line = p.skipSpace(bytes.TrimSuffix(line, []byte("\r")))
	isFramed := p.opener == '|'
	switch {
	case p.isNested() && (!p.opened && first(line) == p.opener || p.opened && first(line) == ','):
		line, p.opened = p.skipSpace(line[1:]), true
	case isFramed && first(line) == '+':
		return nil, len(bytes.Trim(line, "+-")) == 0
	case (isFramed || p.separator == '|') && len(line) > 0 && (p.separator != '|' || isFramed != (line[len(line)-1] == '|') || p.isSpace(line[len(line)-1])):
		return nil, false // a bar on one side only sets labels apart
	}
	if len(line) == 0 || p.opener == 0 {
		p.closed = p.isNested()
		return line, p.opened || !p.isNested()
	}
	cells := p.skipSpace(line[1:])
	return cells, line[0] == p.opener && len(cells) > 0 && p.opened == p.isNested()
}

func (p *parser) skipSpace(text []byte) []byte {
	for len(text) > 0 && p.isSpace(text[0]) {
		text = text[1:]
	}
	return text
}

func (p *parser) isSpace(b byte) bool {
	return b == ' ' || b == '\t' || (b == '\n' || b == '\r') && p.isNested()
}

// parseCells fills p.cells from a line that has padding beyond its length. It returns how many there are, or 0.
func (p *parser) parseCells(line []byte) (count int) {
	cells, padded, usualGap := p.cells, line[:cap(line)], max(p.separator, ' ')
	for i := 0; i < len(line); count++ {
		window := (*[len(padding)]byte)(padded[i:])
		value, n := eightDigits(binary.LittleEndian.Uint64(window[:]))
		if n == 8 && isDigit(window[8]) {
			value, n = value*10+int32(window[8]-'0'), 9
		}
		if n == 0 || count >= len(cells) {
			return 0
		}
		cells[count] = value
		// Neighbours are mostly equally long. With a branch for each common length,
		// the processor goes on to the next number before it has measured this one.
		switch {
		case n == 7 && window[7] == usualGap && isDigit(window[8]):
			i += 8
		case n == 8 && window[8] == usualGap && isDigit(window[9]):
			i += 9
		case window[n&15] == usualGap && isDigit(window[(n+1)&15]):
			i += n + 1
		default:
			rest, ok := p.skipGap(line[i+n:])
			if !ok {
				return 0
			}
			i = len(line) - len(rest)
		}
	}
	return count
}

// skipGap passes what follows a number: the end of the row, or one gap of the grid's style.
func (p *parser) skipGap(text []byte) (rest []byte, ok bool) {
	rest = p.skipSpace(text)
	switch {
	case len(rest) == 0:
		return rest, true
	case p.separator == 0:
		return rest, len(rest) < len(text)
	}
	return p.skipSpace(rest[1:]), rest[0] == p.separator
}

// eightDigits parses the leading digits of eight little-endian bytes at once.
func eightDigits(chunk uint64) (value int32, n int) {
	const ones = 0x0101010101010101
	chunk ^= '0' * ones
	n = bits.TrailingZeros64((chunk+0x76*ones|chunk)&(0x80*ones)) >> 3
	chunk <<= (64 - 8*n) & 63 // the digits move up, and zeros lead them
	chunk = (chunk * (10<<8 + 1) >> 8) & 0x00ff00ff00ff00ff
	chunk = (chunk * (100<<16 + 1) >> 16) & 0x0000ffff0000ffff
	return int32(chunk * (10000<<32 + 1) >> 32), n
}

func first(text []byte) byte {
	if len(text) == 0 {
		return 0
	}
	return text[0]
}

func isDigit(b byte) bool { return b-'0' < 10 }
