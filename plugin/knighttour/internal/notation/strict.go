package notation

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/arbiter/arbiter/plugin/internal/tour"
	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/scan"
)

// readWords reads a strict form that is split by whitespace.
func readWords(data checker.Data, options Options) (t *tour.Tour, err error) {
	s := scan.New(data)
	for range options.SkipWords {
		s.Token()
	}
	if options.Kind == Numbers {
		t = readNumbers(s, options)
	} else if t, err = readSquares(s, options); err != nil && s.Err() == nil {
		return nil, err
	}
	if s.End() == nil {
		return t, nil
	}
	verdict, err := s.Verdict()
	return nil, cmp.Or[error](err, &Refusal{verdict})
}

func readNumbers(s *scan.Scanner, options Options) *tour.Tour {
	t := &tour.Tour{Form: tour.Grid, Size: options.Size, Coordinates: options.Naming}
	for len(t.Cells) < t.Size.Rows && s.Err() == nil {
		cells := make([]int32, t.Size.Cols)
		for i := range cells {
			cells[i] = int32(s.Int(-int(tour.Huge), int(tour.Huge)))
		}
		t.Cells = append(t.Cells, cells)
	}
	return t
}

func readSquares(s *scan.Scanner, options Options) (*tour.Tour, error) {
	t := &tour.Tour{Form: tour.Algebraic}
	for len(t.Moves) == 0 || s.More() {
		text := s.Token()
		sq, size := squareAt([]byte(text))
		if size == 0 || size != len(text) || len(strings.TrimRight(text, digitBytes)) != len(tour.ColumnLetters(int(sq.Col))) {
			line, column := s.Position()
			return nil, position{line, column}.refuse("expected a square such as a1, found %s", checker.Quote(text))
		}
		t.Moves = append(t.Moves, sq)
	}
	return t, settleSize(t, options.Size)
}

// checkJSON makes sure that the text is nothing but an array of arrays of integers.
func checkJSON(data checker.Data, options Options) error {
	l := newLexer(data, options)
	l.fill()
	text, err := io.ReadAll(l.in)
	if err = cmp.Or(l.err, err); err != nil {
		return err
	}
	fault := len(text) - len(bytes.TrimLeft(text, digitBytes+"-,[] \t\r\n"))
	err = json.Unmarshal(text, new([][]float32)) // a float has room for an integer that is out of range
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		fault = min(fault, max(0, int(syntax.Offset)-1))
	} else if shape, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		fault = min(fault, int(shape.Offset)-1)
	} else if fault == len(text) {
		return nil
	}
	at := position{l.at.line + bytes.Count(text[:fault], []byte("\n")), fault - bytes.LastIndexByte(text[:fault], '\n')}
	return at.refuse("expected a JSON array of arrays of integers, found %s", checker.Quote(string(text[fault:min(len(text), fault+maxToken)])))
}
