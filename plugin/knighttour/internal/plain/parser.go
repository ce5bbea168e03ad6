package plain

import (
	"bytes"
	"encoding/binary"

	"github.com/arbiter/arbiter/plugin/internal/tour"
)

// padding follows a text. It ends the last line, and lets a number be loaded as eight bytes.
const padding = "\n               "

// A parser knows a grid's style, and how far the grid has been read.
type parser struct {
	opener    byte   // of a row: a bracket, a bar, or 0
	separator byte   // between cells, or 0 if there are only spaces
	rowEnd    byte   // a bracket or a line feed
	spaces    uint64 // a bit for each byte that counts as one

	opened, closed bool // the outer bracket
	rows, width    int
	cells          []int32 // room for a row
}

// newParser takes the style from the first character, and from what follows the first number.
func newParser(text []byte) parser {
	p := parser{rowEnd: '\n', spaces: 1<<' ' | 1<<'\t'}
	switch text = bytes.TrimSpace(text); first(text) {
	case '[', '{':
		p.opener, p.rowEnd = text[0], text[0]+2
		p.spaces |= 1<<'\n' | 1<<'\r'
	case '|', '+':
		p.opener = '|'
	}
	for !isDigit(first(text)) && len(text) > 0 {
		text = text[1:]
	}
	for isDigit(first(text)) {
		text = text[1:]
	}
	if next := first(p.trim(text)); next == ',' || next == ';' || next == '|' {
		p.separator = next
	}
	return p
}

func (p *parser) isNested() bool { return p.rowEnd != '\n' }

// isWhole reports whether a grid has been read, and rest is blank. Fewer rows or columns may be a size or coordinates.
func (p *parser) isWhole(rest []byte) bool {
	return p.closed == p.isNested() && p.rows >= 3 && p.width <= tour.MaxSide && len(bytes.TrimSpace(rest)) == 0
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
	line = p.trim(line)
	if n := len(line) - 1; n >= 0 && line[n] == '\r' {
		line = line[:n]
	}
	isFramed := p.opener == '|'
	isBarred := len(line) > 0 && (isFramed || p.separator == '|')
	switch {
	case p.isNested() && (!p.opened && first(line) == p.opener || p.opened && first(line) == ','):
		line, p.opened = p.trim(line[1:]), true
	case isFramed && first(line) == '+':
		return nil, len(bytes.Trim(line, "+-")) == 0
	case isBarred && (p.separator != '|' || isFramed != bytes.HasSuffix(bytes.TrimSpace(line), []byte("|"))):
		return nil, false // bars on one side only, or only at the sides, may set labels apart
	}
	if len(line) == 0 || p.opener == 0 {
		p.closed = p.isNested()
		return line, p.opened || !p.isNested()
	}
	cells := p.trim(line[1:])
	return cells, line[0] == p.opener && len(cells) > 0 && p.opened == p.isNested()
}

// skipSpace returns where the spaces from i on end.
func (p *parser) skipSpace(text []byte, i int) int {
	for i < len(text) && text[i] <= ' ' && p.spaces>>(text[i]&63)&1 != 0 {
		i++
	}
	return i
}

func (p *parser) trim(text []byte) []byte { return text[p.skipSpace(text, 0):] }

// parseCells fills p.cells from a line that has padding beyond its length. It returns how many there are, or 0.
func (p *parser) parseCells(line []byte) (count int) {
	cells, usualGap := p.cells, max(p.separator, ' ')
	for i := 0; i < len(line); {
		start, value := i, int32(0)
		for ; i < len(line) && isDigit(line[i]); i++ {
			value = value*10 + int32(line[i]-'0')
		}
		end := i
		if i+1 < len(line) && line[i] == usualGap && isDigit(line[i+1]) {
			i++
		} else if i = p.skipSpace(line, i); i < len(line) && p.separator != 0 {
			if line[i] != p.separator {
				return 0
			}
			i = p.skipSpace(line, i+1)
		}
		if end == start || end-start > 9 || count >= len(cells) {
			return 0
		}
		cells[count] = value
		count++
		if digits := end - start; digits >= 4 && digits <= 8 && i > end && i-end <= 4 {
			n := parseAlike(line[i:], cells[count:], digits, line[end:i])
			count, i = count+n, p.skipSpace(line, i+n*(i-start))
		}
	}
	return count
}

// parseAlike parses numbers for as long as each has that many digits and that gap after it, and counts them.
// Neighbours on a large board are mostly so alike, and then need not be measured.
func parseAlike(text []byte, cells []int32, digits int, gap []byte) int {
	const ones = 0x0101010101010101
	gapMask := uint32(1<<(8*len(gap)) - 1)
	gapBytes := binary.LittleEndian.Uint32(gap[:4]) & gapMask
	stride, scale := digits+len(gap), uint64(1)<<(64-8*digits)
	cells = cells[:min(len(cells), len(text)/stride)]
	parsed := parseFours(text, cells, digits, stride, gapBytes, gapMask)
	text = text[parsed*stride : cap(text)]
	for i := parsed; i < len(cells); i++ {
		window := (*[len(padding)]byte)(text)
		chunk := (binary.LittleEndian.Uint64(window[:]) ^ '0'*ones) * scale // the digits move up, and zeros lead them
		if (chunk+0x76*ones|chunk)&(0x80*ones) != 0 || binary.LittleEndian.Uint32(window[(digits-1)&7+1:])&gapMask != gapBytes {
			return i
		}
		chunk = (chunk * (10<<8 + 1) >> 8) & 0x00ff00ff00ff00ff
		chunk = (chunk * (100<<16 + 1) >> 16) & 0x0000ffff0000ffff
		cells[i] = int32(chunk * (10000<<32 + 1) >> 32)
		text = text[stride:]
	}
	return len(cells)
}

func first(text []byte) byte {
	if len(text) == 0 {
		return 0
	}
	return text[0]
}

func isDigit(b byte) bool { return b-'0' < 10 }
