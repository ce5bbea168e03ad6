package knighttour

import (
	"errors"
	"fmt"
	"strings"

	"github.com/arbiter/arbiter/plugin/knighttour/internal/rules"
	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/scan"
)

// A phrase is words that are compared without regard to case or spacing.
type phrase []string

func (p phrase) String() string { return strings.Join(p, " ") }

func (p phrase) begins(text checker.Data) (bool, error) { return p.match(text, false) }

func (p phrase) is(text checker.Data) (bool, error) { return p.match(text, true) }

func (p phrase) match(text checker.Data, whole bool) (bool, error) {
	s := scan.New(text)
	same := true
	for _, word := range p {
		same = same && strings.EqualFold(s.Token(), word)
	}
	same = same && (!whole || !s.More())
	if s.Err() != nil {
		_, err := s.Verdict()
		return false, err
	}
	return same, nil
}

// judgeTourOrNone holds "there is no tour" against the jury's answer, since
// which start squares have a tour follows no simple rule.
func (o *options) judgeTourOrNone(c *checker.Case, asked *rules.Rules) (checker.Verdict, error) {
	saysNone, outputErr := o.none.is(c.Output)
	isNone, answerErr := o.none.is(c.Answer)
	switch err := errors.Join(outputErr, answerErr); {
	case err != nil:
		return checker.Verdict{}, err
	case saysNone && isNone:
		return checker.Accept("there is indeed no tour"), nil
	case saysNone && !scan.New(c.Answer).More():
		return checker.Verdict{}, fmt.Errorf("the submission says %q, and the jury's answer is empty", o.none)
	case saysNone:
		return checker.Reject("missed_tour", "the output says %q, but there is a tour", o.none), nil
	}
	verdict, err := o.judgeOutput(c, asked)
	if isNone && verdict.Outcome() == checker.Accepted {
		return checker.Verdict{}, fmt.Errorf("the jury's answer is wrong\nit is %q, but the submission is %s", o.none, verdict.Message())
	}
	return verdict, err
}

// judgeDecision judges a contestant who says whether the test's input is a tour.
func (o *options) judgeDecision(c *checker.Case) (checker.Verdict, error) {
	truth, err := o.judgeTour(c.Input, &o.rules, c.Explain)
	if err != nil {
		return checker.Verdict{}, err
	}
	if truth.Outcome() == checker.Unreadable {
		return checker.Verdict{}, fmt.Errorf("the test's input is broken\n%s", truth.Message())
	}
	right, wrong, reason := o.valid, o.invalid, "the input is "+truth.Message()
	if truth.Outcome() != checker.Accepted {
		right, wrong, reason = o.invalid, o.valid, truth.Message()
	}
	saysRight, rightErr := right.is(c.Output)
	saysWrong, wrongErr := wrong.is(c.Output)
	juryIsWrong, juryErr := wrong.is(c.Answer)
	switch err := errors.Join(rightErr, wrongErr, juryErr); {
	case err != nil:
		return checker.Verdict{}, err
	case juryIsWrong:
		return checker.Verdict{}, fmt.Errorf("the jury's answer is wrong\nit is %q, but %s", wrong, reason)
	case saysRight:
		return checker.Accept("%q is right: %s", right, reason).WithFigure(truth.Figure()), nil
	case saysWrong:
		return checker.Reject("wrong_decision", "%q is wrong: %s", wrong, reason).WithFigure(truth.Figure()), nil
	}
	start := make([]byte, min(c.Output.Size(), 64))
	_, _ = c.Output.ReadAt(start, 0) // it was read just now
	return checker.Malformed("expected only %q or %q, found %s", o.valid, o.invalid, checker.Quote(string(start))), nil
}
