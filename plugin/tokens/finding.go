package tokens

import (
	"fmt"

	"github.com/arbiter/arbiter/shared/checker"
)

const (
	asExpected    = "ok"
	wrongSpace    = "wrong_space"
	wrongToken    = "wrong_token"
	extraOutput   = "extra_output"
	missingOutput = "missing_output"
)

// A finding says where a comparison ended, and why.
type finding struct {
	code                   string
	matched                int // how many tokens came before
	got, want              []byte
	outputLine, answerLine int
}

func (f finding) verdict() checker.Verdict {
	var v checker.Verdict
	switch f.code {
	case asExpected:
		return checker.Accept("%s as expected", plural(f.matched))
	case wrongSpace:
		return checker.Reject(f.code, "line %d: the whitespace differs from the answer's", f.outputLine)
	case extraOutput:
		return checker.Reject(f.code, "line %d: %s follows the end of the answer", f.outputLine, quote(f.got))
	case missingOutput:
		v = checker.Reject(f.code, "line %d: the output ends too soon, after %s", f.outputLine, plural(f.matched))
	case wrongToken:
		v = checker.Reject(f.code, "line %d: token %d, %s, is wrong", f.outputLine, f.matched+1, quote(f.got))
	}
	return v.WithNote("expected %s (line %d of the answer)", quote(f.want), f.answerLine)
}

func quote(token []byte) string { return checker.Quote(string(token[:min(len(token), 100)])) }

func plural(tokens int) string {
	if tokens == 1 {
		return "1 token"
	}
	return fmt.Sprintf("%d tokens", tokens)
}
