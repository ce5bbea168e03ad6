// Command arbiter-checker-queens checks n queens on an n×n board. The input is
// n, and the output is the column, from 1, of the queen in each row.
package main

import (
	"context"

	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/checkerrpc"
	"github.com/arbiter/arbiter/shared/scan"
)

func main() { checkerrpc.Serve(scan.Func(validate)) }

type line struct {
	direction string
	offset    int
}

func validate(_ context.Context, c *scan.Case) (checker.Verdict, error) {
	n := c.Input.Int(1, 100_000)
	holder := map[line]int{} // the row of the queen on each line
	for row := 1; row <= n; row++ {
		column := c.Output.Int(1, n) // if there is none, the checker ends here and says so
		for _, l := range []line{{"column", column}, {"diagonal", row - column}, {"antidiagonal", row + column}} {
			if other := holder[l]; other != 0 {
				return checker.Reject("attack", "the queens of rows %d and %d are on one %s", other, row, l.direction), nil
			}
			holder[l] = row
		}
	}
	return checker.Accept("%d queens, and none attacks another", n), nil
}
