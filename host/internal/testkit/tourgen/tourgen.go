// Package tourgen makes knight's tours for tests and benchmarks. It shares no code with the checker.
package tourgen

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// A Grid holds the step, from 0, of each square.
type Grid [][]int32

const free = -1

var moves = [8][2]int{{-2, -1}, {-2, 1}, {-1, -2}, {-1, 2}, {1, -2}, {1, 2}, {2, -1}, {2, 1}}

func empty(rows, cols int) Grid {
	g := make(Grid, rows)
	for r := range g {
		g[r] = slices.Repeat([]int32{free}, cols)
	}
	return g
}

func (g Grid) isFree(r, c int) bool {
	return uint(r) < uint(len(g)) && uint(c) < uint(len(g[r])) && g[r][c] == free
}

func (g Grid) exits(r, c int) (count int) {
	for _, m := range &moves {
		if g.isFree(r+m[0], c+m[1]) {
			count++
		}
	}
	return count
}

// All yields every tour from a square, likeliest first. The grid is reused.
func All(rows, cols, row, col int) iter.Seq[Grid] {
	return func(yield func(Grid) bool) {
		g := empty(rows, cols)
		var walk func(r, c int, step int32) bool
		walk = func(r, c int, step int32) bool {
			g[r][c] = step
			goOn := int(step) < rows*cols-1 || yield(g)
			var byExits [len(moves)]uint8 // for each number of exits, a set of moves
			for i, m := range &moves {
				if g.isFree(r+m[0], c+m[1]) {
					byExits[g.exits(r+m[0], c+m[1])] |= 1 << i
				}
			}
			for _, set := range byExits {
				for ; set != 0 && goOn; set &= set - 1 {
					m := moves[bits.TrailingZeros8(set)]
					goOn = walk(r+m[0], c+m[1], step+1)
				}
			}
			g[r][c] = free
			return goOn
		}
		walk(row, col, 0)
	}
}

// First returns copies of the first count tours from the corner of an n×n board.
func First(n, count int) (grids []Grid) {
	for g := range All(n, n, 0, 0) {
		grids = append(grids, g.Clone())
		if len(grids) == count {
			break
		}
	}
	return grids
}

// Large returns a tour from the corner by Warnsdorff's rule, with ties going to
// the square farthest from the centre. That can fail, so it tries the moves in other orders.
func Large(n int) (Grid, error) {
	for turn := range moves {
		order := slices.Concat(moves[turn:], moves[:turn])
		g, step := empty(n, n), 0
		for r, c := 0, 0; r >= 0; step++ {
			g[r][c] = int32(step)
			bestRow, bestCol, fewest, farthest := -1, -1, len(moves)+1, 0
			for _, m := range order {
				if toRow, toCol := r+m[0], c+m[1]; g.isFree(toRow, toCol) {
					down, across := 2*toRow-n+1, 2*toCol-n+1
					if exits, distance := g.exits(toRow, toCol), down*down+across*across; exits < fewest || exits == fewest && distance > farthest {
						bestRow, bestCol, fewest, farthest = toRow, toCol, exits, distance
					}
				}
			}
			r, c = bestRow, bestCol
		}
		if step == n*n {
			return g, nil
		}
	}
	return nil, fmt.Errorf("no tour of %d×%[1]d was found", n)
}

// Clone returns a copy.
func (g Grid) Clone() Grid {
	clone := make(Grid, len(g))
	for r := range g {
		clone[r] = slices.Clone(g[r])
	}
	return clone
}

// Write writes the rows with a separator between cells and an ending after each row.
func (g Grid) Write(w io.Writer, separator, ending string) error {
	out := bufio.NewWriter(w)
	var line []byte
	for _, row := range g {
		line = line[:0]
		for _, step := range row {
			line = append(strconv.AppendInt(line, int64(step), 10), separator...)
		}
		_, _ = out.Write(append(line[:len(line)-len(separator)], ending...)) // Flush reports a failure
	}
	return out.Flush()
}

func (g Grid) String() string {
	var text strings.Builder
	_ = g.Write(&text, " ", "\n")
	return text.String()
}
