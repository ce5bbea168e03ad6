package main

import (
	"math/rand/v2"
	"slices"
)

type square struct{ row, col int }

func (s square) reaches(to square) bool { return abs((s.row-to.row)*(s.col-to.col)) == 2 }

func abs(n int) int { return max(n, -n) }

func isWalk(path []square) bool {
	for i := 1; i < len(path); i++ {
		if !path[i-1].reaches(path[i]) {
			return false
		}
	}
	return true
}

type board struct{ rows, cols int }

func (b board) area() int { return b.rows * b.cols }

func (b board) grid(path []square, first int) [][]int {
	grid := make([][]int, b.rows)
	for r := range grid {
		grid[r] = make([]int, b.cols)
	}
	for i, s := range path {
		grid[s.row][s.col] = first + i
	}
	return grid
}

// within returns the squares that pass, up to a distance from s.
func (b board) within(s square, distance int, passes func(square) bool) (found []square) {
	for r := max(0, s.row-distance); r < min(b.rows, s.row+distance+1); r++ {
		for c := max(0, s.col-distance); c < min(b.cols, s.col+distance+1); c++ {
			if passes(square{r, c}) {
				found = append(found, square{r, c})
			}
		}
	}
	return found
}

// A trail is a path that is being grown.
type trail struct {
	board
	path    []square
	visited map[square]bool
}

func (b board) begin(start square) *trail {
	return &trail{b, []square{start}, map[square]bool{start: true}}
}

func (t *trail) end() square { return t.path[len(t.path)-1] }

func (t *trail) exits(from square) []square {
	return t.within(from, 2, func(to square) bool { return from.reaches(to) && !t.visited[to] })
}

// advance goes to the choice with the fewest exits, which is Warnsdorff's rule.
func (t *trail) advance(random *rand.Rand, choices []square) bool {
	if len(choices) == 0 {
		return false
	}
	random.Shuffle(len(choices), func(i, j int) { choices[i], choices[j] = choices[j], choices[i] })
	next := slices.MinFunc(choices, func(x, y square) int { return len(t.exits(x)) - len(t.exits(y)) })
	t.path, t.visited[next] = append(t.path, next), true
	return true
}

// walk visits every square from start. If wrong is not nil, exactly one move is
// one that it allows and no knight makes: the move to step, or any if that is 0.
func (b board) walk(random *rand.Rand, start square, wrong func(from, to square) bool, step int) []square {
	for {
		t, wrongAt := b.begin(start), step
		if wrong != nil && step == 0 {
			wrongAt = 2 + random.IntN(b.area()-3)
		}
		for moved := true; moved; {
			from, choices := t.end(), t.exits(t.end())
			if len(t.path) == wrongAt {
				choices = b.within(from, b.area(), func(to square) bool { return !t.visited[to] && !from.reaches(to) && wrong(from, to) })
			}
			if len(choices) > 1 && random.IntN(8) == 0 { // the rule alone never strands the last square
				choices = choices[random.IntN(len(choices)):][:1]
			}
			moved = t.advance(random, choices)
		}
		if len(t.path) == b.area() {
			return t.path
		}
	}
}

// hasClosedTour is Schwenk's theorem.
func (b board) hasClosedTour() bool {
	short, long := min(b.rows, b.cols), max(b.rows, b.cols)
	return b.area()%2 == 0 && short > 2 && short != 4 && (short != 3 || long > 8)
}

// closedTour gets past a dead end by joining it to an earlier square, and reversing what lies between.
func (b board) closedTour(random *rand.Rand) []square {
	t := b.begin(square{})
	for round := 1; len(t.path) < b.area() || !t.end().reaches(t.path[0]); round++ {
		if round%(100*b.area()) == 0 { // some paths cannot be mended this way
			t = b.begin(square{})
		}
		if t.advance(random, t.exits(t.end())) {
			continue
		}
		joins := b.within(t.end(), 2, t.end().reaches)
		if random.IntN(16) == 0 {
			slices.Reverse(t.path)
		} else {
			slices.Reverse(t.path[slices.Index(t.path, joins[random.IntN(len(joins))])+1:])
		}
	}
	return t.path
}
