package notation

import (
	"encoding/binary"
	"math/bits"
)

// readPlainNumbers is a short cut through the lexer for what nearly all of a
// large grid is: unsigned integers of up to nine digits, with spaces and at most
// one separator between them. It stops before anything else, and reports whether it took a number.
func (r *reader) readPlainNumbers() bool {
	u := &r.run
	if u.emptyCells > 0 || r.previous == square {
		return false
	}
	text := r.ahead(2 * maxToken)
	done, pending := 0, u.pending
	for i := 0; i+lookAhead <= len(text); {
		if b := text[i]; b == ' ' || b == '\t' {
			i++
			continue
		} else if g := plainGaps[b]; g != 0 && pending == 0 {
			u.looseCommas = u.looseCommas || b == ',' && text[i+1] == ' '
			pending, i = g, i+1
			continue
		}
		value, n := plainNumber(text[i:])
		i += n
		if n == 0 || !endsPlainNumber(text[i], text[i+1]) {
			break
		}
		g := max(pending, spaceGap)
		if len(u.cells) > 0 {
			u.kinds |= g
		}
		u.cells, u.gaps, pending = append(u.cells, value), append(u.gaps, g), 0
		done = i
	}
	if done > 0 {
		r.pos, r.previous, u.pending = r.pos+done, number, 0
	}
	return done > 0
}

const lookAhead = 16

var plainGaps = [256]gap{',': commaGap, ';': semicolonGap, '|': barGap}

var followsNumber = [256]bool{' ': true, '\t': true, ',': true, ';': true, '|': true, '\n': true, '\r': true, ']': true, ')': true, '}': true}

// endsPlainNumber is false before a space and an x, which may be the "5 x 5" of a size.
func endsPlainNumber(next, after byte) bool {
	return followsNumber[next] && (next != ' ' || after < 'X' || after == '|')
}

// plainNumber parses up to nine leading digits of text, which has at least that many bytes.
func plainNumber(text []byte) (value int32, n int) {
	value, n = eightDigits(binary.LittleEndian.Uint64(text))
	if n == 8 && isDigit(text[8]) {
		return value*10 + int32(text[8]-'0'), 9
	}
	return value, n
}

// eightDigits parses the leading digits of eight little-endian bytes at once.
func eightDigits(chunk uint64) (value int32, n int) {
	const ones = 0x0101010101010101
	chunk ^= '0' * ones
	notDigits := (chunk&(0x7f*ones) + 0x76*ones | chunk) & (0x80 * ones)
	n = bits.TrailingZeros64(notDigits) >> 3
	chunk <<= (64 - 8*n) & 63 // the digits move up, and zeros lead them
	chunk = (chunk*10 + chunk>>8) & 0x00ff00ff00ff00ff
	chunk = (chunk*100 + chunk>>16) & 0x0000ffff0000ffff
	return int32(chunk*10000 + chunk>>32), n
}
