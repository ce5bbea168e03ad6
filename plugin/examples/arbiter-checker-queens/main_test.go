package main

import (
	"testing"

	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/checkertest"
	"github.com/arbiter/arbiter/shared/scan"
)

func TestQueens(t *testing.T) {
	checkertest.Run(t, scan.Func(validate), []checkertest.Case{
		{Name: "four", Input: "4", Answer: "3 1 4 2", Output: "2 4 1 3\n", Want: checker.Accepted},
		{Name: "column", Input: "4", Output: "2 4 2 3", Want: checker.Rejected, WantCode: "attack"},
		{Name: "diagonal", Input: "4", Output: "1 2 4 3", Want: checker.Rejected, WantCode: "attack"},
		{Name: "antidiagonal", Input: "2", Output: "2 1", Want: checker.Rejected, WantCode: "attack"},
		{Name: "off the board", Input: "4", Output: "2 4 1 5", Want: checker.Rejected, WantCode: "out_of_range"},
		{Name: "too few", Input: "4", Output: "2 4 1", Want: checker.Unreadable},
		{Name: "too many", Input: "4", Output: "2 4 1 3 1", Want: checker.Unreadable},
		{Name: "broken input", Input: "0", WantError: true},
	})
}
