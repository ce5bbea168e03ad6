package rules

import (
	"slices"

	"github.com/arbiter/arbiter/plugin/internal/tour"
)

// A Stream can accept a grid without keeping it. Its two halves may arrive at the same time.
type Stream struct {
	upper chain
	lower chain
	seam  [][]int32 // the first rows of the lower half, which the upper chain goes on into
}

// Upper takes the next row of the upper half. It returns false once the grid cannot be a tour.
func (s *Stream) Upper(row []int32) bool {
	if s.upper.rows == 0 {
		s.upper = newChain(len(row), nil)
	}
	s.upper.add(row)
	return s.upper.stuck <= 1
}

// Lower is as Upper, for the lower half.
func (s *Stream) Lower(row []int32) bool {
	if s.lower.rows == 0 {
		s.lower = newChain(len(row), nil)
		s.lower.from = reach
	}
	if len(s.seam) < 2*reach {
		s.seam = append(s.seam, slices.Clone(row))
	}
	s.lower.add(row)
	return s.lower.stuck <= 1
}

// CanStream is false of a board with holes or clues, which is in memory anyway.
func (r *Rules) CanStream() bool { return len(r.Holes) == 0 && len(r.Clues) == 0 }

// Accept reports whether the whole of s is a tour that keeps the rules.
// If not, only Judge can say why.
func (r *Rules) Accept(s *Stream) (size tour.Size, finding Finding, ok bool) {
	whole, lower, above := &s.upper, &s.lower, s.upper.rows
	if !r.CanStream() || len(s.seam) < 2*reach || whole.width != lower.width {
		return size, finding, false
	}
	size = tour.Size{Rows: above + lower.rows, Cols: whole.width}
	for _, row := range s.seam {
		whole.add(row)
	}
	lower.finish()
	for i, p := range []place{lower.lowestStuck, lower.zero, lower.one} {
		if p.square.Row += int32(above); p.found {
			whole.note(p, i > 0)
		}
	}
	j := judge{Rules: r, Tour: &tour.Tour{Form: tour.Grid, Size: size}, squares: size.Area(), first: r.Numbering}
	if j.first == Either {
		j.first = 1
		if whole.zero.found {
			j.first = 0
		}
	}
	j.start, j.end = whole.start(j.first).square, whole.lowestStuck.square
	finding = Finding{First: j.first, Closed: j.end.Reaches(j.start)}
	isTour := lower.stuck <= 1 && whole.covers(j.first, j.last())
	return size, finding, isTour && j.checkSize() == nil && j.checkStart() == nil && j.checkEnds(finding.Closed) == nil
}
