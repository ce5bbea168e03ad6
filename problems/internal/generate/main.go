// Command generate writes the test data of the bundled problems that take a
// program. It is seeded, so it writes the same files every time.
//
//	go generate ./problems
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	for name, content := range files() {
		name = filepath.FromSlash(name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(content), 0o644)); err != nil {
			log.Fatal(err)
		}
	}
}

// testData is the content of each file by its path under problems/.
type testData map[string]string

func (d testData) add(problem, id, input, answer string) {
	d[problem+"/data/"+id+".in"], d[problem+"/data/"+id+".ans"] = input+"\n", answer+"\n"
}

func files() testData {
	d := testData{}
	d.findTour(rand.New(rand.NewPCG(1, 0)))
	d.checkTour(rand.New(rand.NewPCG(2, 0)))
	d.closedTour(rand.New(rand.NewPCG(3, 0)))
	d.knightGame()
	return d
}

func (d testData) findTour(random *rand.Rand) {
	b := board{8, 8}
	for i, start := range [][2]int{{2, 1}, {1, 1}, {8, 3}, {4, 5}, {3, 8}, {6, 4}, {7, 7}} {
		id := fmt.Sprintf("secret/%02d", i)
		if i == 0 {
			id = "sample/1"
		}
		path := b.walk(random, square{start[1] - 1, start[0] - 1}, nil, 0)
		d.add("findtour", id, fmt.Sprint(start[0], start[1]), asRows(b.grid(path, 1)))
	}
}

func (d testData) closedTour(random *rand.Rand) {
	for _, group := range []struct {
		name   string
		boards []board
	}{
		{"sample", []board{{5, 6}, {4, 4}}},
		{"secret/1-small", []board{{1, 1}, {2, 6}, {3, 4}, {6, 3}, {4, 6}, {5, 5}, {6, 5}, {6, 6}}},
		{"secret/2-medium", []board{{3, 8}, {3, 10}, {12, 3}, {4, 12}, {7, 8}, {9, 11}, {12, 12}}},
		{"secret/3-large", []board{{5, 30}, {24, 17}, {35, 41}, {41, 50}, {60, 60}}},
	} {
		for i, b := range group.boards {
			answer := "impossible"
			if b.hasClosedTour() {
				answer = asRows(b.grid(b.closedTour(random), 1))
			}
			d.add("closedtour", fmt.Sprintf("%s/%d", group.name, i+1), fmt.Sprint(b.rows, b.cols), answer)
		}
	}
}

// checkTour builds its cases from tours and near-tours: random grids catch almost no wrong solution.
func (d testData) checkTour(random *rand.Rand) {
	d.add("checktour", "sample/1", "[[0,11,16,5,20],[17,4,19,10,15],[12,1,8,21,6],[3,18,23,14,9],[24,13,2,7,22]]", "true")
	d.add("checktour", "sample/2", "[[0,3,6],[5,8,1],[2,7,4]]", "false")
	count := 0
	add := func(name string, b board, path []square) {
		input, _ := json.Marshal(b.grid(path, 0)) // integers cannot fail
		count++
		d.add("checktour", fmt.Sprintf("secret/%02d-%s", count, name), string(input), fmt.Sprint(path[0] == square{} && isWalk(path)))
	}
	five, six, seven := board{5, 5}, board{6, 6}, board{7, 7}
	for _, b := range []board{five, six, seven} {
		add("tour", b, b.walk(random, square{}, nil, 0))
	}
	circle := six.closedTour(random)
	corner := slices.Index(circle, square{})
	circle = slices.Concat(circle[corner:], circle[:corner])
	add("closed-tour", six, circle)
	add("starts-after-corner", six, slices.Concat(circle[1:], circle[:1]))
	add("starts-before-corner", six, slices.Concat(circle[35:], circle[:35]))
	// The other squares form a circle that passes through the corner.
	add("zero-apart", board{3, 3}, []square{{1, 1}, {1, 2}, {2, 0}, {0, 1}, {2, 2}, {1, 0}, {0, 2}, {2, 1}, {0, 0}})
	add("starts-in-first-row", five, five.walk(random, square{0, 4}, nil, 0))
	add("starts-in-first-column", seven, seven.walk(random, square{2, 0}, nil, 0))
	anyJump := func(_, _ square) bool { return true }
	add("no-tour-exists", board{4, 4}, board{4, 4}.walk(random, square{}, anyJump, 15))
	for _, b := range []board{five, six} {
		add("bad-first-move", b, b.walk(random, square{}, anyJump, 1))
		add("bad-last-move", b, b.walk(random, square{}, anyJump, b.area()-1))
	}
	for _, flaw := range flaws(six) {
		add(flaw.name, six, six.walk(random, square{}, flaw.allows, 0))
	}
}

// A flaw is a kind of move that some wrong solution takes for a knight's.
type flaw struct {
	name   string
	allows func(from, to square) bool
}

func flaws(b board) []flaw {
	n := b.cols
	jump := func(rows, cols int) func(from, to square) bool {
		return func(from, to square) bool { return abs(from.row-to.row) == rows && abs(from.col-to.col) == cols }
	}
	wrap := func(rows, cols int) func(from, to square) bool {
		return func(from, to square) bool { return from.reaches(square{to.row + rows, to.col + cols}) }
	}
	return []flaw{
		{"three-along-a-row", jump(0, 3)}, {"three-along-a-column", jump(3, 0)},
		{"four-along-a-row", jump(0, 4)}, {"four-along-a-column", jump(4, 0)},
		{"one-diagonally", jump(1, 1)}, {"two-diagonally", jump(2, 2)}, {"next-square", jump(0, 1)},
		{"wraps-over-the-top", wrap(-n, 0)}, {"wraps-over-the-left", wrap(0, -n)},
		{"wraps-over-the-bottom", wrap(n, 0)}, {"wraps-over-the-right", wrap(0, n)},
		{"wraps-between-rows", func(from, to square) bool {
			return slices.Contains([]int{n - 2, n + 2, 2*n - 1, 2*n + 1}, abs((from.row-to.row)*n+from.col-to.col))
		}},
	}
}

func asRows(grid [][]int) string {
	lines := make([]string, len(grid))
	for i, row := range grid {
		lines[i] = strings.Trim(fmt.Sprint(row), "[]")
	}
	return strings.Join(lines, "\n")
}
