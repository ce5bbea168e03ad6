package knighttour

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/arbiter/arbiter/plugin/internal/tour"
	"github.com/arbiter/arbiter/plugin/knighttour/internal/rules"
	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/scan"
)

// rulesFor adds what the test's input says to the problem's rules.
func (o *options) rulesFor(input checker.Data) (*rules.Rules, error) {
	if len(o.input) == 0 {
		return &o.rules, nil
	}
	r := o.rules
	s := scan.New(input)
	side := func(lo, hi int) rules.Range {
		n := s.Int(lo, hi)
		return rules.Range{Min: n, Max: n}
	}
	origin := int(o.coordinates.Origin)
	coordinate := func() int32 { return int32(s.Int(origin, tour.MaxSide-1+origin) - origin) }
	if o.reads("row") {
		r.Start = &tour.Square{}
	}
	for _, field := range o.input {
		switch field {
		case "n":
			r.Rows = side(max(r.Rows.Min, r.Cols.Min), min(r.Rows.Max, r.Cols.Max))
			r.Cols = r.Rows
		case "rows":
			r.Rows = side(r.Rows.Min, r.Rows.Max)
		case "cols":
			r.Cols = side(r.Cols.Min, r.Cols.Max)
		case "row":
			r.Start.Row = coordinate()
		case "col":
			r.Start.Col = coordinate()
		case "board":
			if err := o.readBoard(s, &r); err != nil {
				return nil, err
			}
		}
	}
	largest := tour.Size{Rows: r.Rows.Max, Cols: r.Cols.Max}
	switch {
	case s.End() != nil:
		return nil, s.Err()
	case r.Start != nil && (!largest.Holds(*r.Start) || r.Holes[*r.Start]):
		return nil, fmt.Errorf("the start is not a square of the %s board", largest)
	case r.Square && r.Size().Rows != r.Size().Cols:
		return nil, fmt.Errorf("the board is %s, although square=true", r.Size())
	}
	return &r, nil
}

// readBoard reads holes and clues. Unless the size is settled, each line is a row.
func (o *options) readBoard(s *scan.Scanner, r *rules.Rules) error {
	var cells []string
	var widths []int
	for lastLine := 0; s.More(); widths[len(widths)-1]++ {
		cells = append(cells, s.Token())
		if line, _ := s.Position(); line != lastLine {
			widths, lastLine = append(widths, 0), line
		}
	}
	if s.Err() != nil {
		return s.Err()
	}
	size := r.Size()
	if size == (tour.Size{}) && len(widths) > 0 && slices.Min(widths) == slices.Max(widths) {
		size = tour.Size{Rows: len(widths), Cols: widths[0]}
	}
	if len(cells) != size.Area() || !r.Rows.Holds(size.Rows) || !r.Cols.Holds(size.Cols) {
		return fmt.Errorf("its board, of %d cells in %d lines, is not a rectangle of %s rows and %s columns", len(cells), len(widths), r.Rows, r.Cols)
	}
	r.Rows, r.Cols = rules.Range{Min: size.Rows, Max: size.Rows}, rules.Range{Min: size.Cols, Max: size.Cols}
	r.Holes = map[tour.Square]bool{}
	for i, cell := range cells {
		sq := tour.Square{Row: int32(i / size.Cols), Col: int32(i % size.Cols)}
		switch step, err := strconv.ParseInt(cell, 10, 32); {
		case cell == o.hole:
			r.Holes[sq] = true
		case cell == o.unknown:
		case err != nil:
			return fmt.Errorf("%s is not a hole (%s), an unknown square (%s) or a step", checker.Quote(cell), o.hole, o.unknown)
		case r.Numbering == rules.Either:
			return errors.New("its board has clues, which need the option numbering=0 or numbering=1")
		default:
			r.Clues = append(r.Clues, rules.Clue{Square: sq, Step: int32(step) - r.Numbering})
		}
	}
	squares := size.Area() - len(r.Holes)
	given := map[int32]bool{}
	for _, clue := range r.Clues {
		if clue.Step < 0 || int(clue.Step) >= squares || given[clue.Step] {
			return fmt.Errorf("the clue %d stands twice, or is no step of a tour of %d squares", clue.Step+r.Numbering, squares)
		}
		given[clue.Step] = true
	}
	if squares == 0 {
		return errors.New("its board is all holes")
	}
	return nil
}
