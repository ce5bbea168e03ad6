// Package rules judges a tour that has been read, in time linear in its size.
//
// Judge checks the size, then a grid by its chain of successors or a list move by move, and
// last the ends. A Stream runs the same chain over rows as they are read, and can only accept.
package rules

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/arbiter/arbiter/plugin/internal/tour"
)

// Either is the numbering of a problem that takes grids from 0 and from 1.
const Either int32 = -1

// A Range is the lengths that a side may have.
type Range struct{ Min, Max int }

// Holds reports whether a side may be n long.
func (r Range) Holds(n int) bool { return r.Min <= n && n <= r.Max }

func (r Range) String() string {
	if r.Min == r.Max {
		return strconv.Itoa(r.Min)
	}
	return fmt.Sprintf("%d to %d", r.Min, r.Max)
}

// Ends says whether the last square must be a knight's move from the first.
type Ends string

// The choices of Ends.
const (
	AnyEnds Ends = "any"
	Open    Ends = "open"
	Closed  Ends = "closed"
)

// A Clue fixes the step, counted from 0, at which a square is visited.
type Clue struct {
	Square tour.Square
	Step   int32
}

// Rules are what one test asks of a tour.
type Rules struct {
	Rows, Cols Range
	Square     bool
	Numbering  int32        // a grid's first step: 0, 1 or Either
	Start      *tour.Square // nil if any will do
	AnyCorner  bool
	Ends       Ends
	Holes      map[tour.Square]bool
	Clues      []Clue
}

// Size returns the board's size if only one is allowed, and otherwise the zero Size.
func (r *Rules) Size() tour.Size {
	if r.Rows.Min != r.Rows.Max || r.Cols.Min != r.Cols.Max {
		return tour.Size{}
	}
	return tour.Size{Rows: r.Rows.Min, Cols: r.Cols.Min}
}

// A Fault is the first thing that is wrong with a tour.
type Fault struct {
	Code, Message string
	Squares       []tour.Square // where it is
	IsMove        bool          // it is the move from the first of Squares to the second
}

// A Finding is what Judge learnt.
type Finding struct {
	Fault  *Fault // nil for a tour that keeps the rules
	First  int32  // the number of the first step
	Closed bool
}

// Judge holds t against the rules. It blanks the holes of a grid.
func (r *Rules) Judge(t *tour.Tour) Finding {
	j := judge{Rules: r, Tour: t, squares: t.Size.Area() - len(r.Holes), first: 1}
	if t.Form == tour.Grid {
		j.first = j.numbering()
	}
	fault := j.checkSize()
	if fault == nil && t.Form == tour.Grid {
		fault = j.checkGrid()
	} else if fault == nil {
		fault = j.checkMoves()
	}
	closed := fault == nil && j.end.Reaches(j.start)
	if fault == nil {
		fault = j.checkEnds(closed)
	}
	return Finding{Fault: fault, First: j.first, Closed: closed}
}

type judge struct {
	*Rules
	*tour.Tour
	squares    int   // how many must be visited
	first      int32 // the number of the first step
	start, end tour.Square
}

func (j *judge) last() int32 { return j.first + int32(j.squares) - 1 }

func faultAt(squares []tour.Square, code, format string, args ...any) *Fault {
	return &Fault{Code: code, Message: fmt.Sprintf(format, args...), Squares: squares}
}

func at(squares ...tour.Square) []tour.Square { return squares }

func (j *judge) checkSize() *Fault {
	size := j.Tour.Size
	switch wanted := j.Rules.Size(); {
	case wanted != (tour.Size{}) && size != wanted:
		return faultAt(nil, "wrong_size", "the board must be %s, not %s", wanted, size)
	case j.Square && size.Rows != size.Cols:
		return faultAt(nil, "wrong_size", "the board must be square, not %s", size)
	case !j.Rows.Holds(size.Rows):
		return faultAt(nil, "wrong_size", "the board must have %s rows, not %d", j.Rows, size.Rows)
	case !j.Cols.Holds(size.Cols):
		return faultAt(nil, "wrong_size", "the board must have %s columns, not %d", j.Cols, size.Cols)
	}
	return nil
}

func (j *judge) checkStart() *Fault {
	rows, cols := []int32{0, int32(j.Tour.Size.Rows - 1)}, []int32{0, int32(j.Tour.Size.Cols - 1)}
	switch {
	case j.Start != nil && j.start != *j.Start:
		return faultAt(at(j.start, *j.Start), "wrong_start", "step %d is at %s, but the tour must start at %s", j.first, j.Name(j.start), j.Name(*j.Start))
	case j.AnyCorner && (!slices.Contains(rows, j.start.Row) || !slices.Contains(cols, j.start.Col)):
		return faultAt(at(j.start), "wrong_start", "step %d is at %s, but the tour must start in a corner", j.first, j.Name(j.start))
	}
	return nil
}

func (j *judge) checkEnds(closed bool) *Fault {
	switch {
	case j.Ends == Closed && !closed:
		return j.notClosed()
	case j.Ends == Open && closed:
		return faultAt(at(j.end, j.start), "not_open", "the tour must be open, but step %d at %s is a knight's move from step %d at %s",
			j.last(), j.Name(j.end), j.first, j.Name(j.start))
	}
	return nil
}

func (j *judge) notClosed() *Fault {
	fault := faultAt(at(j.end, j.start), "not_closed", "the tour is not closed: step %d at %s back to step %d at %s is not a knight's move",
		j.last(), j.Name(j.end), j.first, j.Name(j.start))
	fault.IsMove = true
	return fault
}

func (j *judge) illegalMove(step int32, from, to tour.Square) *Fault {
	fault := faultAt(at(from, to), "illegal_move", "step %d at %s to step %d at %s is not a knight's move", step, j.Name(from), step+1, j.Name(to))
	fault.IsMove = true
	return fault
}

func (j *judge) onHole(step int32, sq tour.Square) *Fault {
	return faultAt(at(sq), "on_hole", "step %s at %s is on a hole", tour.Number(step), j.Name(sq))
}

func (j *judge) incomplete(visited int, missed tour.Square) *Fault {
	return faultAt(at(missed), "incomplete", "only %d of %d squares are visited; %s is not", visited, j.squares, j.Name(missed))
}

func (j *judge) changedClue(clue Clue) *Fault {
	return faultAt(at(clue.Square), "changed_clue", "a clue puts step %d at %s, but the tour does not", clue.Step+j.first, j.Name(clue.Square))
}
