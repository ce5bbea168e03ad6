package bridge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/arbiter/arbiter/shared/checker"
)

// Interact hands the pipes to the package's own program, so no byte passes through the bridge.
func (bridge) Interact(ctx context.Context, c *checker.Case, program io.ReadWriter) (checker.Verdict, error) {
	pipes, ok := program.(interface{ Files() (from, to *os.File) })
	if !ok {
		return checker.Verdict{}, errors.New("the bridge can talk only through pipes")
	}
	var talk streams
	talk.stdin, talk.stdout = pipes.Files()
	return withCall(c, func(k *call) (checker.Verdict, error) {
		switch {
		case k.protocol == "kattis":
			return k.kattisOn(ctx, talk)
		case k.protocol == "testlib" && len(k.interactor) > 0:
			return k.testlibDialogue(ctx, talk)
		}
		return checker.Verdict{}, fmt.Errorf("a checker of the protocol %q is no interactor", k.protocol)
	})
}

// testlibDialogue runs the interactor, and then the checker on the file that it wrote, as Polygon does.
func (k *call) testlibDialogue(ctx context.Context, talk streams) (checker.Verdict, error) {
	if k.newAnswer != "" {
		k.output = k.newAnswer
	}
	ran, err := k.runCommand(ctx, talk, slices.Concat(k.interactor, []string{k.input, k.output, k.answer}))
	if err != nil {
		return checker.Verdict{}, err
	}
	if v, err := k.testlibVerdict(ran); err != nil || v.Outcome() != checker.Accepted {
		return v, err
	}
	k.answer = cmp.Or(k.newAnswer, k.answer)
	return k.testlib(ctx)
}
