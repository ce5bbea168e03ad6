package checkertest_test

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/checkertest"
)

// careless has each slip that Run should find.
func careless(_ context.Context, c *checker.Case) (checker.Verdict, error) {
	output, err := c.Output.Bytes()
	if output[0] == '3' && strings.HasSuffix(string(output), "\n") && !strings.Contains(string(output), "\r") {
		return checker.Accept("three"), err
	}
	return checker.Reject("wrong", "not three"), err
}

func TestRunFindsSlips(t *testing.T) {
	if os.Getenv("AS_AUTHOR") != "" {
		checkertest.Run(t, checker.Func(careless), []checkertest.Case{
			{Answer: "three\n", Output: "3\n", Want: checker.Accepted},
			{Output: "4\n", Want: checker.Rejected, WantCode: "other"},
			{Output: "4\n", WantError: true},
		})
		return
	}
	author := exec.Command(os.Args[0], "-test.run=^TestRunFindsSlips$", "-test.v")
	author.Env = append(os.Environ(), "AS_AUTHOR=1")
	said, err := author.CombinedOutput()
	if err == nil {
		t.Error("the careless checker passed")
	}
	for _, want := range []string{
		"with an empty output, got a judge error in place of a verdict: the checker panicked",
		"warning: with trailing junk, got Accepted",
		"warning: with CRLF line ends, got Rejected",
		"warning: with no last newline, got Rejected",
		"warning: with the jury's own answer, got Rejected",
		"got Rejected wrong (not three), want Rejected other",
		"want a judge error",
	} {
		if !strings.Contains(string(said), want) {
			t.Errorf("it did not say %q:\n%s", want, said)
		}
	}
}
