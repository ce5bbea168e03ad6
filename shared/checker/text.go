package checker

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const maxQuoted = 40

// Quote returns the start of a contestant's text, quoted and escaped for a message.
func Quote(text string) string {
	if len(text) > maxQuoted {
		return strconv.Quote(cut(text, maxQuoted)) + "…"
	}
	return strconv.Quote(text)
}

// Printable returns text that is safe in a terminal, a log or JSON. It keeps
// about limit bytes, and escapes whatever is not valid, visible UTF-8 except
// line feeds and tabs. The SDK applies it to every message.
func Printable(text string, limit int) string {
	if len(text) > limit {
		text = cut(text, limit) + "…"
	}
	if isPrintable(text) {
		return text
	}
	var safe strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if needsEscape(r) {
			quoted := strconv.Quote(text[:size])
			safe.WriteString(quoted[1 : len(quoted)-1])
		} else {
			safe.WriteRune(r)
		}
		text = text[size:]
	}
	return safe.String()
}

func isPrintable(text string) bool {
	for _, r := range text {
		if (r < ' ' || r > '~') && needsEscape(r) {
			return false
		}
	}
	return true
}

func needsEscape(r rune) bool {
	if r < utf8.RuneSelf {
		return r == 0x7f || r < ' ' && r != '\n' && r != '\t'
	}
	// Persian, Indic scripts and emoji are spelt with the two joiners.
	joiner := r == '\u200c' || r == '\u200d'
	return r == utf8.RuneError || !unicode.IsGraphic(r) && !joiner
}

// cut shortens text to at most n bytes without splitting a character.
func cut(text string, n int) string {
	for end := n; end > max(0, n-utf8.UTFMax); end-- {
		if utf8.RuneStart(text[end]) {
			return text[:end]
		}
	}
	return text[:n]
}
