package notation

import (
	"errors"
	"io"

	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/scan"
)

const (
	bufferSize = 1 << 20
	wholeSize  = 64 << 10 // data up to this size needs no sliding
	padding    = "                "
)

// A source is a window that slides over the text.
type source struct {
	buf  []byte
	pos  int
	rest io.Reader // nil once buf holds the end of the text
	err  error     // a failure to read, which ends the text
}

func newSource(data checker.Data, reusable []byte) source {
	if data.Size() <= wholeSize {
		text, err := data.Bytes()
		if err != nil || scan.Encoding(text) == "" {
			// The spaces let readPlainNumbers look ahead of the last number too.
			return source{buf: append(append(reusable[:0], text...), padding...), err: err}
		}
	}
	return source{buf: make([]byte, 0, min(bufferSize, 2*data.Size()+headSize)), rest: scan.Decode(data.Reader())}
}

// ahead returns the unread text: at least n bytes, unless the text ends first.
func (s *source) ahead(n int) []byte {
	if s.rest != nil && len(s.buf)-s.pos < n {
		s.slide()
	}
	return s.buf[s.pos:]
}

func (s *source) slide() {
	kept := copy(s.buf, s.buf[s.pos:])
	n, err := io.ReadFull(s.rest, s.buf[kept:cap(s.buf)])
	s.buf, s.pos = s.buf[:kept+n], 0
	if err != nil {
		s.rest = nil
		if !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
			s.err = err
		}
	}
}
