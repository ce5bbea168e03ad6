package rules

import (
	"iter"
	"slices"

	"github.com/arbiter/arbiter/plugin/internal/tour"
)

// numbering returns the number of a grid's first step. Where either will do,
// a 0 that is not on a hole means that it counts from 0.
func (j *judge) numbering() int32 {
	if j.Numbering != Either {
		return j.Numbering
	}
	for sq, step := range j.cells() {
		if step == 0 && !j.Holes[sq] {
			return 0
		}
	}
	return 1
}

// checkGrid follows the chain of steps. Only a wrong grid pays for finding out what is wrong.
func (j *judge) checkGrid() *Fault {
	if fault := j.blankHoles(); fault != nil {
		return fault
	}
	var room [128]int32 // spares a small board the allocation
	c := newChain(j.Tour.Size.Cols, room[:])
	for _, row := range j.Cells {
		c.add(row)
	}
	c.finish()
	stuck := c.lowestStuck
	if !c.covers(j.first, j.last()) {
		if fault := j.checkNumbers(); fault != nil {
			return fault
		}
	}
	j.start, j.end = c.start(j.first).square, stuck.square
	if fault := j.checkStart(); fault != nil {
		return fault
	}
	if stuck.step != j.last() {
		next, _ := j.find(stuck.step + 1)
		return j.illegalMove(stuck.step, stuck.square, next)
	}
	for _, clue := range j.Clues {
		if j.Cells[clue.Square.Row][clue.Square.Col] != clue.Step+j.first {
			return j.changedClue(clue)
		}
	}
	return nil
}

// blankHoles allows a mark on a hole, or any number below the first step.
func (j *judge) blankHoles() *Fault {
	if len(j.Holes) == 0 {
		return nil
	}
	for sq, step := range j.cells() {
		if j.Holes[sq] {
			if step >= j.first {
				return j.onHole(step, sq)
			}
			j.Cells[sq.Row][sq.Col] = tour.Blank
		}
	}
	return nil
}

// checkNumbers finds what keeps the grid from holding each step exactly once.
func (j *judge) checkNumbers() *Fault {
	if fault := j.checkVisited(); fault != nil {
		return fault
	}
	for sq, step := range j.cells() {
		if step != tour.Blank && (step < j.first || step > j.last()) {
			return faultAt(at(sq), "out_of_range", "%s at %s is not a step from %d to %d%s", tour.Number(step), j.Name(sq), j.first, j.last(), j.numberingHint(step))
		}
	}
	seen := make(bitset, j.squares/64+1)
	for sq, step := range j.cells() {
		if step != tour.Blank && !seen.add(int(step-j.first)) {
			other, _ := j.find(step)
			return faultAt(at(other, sq), "duplicate", "step %d is at both %s and %s", step, j.Name(other), j.Name(sq))
		}
	}
	return nil
}

// numberingHint spots a grid that counts from 1 where the problem counts from 0, or the reverse.
func (j *judge) numberingHint(step int32) string {
	lacks := func(step int32) bool {
		_, found := j.find(step)
		return !found
	}
	switch {
	case j.first == 0 && step == j.last()+1 && lacks(0):
		return "; the grid seems to count from 1"
	case j.first == 1 && step == 0 && lacks(j.last()):
		return "; the grid seems to count from 0"
	}
	return ""
}

// checkVisited looks for squares marked as not visited. Where the problem has
// not fixed the numbers' range, -1 is such a mark, and so are several zeros
// beside steps that count from 1.
func (j *judge) checkVisited() *Fault {
	zeros, largest := 0, int32(0)
	for _, step := range j.cells() {
		largest = max(largest, step)
		if step == 0 {
			zeros++
		}
	}
	zeroIsMark := j.Numbering == Either && zeros > 1 && int(largest) == j.squares-zeros
	if zeroIsMark {
		j.first = 1
	}
	var missed tour.Square
	visited := j.squares
	for sq, step := range j.cells() {
		if isMark := step == tour.Blank || step == -1 && j.Numbering == Either || step == 0 && zeroIsMark; isMark && !j.Holes[sq] {
			visited--
			if visited == j.squares-1 {
				missed = sq
			}
		}
	}
	if visited < j.squares {
		return j.incomplete(visited, missed)
	}
	return nil
}

func (j *judge) find(step int32) (tour.Square, bool) {
	for r, row := range j.Cells {
		if c := slices.Index(row, step); c >= 0 {
			return tour.Square{Row: int32(r), Col: int32(c)}, true
		}
	}
	return tour.Square{}, false
}

func (j *judge) cells() iter.Seq2[tour.Square, int32] {
	return func(yield func(tour.Square, int32) bool) {
		for r, row := range j.Cells {
			for c, step := range row {
				if !yield(tour.Square{Row: int32(r), Col: int32(c)}, step) {
					return
				}
			}
		}
	}
}

type bitset []uint64

// add reports whether i is new to the set.
func (b bitset) add(i int) bool {
	isNew := b[i/64]&(1<<(i%64)) == 0
	b[i/64] |= 1 << (i % 64)
	return isNew
}
