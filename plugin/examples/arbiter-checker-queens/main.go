// Command arbiter-checker-queens checks n queens on an n×n board. The input is
// n, and the output is the column, from 1, of the queen in each row.
package main

import (
	"context"

	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/checkerrpc"
	"github.com/arbiter/arbiter/shared/scan"
)

func main() { checkerrpc.Serve(checker.Func(validate)) }

func validate(_ context.Context, c *checker.Case) (checker.Verdict, error) {
	input, output := scan.New(c.Input), scan.New(c.Output)
	n := input.Int(1, 100_000)
	if err := input.End(); err != nil {
		return checker.Verdict{}, err
	}
	columns := make([]int, n)
	for row := range columns {
		columns[row] = output.Int(1, n)
	}
	if output.End() != nil {
		return output.Verdict()
	}
	type line struct {
		direction string
		offset    int
	}
	holder := map[line]int{} // the row, from 1, of the queen on each line
	for i, col := range columns {
		for _, l := range []line{{"column", col}, {"diagonal", i - col}, {"antidiagonal", i + col}} {
			if other := holder[l]; other != 0 {
				return checker.Reject("attack", "the queens of rows %d and %d are on one %s", other, i+1, l.direction), nil
			}
			holder[l] = i + 1
		}
	}
	return checker.Accept("%d queens, and none attacks another", n), nil
}
