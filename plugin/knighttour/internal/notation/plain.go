package notation

import (
	"encoding/binary"
	"math/bits"
)

// readPlainNumbers is a short cut through the lexer for what nearly all of a
// large grid is: unsigned integers of up to nine digits, split by spaces, tabs
// or single commas. It stops before anything else, and reports whether it took a number.
func (r *reader) readPlainNumbers() bool {
	u := &r.run
	if u.emptyCells > 0 || r.previous == square {
		return false
	}
	text := r.ahead(2 * maxToken)
	cells, gaps, kinds, pending := u.cells, u.gaps, u.kinds, u.pending
	done := 0
	for i := 0; i+16 <= len(text); {
		if b := text[i]; b == ' ' || b == '\t' {
			i++
			continue
		}
		value, n := eightDigits(binary.LittleEndian.Uint64(text[i:]))
		// Neighbours are mostly equally long. With a branch for each length, the
		// processor goes on to the next number before it has measured this one.
		switch {
		case n == 8 && isDigit(text[i+8]):
			value, i = value*10+int32(text[i+8]-'0'), i+9
		case n == 8:
			i += 8
		case n == 7:
			i += 7
		case n == 2:
			i += 2
		default:
			i += n
		}
		after := text[i]
		// A space and an x may begin the "5 x 5" of a size.
		if n == 0 || !endsPlainNumber[after] || after == ' ' && text[i+1] >= 'X' {
			break
		}
		g := max(pending, spaceGap)
		if len(cells) > 0 {
			kinds |= g
		}
		cells, gaps, pending = append(cells, value), append(gaps, g), 0
		done = i
		if after == ',' {
			pending, done = commaGap, i+1
			u.looseCommas = u.looseCommas || text[i+1] == ' '
		} else if after != ' ' && after != '\t' {
			break
		}
		i++
	}
	if done == 0 {
		return false
	}
	u.cells, u.gaps, u.kinds, u.pending = cells, gaps, kinds, pending
	r.pos += done
	r.previous = number
	return true
}

var endsPlainNumber = [256]bool{' ': true, '\t': true, ',': true, '\n': true, '\r': true, ']': true, ')': true, '}': true}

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
