package checkertest

import (
	"fmt"

	"github.com/arbiter/arbiter/shared/checker"
)

// An expectation is what a row of an author's table must get.
type expectation struct {
	outcome    checker.Outcome
	code       string // empty if any will do
	judgeError bool
}

// compare says how the checker's reply differs from e, or returns nil.
func (e expectation) compare(v checker.Verdict, err error) error {
	switch {
	case e.judgeError && err == nil:
		return fmt.Errorf("got %s, want a judge error", describe(v))
	case e.judgeError:
		return nil
	case err != nil:
		return fmt.Errorf("got a judge error: %w", err)
	case v.Outcome() != e.outcome, e.code != "" && v.Code() != e.code:
		return fmt.Errorf("got %s, want %s %s", describe(v), outcomeNames[e.outcome], e.code)
	}
	return nil
}

var outcomeNames = map[checker.Outcome]string{
	0: "no verdict", checker.Accepted: "Accepted", checker.Rejected: "Rejected",
	checker.Unreadable: "Unreadable", checker.Fractional: "Fractional", checker.Scored: "Scored",
}

func describe(v checker.Verdict) string {
	return fmt.Sprintf("%s %s (%s)", outcomeNames[v.Outcome()], v.Code(), v.Message())
}
