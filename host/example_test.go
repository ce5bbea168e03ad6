package host_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/arbiter/arbiter/host"
)

// A program's main must begin with host.Init(builtin.Checkers()), which gives
// the judge the built-in checkers. Here TestMain has done so.
func Example() {
	judge, err := host.Open(host.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer judge.Close()

	result, err := judge.Check(context.Background(), host.Request{
		Problem: "knighttour",
		Output:  strings.NewReader("[[0,3,6],[5,8,1],[2,7,4]]"),
	})
	if err != nil {
		fmt.Println("the request is wrong:", err)
		return
	}
	fmt.Println(result.Verdict, result.Code)
	fmt.Println(result.Message)
	// Output:
	// WA illegal_move
	// step 7 at (2,1) to step 8 at (1,1) is not a knight's move (read as 3×3 grid from 0)
}
