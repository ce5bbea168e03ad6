package rules

import (
	"slices"

	"github.com/arbiter/arbiter/plugin/internal/tour"
)

// checkMoves walks a list of squares and stops at its first fault.
func (j *judge) checkMoves() *Fault {
	moves, size := j.Moves, j.Tour.Size
	returns := j.MayReturn && len(moves) == j.squares+1 && len(moves) > 2 && moves[0] == moves[len(moves)-1]
	if returns {
		moves = moves[:len(moves)-1]
	}
	j.start, j.end = moves[0], moves[len(moves)-1]
	visit := newVisits(size, len(moves))
	for i, sq := range moves {
		step := int32(i) + j.first
		switch {
		case !size.Holds(sq):
			return faultAt(moves[max(i-1, 0):i], "out_of_range", "step %d at %s is off the board", step, j.Name(sq))
		case j.Holes[sq]:
			return j.onHole(step, sq)
		case !visit(sq):
			return faultAt(at(sq), "duplicate", "step %d returns to %s, where step %d was", step, j.Name(sq), int32(slices.Index(moves, sq))+j.first)
		case i == 0:
			if fault := j.checkStart(); fault != nil {
				return fault
			}
		case !moves[i-1].Reaches(sq):
			return j.illegalMove(step-1, moves[i-1], sq)
		}
	}
	for i := 0; len(moves) < j.squares; i++ {
		if sq := (tour.Square{Row: int32(i / size.Cols), Col: int32(i % size.Cols)}); !j.Holes[sq] && visit(sq) {
			return j.incomplete(len(moves), sq)
		}
	}
	for _, clue := range j.Clues {
		if moves[clue.Step] != clue.Square {
			return j.changedClue(clue)
		}
	}
	if returns && !j.end.Reaches(j.start) {
		return j.notClosed()
	}
	return nil
}

// newVisits returns a function that marks a square and reports whether it is new.
// Its memory follows the number of moves, however large a board they claim.
func newVisits(size tour.Size, moves int) func(tour.Square) bool {
	if size.Area()/64 <= moves {
		seen := make(bitset, size.Area()/64+1)
		return func(sq tour.Square) bool { return seen.add(int(sq.Row)*size.Cols + int(sq.Col)) }
	}
	seen := map[tour.Square]bool{}
	return func(sq tour.Square) bool {
		isNew := !seen[sq]
		seen[sq] = true
		return isNew
	}
}
