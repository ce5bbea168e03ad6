package notation

import (
	"fmt"
	"slices"
	"strings"

	"github.com/arbiter/arbiter/shared/checker"
)

// A kind of token is one bit, so that kinds can be or-ed into a set.
type kind uint32

const (
	blank kind = 1 << iota // spaces, quotes and whatever else means nothing
	comma                  // the separators follow it, from the weakest
	bar
	semicolon
	arrow
	newline
	number
	square     // a1
	field      // "row": 3
	dimensions // 8x8
	ordinal    // the 3 of "3. a1", "3: 0 11 16", "[3] a1" or R's "[3,]"
	word
	typeName // a word that a bracket follows at once: array(, int{, vec![
	opening
	closing
	colon    // or an equals sign
	mark     // other punctuation that stands alone: a piece of a frame, or a cell with no step
	ornament // a mark that touches a word or a cell, as in <a1 or *12*
	misfit   // a mark that would change a number, as in 1/2 or .5
	control  // a control character

	cell        = number | square
	separator   = comma | semicolon | bar | arrow
	anyMark     = mark | ornament
	punctuation = opening | closing | separator | colon | anyMark
)

// A position counts lines and characters from 1.
type position struct{ line, column int }

var nowhere position

func (p position) refuse(format string, args ...any) error {
	return &Refusal{checker.Malformed("line %d, column %d: %s", p.line, p.column, fmt.Sprintf(format, args...))}
}

type token struct {
	position
	kind   kind
	a, b   int32  // its number; the row and column of a square; the two dimensions
	spaced bool   // something blank stands before it
	text   []byte // valid until the next line is lexed
}

func (t token) is(kinds kind) bool { return t.kind&kinds != 0 }

func (t token) isOneOf(words ...string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return strings.EqualFold(string(t.text), w) })
}

func (t token) isSingleLetter() bool { return t.is(word) && len(t.text) == 1 && isLetter(t.text[0]) }

type tokens []token

func (line tokens) count(kinds kind) (n int) {
	for i := range line {
		if line[i].kind&kinds != 0 {
			n++
		}
	}
	return n
}

func (line tokens) has(kinds kind) bool     { return line.index(kinds) < len(line) }
func (line tokens) hasOnly(kinds kind) bool { return !line.has(^kinds) }

// index returns where the first token of those kinds is, or the line's length.
func (line tokens) index(kinds kind) (i int) {
	for i < len(line) && line[i].kind&kinds == 0 {
		i++
	}
	return i
}

func (line tokens) without(kinds kind) tokens {
	return slices.DeleteFunc(slices.Clone(line), func(t token) bool { return t.is(kinds) })
}

func (line tokens) depth() int { return line.count(opening) - line.count(closing) }
