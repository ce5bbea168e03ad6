package rules

import (
	"slices"

	"github.com/arbiter/arbiter/plugin/internal/tour"
)

const (
	reach      = 2           // how far a knight moves along one axis
	windowRows = 2*reach + 1 // the rows in which a square's successor may lie
)

// A chain looks for each square's successor a knight's move away, holding five rows at a time.
// If the first number is there and only the last has no successor, then the steps from the
// first are as many as the squares, so the grid is a tour.
type chain struct {
	window []int32         // a ring of rows, each between blanks
	starts [windowRows]int // where each row begins in it, from the oldest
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
	stride := width + 2*reach
	size := windowRows * stride
	window := slices.Grow(room[:0], size)[:size]
	for i := range window {
		window[i] = tour.Blank
	}
	return chain{window: window, width: width, starts: [...]int{0, stride, 2 * stride, 3 * stride, 4 * stride}}
}

// add takes the next row, or nil for one below the board, and looks at the row two above it.
func (c *chain) add(row []int32) {
	s := &c.starts
	s[0], s[1], s[2], s[3], s[4] = s[1], s[2], s[3], s[4], s[0]
	newest := c.window[s[4]+reach:][:c.width]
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

// inspect looks at the window's middle row, which is row r of the board.
func (c *chain) inspect(r int) {
	w, s := c.window, &c.starts
	row := w[s[2]+reach:][:c.width]
	for col := 0; col < len(row); col++ {
		passed, linked := skipLinked(row[col:], w[s[0]+col:], w[s[1]+col:], w[s[3]+col:], w[s[4]+col:])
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
	for i := 2*reach + linkedFours(row, &up2[0], &up1[0], &down1[0], &down2[0]); i < len(up2); i++ {
		next := row[i-4] + 1
		// Which move comes next is hard to predict, so there is no branch for each.
		miss := min(uint32(up2[i-3]^next), uint32(up2[i-1]^next), uint32(up1[i-4]^next), uint32(up1[i]^next),
			uint32(down1[i-4]^next), uint32(down1[i]^next), uint32(down2[i-3]^next), uint32(down2[i-1]^next))
		if miss != 0 || next <= 2 {
			return i - 4, miss == 0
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
