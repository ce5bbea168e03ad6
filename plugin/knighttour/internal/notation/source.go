package notation

import (
	"errors"
	"io"

	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/scan"
)

// A source is a window that slides over the text.
type source struct {
	buf  []byte
	pos  int
	rest io.Reader // nil once buf holds the end of the text
	err  error     // a failure to read, which ends the text
}

// newLexer starts after the required heading.
func newLexer(data checker.Data, options Options) lexer {
	window := source{buf: make([]byte, 0, min(1<<20, 2*data.Size()+1)), rest: scan.Decode(data.Reader())}
	l := lexer{source: window, at: position{1, 1}, hole: options.Hole}
	for left, inWord := options.SkipWords, false; left > 0 && l.fill(1); l.pos++ {
		b := l.buf[l.pos]
		if inWord && b <= ' ' {
			left--
		}
		inWord = b > ' '
		l.at.column++
		if b == '\n' {
			l.at = position{l.at.line + 1, 1}
		}
	}
	return l
}

// fill makes n bytes ready, unless the text ends first. It reports whether any are left.
func (s *source) fill(n int) bool {
	if s.rest != nil && len(s.buf)-s.pos < n {
		kept := copy(s.buf, s.buf[s.pos:])
		read, err := io.ReadFull(s.rest, s.buf[kept:cap(s.buf)])
		s.buf, s.pos = s.buf[:kept+read], 0
		if err != nil {
			s.rest = nil
		}
		if !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
			s.err = err
		}
	}
	return s.pos < len(s.buf)
}
