// Package tour describes a would-be knight's tour as it was read, right or wrong.
package tour

import (
	"fmt"
	"math"
	"strconv"
)

const (
	// MaxSide is the longest side of a board.
	MaxSide = 10_000
	// Blank stands in a grid where a mark was written in place of a number.
	Blank int32 = math.MinInt32
	// Huge stands for any number at least this large, and -Huge for its negative.
	Huge int32 = 2_000_000_000
)

// A Form is a way to write a tour.
type Form int

// The forms.
const (
	Grid      Form = iota + 1 // the step at which each square is visited
	Algebraic                 // the squares in order, as a1 b3 ...
	Pairs                     // the squares in order, as coordinates
)

// A Square counts rows and columns from 0. The square a1 is row 0, column 0.
type Square struct{ Row, Col int32 }

// Reaches reports whether other is a knight's move away.
func (s Square) Reaches(other Square) bool {
	area := (int64(s.Row) - int64(other.Row)) * (int64(s.Col) - int64(other.Col))
	return area == 2 || area == -2
}

// A Size is a board's size. The zero value means that none was stated.
type Size struct{ Rows, Cols int }

func (s Size) String() string { return string(s.Append(nil)) }

// Append adds the size to text, as in "3×4".
func (s Size) Append(text []byte) []byte {
	text = append(strconv.AppendInt(text, int64(s.Rows), 10), "×"...)
	return strconv.AppendInt(text, int64(s.Cols), 10)
}

// Area returns the number of squares.
func (s Size) Area() int { return s.Rows * s.Cols }

// Holds reports whether sq is on the board.
func (s Size) Holds(sq Square) bool {
	return sq.Row >= 0 && int(sq.Row) < s.Rows && sq.Col >= 0 && int(sq.Col) < s.Cols
}

// Coordinates say how a pair of numbers names a square.
type Coordinates struct {
	Origin      int32 // the number of the first row and column
	ColumnFirst bool
}

// Square returns the square written as the pair a, b.
func (c Coordinates) Square(a, b int32) Square {
	if c.ColumnFirst {
		a, b = b, a
	}
	return Square{a - c.Origin, b - c.Origin}
}

// A Tour is a grid or a list of moves on a board.
type Tour struct {
	Form        Form
	Size        Size
	Cells       [][]int32   // for a Grid: Size.Rows rows of Size.Cols steps
	Moves       []Square    // for the other forms; they may leave the board
	Coordinates Coordinates // how its squares are named, unless it is Algebraic
	MayReturn   bool        // the list may name its first square again at the end
}

// Name writes a square as the tour's author would.
func (t *Tour) Name(sq Square) string {
	if t.Form == Algebraic {
		return ColumnLetters(int(sq.Col)) + strconv.Itoa(int(sq.Row)+1)
	}
	a, b := sq.Row+t.Coordinates.Origin, sq.Col+t.Coordinates.Origin
	if t.Coordinates.ColumnFirst {
		a, b = b, a
	}
	return fmt.Sprintf("(%s,%s)", Number(a), Number(b))
}

// Number writes a step or a coordinate.
func Number(n int32) string {
	switch {
	case n >= Huge:
		return "a huge number"
	case n <= -Huge:
		return "a huge negative number"
	}
	return strconv.Itoa(int(n))
}

// ColumnLetters names a column as spreadsheets do: a to z, then aa.
func ColumnLetters(col int) string {
	last := string(rune('a' + col%26))
	if col < 26 {
		return last
	}
	return ColumnLetters(col/26-1) + last
}
