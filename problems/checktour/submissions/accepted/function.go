//go:build ignore

package leetcode

import "math"

func checkValidGrid(grid [][]int) bool {
	squares := make([][2]float64, len(grid)*len(grid))
	for r, row := range grid {
		for c, step := range row {
			squares[step] = [2]float64{float64(r), float64(c)}
		}
	}
	for step, to := range squares[1:] {
		if from := squares[step]; math.Abs((from[0]-to[0])*(from[1]-to[1])) != 2 {
			return false
		}
	}
	return grid[0][0] == 0
}
