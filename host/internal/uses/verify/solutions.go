package verify

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/arbiter/arbiter/host/internal/engine/judge"
	"github.com/arbiter/arbiter/host/internal/model/problem"
	"github.com/arbiter/arbiter/host/internal/model/result"
)

// solutions runs the example solutions side by side, and reports them in order.
func (v *verification) solutions(ctx context.Context) error {
	p := v.problem
	if p.SubmitAnswer {
		return nil
	}
	solutions, err := p.Solutions()
	if err != nil {
		v.report(Finding{Subject: "submissions", Status: Failed, Message: err.Error()})
		return nil
	}
	if len(solutions) == 0 {
		v.report(Finding{Subject: "submissions", Status: Warned, Message: "there are no example solutions"})
		return nil
	}
	limit, err := v.judge.FreshTimeLimit(ctx, p)
	if err != nil {
		v.report(Finding{Subject: "time limit", Status: Failed, Message: err.Error()})
		return nil
	}
	if p.Limits.Time == 0 {
		v.report(Finding{Subject: "time limit", Status: Passed, Message: fmt.Sprintf("%v on this machine, as the package states none", limit)})
	}
	findings := make([]chan Finding, len(solutions))
	turns := make(chan struct{}, v.judge.Cores())
	for i := range findings {
		findings[i] = make(chan Finding, 1)
	}
	go func() {
		for i, s := range solutions {
			turns <- struct{}{}
			go func() {
				findings[i] <- v.solution(ctx, s, limit)
				<-turns
			}()
		}
	}()
	for _, finding := range findings {
		v.report(<-finding)
	}
	return nil
}

func (v *verification) solution(ctx context.Context, s problem.Solution, limit time.Duration) Finding {
	f := Finding{Subject: s.Path, Status: Skipped}
	if len(s.Promises) == 0 {
		f.Message = "its folder promises no verdict"
		return f
	}
	began := time.Now()
	r, err := v.judge.RunSolution(ctx, v.problem, s, limit)
	if err != nil {
		f.Status = statusOfFault(err)
		f.Message = err.Error()
		return f
	}
	f.Message = r.Message
	if r.CannotRunHere() {
		return f
	}
	v.judge.LogVerdict(ctx, v.problem, &r, s.Path, began)
	f.Status = Failed
	f.Result = &r
	if r.Verdict == result.JE || r.Verdict == result.CE {
		return f
	}
	if r.Case != "" {
		f.Message = r.Case + ": " + r.Message
	}
	for _, promise := range s.Promises {
		if broken := v.breach(promise, r); broken != "" {
			f.Message = broken
			return f
		}
	}
	f.Status = Passed
	slowest := slices.Max(append(judge.BoundingTimes(s, r), 0))
	if multiplier := v.problem.Limits.TimeMultiplier; v.problem.Limits.Time > 0 && float64(slowest)*multiplier > float64(limit) {
		f.Status = Warned
		f.Message = fmt.Sprintf("it takes %v, so the time limit of %v is less than %v times that", slowest, limit, multiplier)
	}
	return f
}
