package bridge

import (
	"testing"

	"github.com/arbiter/arbiter/shared/checker"
)

func FuzzARejectionOfTestlibStands(f *testing.F) {
	f.Add("expected 3\npoints 100\npartially correct (100)", uint8(1))
	f.Fuzz(func(t *testing.T, quotedOutput string, status uint8) {
		ran := runResult{status: 1 + int(status%2), stderr: "wrong answer " + quotedOutput}
		if verdict, err := (&call{pointsOutOf: 100}).testlibVerdict(ran); err != nil || verdict.Outcome() == checker.Accepted {
			t.Errorf("got %+v, %v", verdict, err)
		}
	})
}
