package notation

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/arbiter/arbiter/plugin/internal/tour"
	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/scan"
)

func readNumbers(data checker.Data, options Options) (*tour.Tour, error) {
	s := scanAfterHeading(data, options)
	t := &tour.Tour{Form: tour.Grid, Size: options.Size, Coordinates: options.Naming}
	for len(t.Cells) < t.Size.Rows && s.Err() == nil {
		cells := make([]int32, t.Size.Cols)
		for i := range cells {
			cells[i] = int32(s.Int(-int(tour.Huge), int(tour.Huge)))
		}
		t.Cells = append(t.Cells, cells)
	}
	if s.End() != nil {
		return nil, refusalOf(s)
	}
	return t, nil
}

func readSquares(data checker.Data, options Options) (*tour.Tour, error) {
	s := scanAfterHeading(data, options)
	t := &tour.Tour{Form: tour.Algebraic}
	for len(t.Moves) == 0 || s.More() {
		text := s.Token()
		if s.Err() != nil {
			break
		}
		sq, size := squareAt([]byte(text))
		if size != len(text) || len(strings.TrimRight(text, digitBytes)) != len(tour.ColumnLetters(int(sq.Col))) {
			line, column := s.Position()
			return nil, position{line, column}.refuse("expected a square such as a1, found %s", checker.Quote(text))
		}
		t.Moves = append(t.Moves, sq)
	}
	if s.Err() != nil {
		return nil, refusalOf(s)
	}
	return t, settleSize(t, options.Size)
}

// checkJSON makes sure that the text is nothing but an array of arrays of integers.
func checkJSON(data checker.Data, options Options) error {
	l := newLexer(data, options)
	text := l.buf[l.pos:]
	if l.rest != nil {
		rest, err := io.ReadAll(l.rest)
		l.err, text = err, append(text, rest...)
	}
	fault, depth := len(text), 0
	for i, b := range text {
		switch b {
		case '[':
			depth++
		case ']':
			depth--
		}
		if fits := isDigit(b) && depth == 2 || strings.IndexByte("-,[] \t\r\n", b) >= 0 && depth <= 2; !fits {
			fault = i
			break
		}
	}
	if l.err != nil || fault == len(text) && json.Valid(text) {
		return l.err
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(struct{}))); ok {
		fault = min(fault, max(0, int(syntax.Offset)-1))
	}
	at := position{l.at.line + bytes.Count(text[:fault], []byte("\n")), fault - bytes.LastIndexByte(text[:fault], '\n')}
	return at.refuse("expected a JSON array of arrays of integers, found %s", checker.Quote(string(text[fault:min(len(text), fault+maxToken)])))
}

func scanAfterHeading(data checker.Data, options Options) *scan.Scanner {
	s := scan.New(data)
	for range options.SkipWords {
		s.Token()
	}
	return s
}

func refusalOf(s *scan.Scanner) error {
	v, err := s.Verdict()
	if err != nil {
		return err
	}
	return &Refusal{v}
}
