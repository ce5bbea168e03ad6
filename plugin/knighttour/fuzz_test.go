package knighttour_test

import (
	"strings"
	"testing"

	"github.com/arbiter/arbiter/plugin/knighttour"
	"github.com/arbiter/arbiter/shared/checker"
)

func FuzzOptionsAndInput(f *testing.F) {
	f.Add("size=3x4 start=a1", "")
	f.Add("input=rows,cols,row,col ends=closed", "3 4 0 0")
	f.Fuzz(func(t *testing.T, args, input string) {
		broken := checker.Bytes([]byte("0 3 6\n5 8 1\n2 7 4"))
		verdict, err := knighttour.New().Validate(t.Context(), &checker.Case{Args: strings.Fields(args), Input: checker.Bytes([]byte(input)), Output: broken})
		if err == nil && verdict.Outcome() == checker.Accepted {
			t.Errorf("a broken tour is accepted: %+v", verdict)
		}
	})
}
