package notation

import (
	"bytes"
	"encoding/json"
	"io"
	"strings"

	"github.com/arbiter/arbiter/plugin/knighttour/internal/tour"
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
		sq, ok := lexLoneSquare([]byte(text))
		if !ok || len(sq.text) != len(text) || len(strings.TrimRight(text, "0123456789")) != len(tour.ColumnLetters(int(sq.b))) {
			line, column := s.Position()
			return nil, unreadable("line %d, column %d: expected a square such as a1, found %s", line, column, checker.Quote(text))
		}
		t.Moves = append(t.Moves, tour.Square{Row: sq.a, Col: sq.b})
	}
	if s.Err() != nil {
		return nil, refusalOf(s)
	}
	return t, settleSize(t, options.Size)
}

// readJSON makes sure that the text is nothing but JSON, and leaves the rest to the lenient reader.
func (r *reader) readJSON(data checker.Data, options Options) (*tour.Tour, error) {
	text, err := io.ReadAll(scan.Decode(data.Reader()))
	if err != nil {
		return nil, err
	}
	r.reset(checker.Bytes(text), options)
	text = afterWords(text, options.SkipWords)
	if rest := bytes.TrimLeft(text, "0123456789-,[] \t\r\n"); len(rest) > 0 {
		return nil, unreadable("expected a JSON array of arrays of integers, found %s", checker.Quote(string(rest[:min(len(rest), 64)])))
	}
	if !json.Valid(text) {
		return nil, unreadable("expected a JSON array of arrays of integers: %v", json.Unmarshal(text, new(any)))
	}
	t, err := r.read()
	if err == nil && (r.deepest != 2 || bytes.Count(text, []byte("[")) != t.Size.Rows+1 || bytes.Count(text, []byte(",")) != t.Size.Area()-1) {
		return nil, unreadable("expected a JSON array of arrays of integers, but the arrays are nested in another way")
	}
	return t, err
}

func afterWords(text []byte, count int) []byte {
	for range count {
		text = bytes.TrimLeftFunc(text, func(r rune) bool { return r <= ' ' })
		text = bytes.TrimLeftFunc(text, func(r rune) bool { return r > ' ' })
	}
	return text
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
	if v.Outcome() == checker.Unreadable {
		return &Refusal{Message: v.Message()}
	}
	return &Refusal{Code: v.Code(), Message: v.Message()}
}
