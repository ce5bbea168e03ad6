package notation

import (
	"bytes"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/arbiter/arbiter/plugin/knighttour/internal/tour"
)

// maxToken bounds the look-ahead. A longer word or mark comes in pieces.
const maxToken = 64

type kind uint8

const (
	end kind = iota
	newline
	number
	square      // a1
	dimensions  // 8x8
	ordinal     // the 3 of "3. a1", "3: 0 11 16", "[3] a1" or R's "[3,]"
	columnLabel // R's "[,3]"
	word
	typeName // a word that a bracket follows at once: array(, int{
	mark     // dashes, dots and the like: a piece of a frame, or a blank cell
	opening
	closing
	comma
	semicolon
	bar
	arrow
	colon   // or an equals sign
	control // a control character
)

type token struct {
	kind   kind
	spaced bool   // something blank stands before it
	a, b   int32  // its number; the row and column of a square; the two dimensions
	text   []byte // valid until the next token
}

type lexer struct {
	source
	previous kind
}

func (l *lexer) next() token {
	if l.pos < len(l.buf) && l.buf[l.pos] == '\n' { // the commonest token that readPlainNumbers leaves
		l.pos, l.previous = l.pos+1, newline
		return token{kind: newline}
	}
	spaced := l.skipBlanks()
	text := l.ahead(2 * maxToken)
	t := lex(text[:min(len(text), maxToken)], !spaced && (l.previous == square || l.previous == closing))
	if t.kind == opening && (l.previous == newline || l.previous == end) {
		t = lexIndex(text[:min(len(text), maxToken)], t)
	}
	t.spaced = spaced
	l.pos += len(t.text)
	l.previous = t.kind
	return t
}

var terminalCode = regexp.MustCompile(`^\x1b\[[0-9;?]*[A-Za-z]`)

// skipBlanks passes whatever means nothing: spaces of any kind, quotes around
// cells, Markdown's bold, a terminal's codes, and the end-of-file mark of DOS.
func (l *lexer) skipBlanks() (skipped bool) {
	for ; ; skipped = true {
		text := l.ahead(maxToken)
		if len(text) == 0 {
			return skipped
		}
		size := 0
		switch b := text[0]; {
		case b == ' ':
			for size < len(text) && text[size] == ' ' {
				size++
			}
		case b == '\t', b == '"', b == '\'', b == '`', b == '\v', b == '\f', b == 0x1a:
			size = 1
		case b == '*' && bytes.HasPrefix(text, []byte("**")):
			size = 2
		case b == 0x1b:
			size = len(terminalCode.Find(text[:min(len(text), maxToken)]))
		case b >= utf8.RuneSelf:
			r, n := utf8.DecodeRune(text)
			if unicode.In(r, unicode.Zs, unicode.Cf, unicode.Pi, unicode.Pf) || n == 1 && b == 0xa0 {
				size = n
			}
		}
		if size == 0 {
			return skipped
		}
		l.pos += size
	}
}

// lex returns the token at the start of text. Straight after a square or a
// bracket, a hyphen joins moves and is no minus sign.
func lex(text []byte, afterMove bool) token {
	if len(text) == 0 {
		return token{kind: end}
	}
	r, size := utf8.DecodeRune(text)
	switch {
	case isDigit(text[0]):
		return lexNumber(text, 0)
	case (r == '-' || r == '−') && !afterMove && size < len(text) && isDigit(text[size]):
		return lexNumber(text, size)
	case bytes.HasPrefix(text, []byte("\r\n")):
		return token{kind: newline, text: text[:2]}
	case r == '[':
		if t, ok := lexRLabel(text); ok {
			return t
		}
		if closed := bytes.IndexByte(text[:min(len(text), 7)], ']'); closed > 0 && closed+1 < len(text) && (isLetter(text[closed+1]) || text[closed+1] == '[') {
			if name := goTypePattern.Find(text); name != nil {
				return token{kind: typeName, text: name[:len(name)-1]}
			}
		}
	case r == '#' && size < len(text):
		if t := lex(text[1:], false); t.kind == ordinal && isDigit(text[1]) {
			return token{kind: ordinal, a: t.a, text: text[:1+len(t.text)]}
		}
	case r == '-' || r == '=':
		if rest := bytes.TrimLeft(text, "-="); len(rest) > 0 && rest[0] == '>' {
			return token{kind: arrow, text: text[:len(text)-len(rest)+1]}
		}
		if r == '=' && !bytes.HasPrefix(text, []byte("==")) {
			return token{kind: colon, text: text[:1]}
		}
	}
	switch k := kindOf(r); k {
	case word:
		return lexWord(text)
	case mark:
		n := span(text, func(r rune) bool { return kindOf(r) == mark })
		if n < len(text) && !afterMove && (isDigit(text[n]) || r == '#' && isLetter(text[n])) {
			return wholeWord(text) // #1, #N/A, .5
		}
		return token{kind: mark, text: text[:n]}
	default:
		return token{kind: k, text: text[:size]}
	}
}

