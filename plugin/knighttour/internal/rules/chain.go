package rules

import (
	"slices"

	"github.com/arbiter/arbiter/plugin/knighttour/internal/tour"
)

const (
	reach      = 2           // how far a knight moves along one axis
	windowRows = 2*reach + 1 // the rows in which a square's successor may lie
)

// A chain looks for each square's successor a knight's move away, holding five rows at a time.
// If the first number is there and only the last has no successor, then the steps from the
// first are as many as the squares, so the grid is a tour.
type chain struct {
	window []int32 // a ring of rows, each between blanks
	width  int
	rows   int // how many have been added
	from   int // the first row to look at

	stuck       int // how many squares have no successor
	lowestStuck place
	zero, one   place
}

// A place is where a step was found.
type place struct {
	found  bool
	step   int32
	square tour.Square
}

// newChain uses room for its window if that is large enough.
func newChain(width int, room []int32) chain {
	size := windowRows * (width + 2*reach)
	window := slices.Grow(room[:0], size)[:size]
	for i := range window {
		window[i] = tour.Blank
	}
	return chain{window: window, width: width}
}

// row returns a row of the window, from the column shift on.
func (c *chain) row(r, shift int) []int32 {
	return c.window[(r+windowRows)%windowRows*(c.width+2*reach)+reach+shift:][:c.width]
}

// add takes the next row, or nil for one below the board, and looks at the row two above it.
func (c *chain) add(row []int32) {
	newest := c.row(c.rows, 0)
	for i := copy(newest, row); i < len(newest); i++ {
		newest[i] = tour.Blank
	}
	c.rows++
	if r := c.rows - 1 - reach; r >= c.from {
		c.inspect(r)
	}
}

func (c *chain) finish() {
	for range reach {
		c.add(nil)
	}
}

func (c *chain) inspect(r int) {
	row, stride := c.row(r, 0), c.width+2*reach
	around := func(down int) []int32 { return c.window[(r+down+windowRows)%windowRows*stride:][:stride] }
	up2, up1, down1, down2 := around(-2), around(-1), around(1), around(2)
	for col := 0; col < len(row); col++ {
		passed, linked := skipLinked(row[col:], up2[col:], up1[col:], down1[col:], down2[col:])
		if col += passed; col < len(row) && row[col] != tour.Blank {
			c.note(place{true, row[col], tour.Square{Row: int32(r), Col: int32(col)}}, linked)
		}
	}
}

// skipLinked passes the squares that have a successor and cannot be the start. It also reports
// whether the square that it stops at has one. The rows around begin two columns earlier.
func skipLinked(row, up2, up1, down1, down2 []int32) (passed int, linked bool) {
	n := len(row) + 2*reach
	up2, up1, down1, down2 = up2[:n], up1[:n], down1[:n], down2[:n]
	for i := 2 * reach; i < len(up2); i++ {
		next := row[i-4] + 1
		linked := up2[i-3] == next || up2[i-1] == next || up1[i-4] == next || up1[i] == next ||
			down1[i-4] == next || down1[i] == next || down2[i-3] == next || down2[i-1] == next
		if !linked || next <= 2 {
			return i - 4, linked
		}
	}
	return len(row), true
}

func (c *chain) note(p place, linked bool) {
	if p.step == 0 && !c.zero.found {
		c.zero = p
	} else if p.step == 1 && !c.one.found {
		c.one = p
	}
	if !linked {
		c.stuck++
		if !c.lowestStuck.found || p.step < c.lowestStuck.step {
			c.lowestStuck = p
		}
	}
}

// start returns the first square that holds the first step.
func (c *chain) start(first int32) place {
	if first == 0 {
		return c.zero
	}
	return c.one
}

// covers reports whether the grid holds each step from first to last once, each a move from the one before.
func (c *chain) covers(first, last int32) bool {
	return c.start(first).found && c.stuck == 1 && c.lowestStuck.step == last
}