// kindOf returns the kind of token that r begins. Digits count as parts of words here.
func kindOf(r rune) kind {
	switch r {
	case '\n', '\r', '\u0085', '\u2028':
		return newline
	case '[', '(', '{':
		return opening
	case ']', ')', '}':
		return closing
	case ',':
		return comma
	case ';':
		return semicolon
	case '|', '!', '│', '┃', '║', '¦', '┆', '┊':
		return bar
	case '>', '→', '⇒', '⟶', '↦', '➔', '➜', '➡':
		return arrow
	case ':':
		return colon
	case '-', '_', '.', '*', '#', '?', '+', '=', '~', '·', '–', '—', '−', '…':
		return mark
	}
	switch {
	case r >= '─' && r <= '■': // box drawing and blocks
		return mark
	case r < ' ' && r != '\t' && r != '\v' && r != '\f' && r != 0x1a, r == 0x7f:
		return control
	}
	return word
}

var (
	decimalPattern    = regexp.MustCompile(`^\d+(\.\d*)?([eE][-+]?\d+)?`)
	dimensionsPattern = regexp.MustCompile(`^(\d+) ?[xX×] ?(\d+)`)
	goTypePattern     = regexp.MustCompile(`^(\[\d*\])+[a-z]+\d*\{`)
	rLabelPattern     = regexp.MustCompile(`^\[(\d+,|,\d+)\]`)
	indexPattern      = regexp.MustCompile(`^(\[ *(\d+)\]):?[ \t]+"?[A-Za-z]{0,2}\d`)
	numpyPattern      = regexp.MustCompile(`^(?:np|numpy)\.(?:u?int|float)\d+\((-?\d[\d.]*)\)`)
)

// lexNumber reads what begins with a digit after a sign of signSize bytes.
func lexNumber(text []byte, signSize int) token {
	value, n := digits(text[signSize:])
	n += signSize
	rest := text[n:]
	if signSize == 0 && len(rest) > 0 {
		if isOrdinalEnd(rest) {
			return token{kind: ordinal, a: value, text: text[:n+1]}
		}
		if next := bytes.TrimPrefix(rest, []byte(" ")); len(next) > 0 && (next[0]|0x20 == 'x' || next[0] == "×"[0]) {
			if m := dimensionsPattern.FindSubmatch(text); m != nil && (len(m[0]) == n+1+len(m[2]) || isLastOnLine(text[len(m[0]):])) {
				cols, _ := digits(m[2])
				return token{kind: dimensions, a: value, b: cols, text: m[0]}
			}
		}
	}
	if len(rest) > 0 && (rest[0] == '.' || rest[0]|0x20 == 'e') { // numpy's 13. and 1.3e+01
		decimal := decimalPattern.Find(text[signSize:])
		float, err := strconv.ParseFloat(string(decimal), 64)
		if err != nil || float != math.Trunc(float) {
			return wholeWord(text)
		}
		value, n = int32(min(float, float64(tour.Huge))), signSize+len(decimal)
	}
	if n == maxToken || !endsNumber(text[n:]) {
		return wholeWord(text)
	}
	if signSize > 0 {
		value = -value
	}
	return token{kind: number, a: value, text: text[:n]}
}

func isLastOnLine(rest []byte) bool {
	rest = bytes.TrimLeft(rest, " \t")
	return len(rest) == 0 || rest[0] == '\r' || rest[0] == '\n'
}

// isOrdinalEnd reports whether rest, which follows digits, makes them the number of a list's item.
func isOrdinalEnd(rest []byte) bool {
	if rest[0] == ':' {
		return len(rest) == 1 || !isDigit(rest[1])
	}
	if rest[0] != '.' {
		return false
	}
	item := bytes.TrimLeft(rest[1:], " \t")
	if len(item) == 0 {
		return false
	}
	_, isSquare := lexSquare(item)
	_, n := digits(item) // in numpy's "0. 13." the next number has a point too
	isRow := len(item) < len(rest)-1 && n > 0 && n < len(item) && (item[n] == ' ' || item[n] == ',' || item[n] == '\t')
	return item[0] == '(' || item[0] == '[' || isSquare || isRow
}

// endsNumber is false where digits are only the start of a date, a time or a word.
func endsNumber(rest []byte) bool {
	if len(rest) == 0 || followsNumber[rest[0]] || isBlank(rest) {
		return true
	}
	k := lex(rest[:min(len(rest), utf8.UTFMax)], true).kind
	return k != word && k != typeName && k != square && k != mark && k != colon && k != number && k != ordinal && k != dimensions
}

func isBlank(text []byte) bool {
	l := lexer{source: source{buf: text[:min(len(text), 16)]}}
	return l.skipBlanks()
}

func lexRLabel(text []byte) (token, bool) {
	closed := bytes.IndexByte(text[:min(len(text), 9)], ']')
	if closed < 0 || text[1] != ',' && text[closed-1] != ',' || !rLabelPattern.Match(text) {
		return token{}, false
	}
	t := token{kind: ordinal, text: text[:closed+1]}
	if text[1] == ',' {
		t.kind = columnLabel
	}
	t.a, _ = digits(bytes.TrimLeft(text, "[,"))
	return t, true
}

// lexIndex reads the "[3]" before a line's cells or squares. Any other bracket is returned as it is.
func lexIndex(text []byte, bracket token) token {
	if bytes.IndexByte(text[:min(len(text), 11)], ']') < 0 {
		return bracket
	}
	m := indexPattern.FindSubmatch(text)
	if m == nil {
		return bracket
	}
	value, _ := digits(m[2])
	return token{kind: ordinal, a: value, text: m[1]}
}

// lexNumpyScalar reads "np.int64(7)", as numpy 2 prints the items of a list.
func lexNumpyScalar(text []byte) (token, bool) {
	if text[0] != 'n' {
		return token{}, false
	}
	m := numpyPattern.FindSubmatch(text)
	if m == nil {
		return token{}, false
	}
	t := lex(m[1], false)
	t.text = m[0]
	return t, t.kind == number
}

func lexWord(text []byte) token {
	if t, ok := lexSquare(text); ok {
		return t
	}
	if t, ok := lexNumpyScalar(text); ok {
		return t
	}
	t := wholeWord(text)
	if rest := text[len(t.text):]; len(rest) > 0 && kindOf(rune(rest[0])) == opening {
		t.kind = typeName
	}
	return t
}

// wholeWord takes at least one character, and goes on to a blank or a separator.
func wholeWord(text []byte) token {
	_, n := utf8.DecodeRune(text)
	for n < len(text) && !isBlank(text[n:]) {
		r, size := utf8.DecodeRune(text[n:])
		inTime := r == ':' && isDigit(text[n-1]) && n+1 < len(text) && isDigit(text[n+1])
		if k := kindOf(r); k != word && (k != mark || r == '=') && !inTime {
			break
		}
		n += size
	}
	return token{kind: word, text: text[:n]}
}

// lexSquare reads one or two letters and a rank, after the knight's symbol if
// that is there. Another square may follow at once.
func lexSquare(text []byte) (token, bool) {
	t, ok := lexLoneSquare(text)
	if rest := text[len(t.text):]; ok && len(rest) > 0 && !isBlank(rest) {
		if r, _ := utf8.DecodeRune(rest); kindOf(r) == word {
			_, ok = lexLoneSquare(rest)
		}
	}
	return t, ok
}

func lexLoneSquare(text []byte) (token, bool) {
	n := 0
	if r, size := utf8.DecodeRune(text); r == '♘' || r == '♞' || r == 'N' && len(text) > 1 && text[1] >= 'a' && text[1] <= 'z' {
		n = size
	}
	var col int32
	for start := n; n < len(text) && n < start+2 && isLetter(text[n]); n++ {
		col = col*26 + int32(text[n]|0x20-'a') + 1
	}
	rank, size := digits(text[n:])
	if col == 0 || size == 0 || size > 5 {
		return token{}, false
	}
	return token{kind: square, a: rank - 1, b: col - 1, text: text[:n+size]}, true
}

// digits reads the leading digits of text. The value stops growing at tour.Huge.
func digits(text []byte) (value int32, n int) {
	var wide int64
	for ; n < len(text) && isDigit(text[n]); n++ {
		wide = min(wide*10+int64(text[n]-'0'), int64(tour.Huge))
	}
	return int32(wide), n
}

func span(text []byte, keep func(rune) bool) int {
	return len(text) - len(bytes.TrimLeftFunc(text, keep))
}

func isDigit(b byte) bool  { return b-'0' < 10 }
func isLetter(b byte) bool { return b|0x20-'a' < 26 }

func (t token) isOneOf(words ...string) bool {
	for _, w := range words {
		if strings.EqualFold(string(t.text), w) {
			return true
		}
	}
	return false
}
