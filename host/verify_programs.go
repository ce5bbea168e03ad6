package host

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/arbiter/arbiter/host/internal/model/problem"
	"github.com/arbiter/arbiter/host/internal/parts/lang"
)

const inputValidatorTime = time.Minute

// inputs runs each input validator on every input that must be valid, and then
// sees that one of them refuses each that must not.
func (v *verification) inputs(ctx context.Context) error {
	p := v.problem
	languages, err := v.judge.languages()
	if err != nil {
		return err
	}
	unrefused, allRan := slices.Clone(p.InvalidInputs), true
	for _, name := range slices.Concat(p.Programs("input_validators"), p.Programs("input_format_validators")) {
		command, err := v.judge.builder().Trusted(ctx, p.Problem, name, languages)
		if err != nil {
			allRan = false
			v.report(Finding{Subject: name, Status: statusOfFault(err), Message: err.Error()})
			continue
		}
		valid := slices.Concat(p.Cases, p.ValidOutputs, p.InvalidOutputs)
		finding := Finding{Subject: name, Status: Passed, Message: fmt.Sprintf("it accepts all %d inputs", len(valid))}
		for _, c := range valid {
			if err := v.validateInput(ctx, name, command, c); err != nil {
				finding.Status, finding.Message = Failed, fmt.Sprintf("it refuses %s: %v", c.Input, err)
				break
			}
		}
		v.report(finding)
		unrefused = slices.DeleteFunc(unrefused, func(c *problem.Case) bool { return v.validateInput(ctx, name, command, c) != nil })
	}
	if allRan {
		for _, c := range unrefused {
			v.report(Finding{Subject: c.ID, Status: Failed, Message: "no input validator refuses it"})
		}
	}
	if len(unrefused) == 0 && len(p.InvalidInputs) > 0 {
		v.report(Finding{Subject: "invalid_input", Status: Passed, Message: fmt.Sprintf("all %d are refused", len(p.InvalidInputs))})
	}
	return nil
}

// statusOfFault tells what this machine lacks from what is wrong with the package.
func statusOfFault(err error) Status {
	if errors.Is(err, lang.ErrUnknown) || errors.Is(err, lang.ErrNotInstalled) {
		return Skipped
	}
	return Failed
}

func (v *verification) validateInput(ctx context.Context, name string, command []string, c *problem.Case) error {
	const valid = 42
	input, err := v.problem.Data(c.Input)
	if err != nil {
		return err
	}
	dir, err := v.judge.scratch.MkdirTemp("validator")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	ctx, cancel := context.WithTimeout(ctx, inputValidatorTime)
	defer cancel()
	base := path.Base(name)
	own := c.InputValidatorArgs[strings.TrimSuffix(base, path.Ext(base))]
	if own == nil {
		own = c.InputValidatorArgs[base]
	}
	cmd := exec.CommandContext(ctx, command[0], slices.Concat(command[1:], c.InputValidatorArgs[""], own, c.ProgramArgs)...)
	cmd.Dir, cmd.Stdin, cmd.WaitDelay = dir, input.Reader(), time.Second
	said, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		return err
	}
	if cmd.ProcessState.ExitCode() != valid {
		return fmt.Errorf("%s, not 42\n%s", cmd.ProcessState, strings.TrimSpace(string(said[max(0, len(said)-1000):])))
	}
	return nil
}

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
	limit, err := v.judge.rememberedTimeLimit(ctx, p, true)
	if err != nil {
		v.report(Finding{Subject: "time limit", Status: Failed, Message: err.Error()})
		return nil
	}
	if p.Limits.Time == 0 {
		v.report(Finding{Subject: "time limit", Status: Passed, Message: fmt.Sprintf("%v on this machine, as the package states none", limit)})
	}
	findings := make([]chan Finding, len(solutions))
	turns := make(chan struct{}, cap(v.judge.cores))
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
	result, err := v.judge.runSolution(ctx, v.problem, s, limit)
	if err != nil {
		f.Status, f.Message = statusOfFault(err), err.Error()
		return f
	}
	f.Message = result.Message
	if result.cannotRunHere() {
		return f
	}
	v.judge.logVerdict(ctx, &result, v.problem.Checker.Plugin, s.Path, began)
	f.Status, f.Result = Failed, &result
	if result.Verdict == JE || result.Verdict == CE {
		return f
	}
	if result.Case != "" {
		f.Message = result.Case + ": " + result.Message
	}
	for _, promise := range s.Promises {
		if broken := v.breach(promise, result); broken != "" {
			f.Message = broken
			return f
		}
	}
	f.Status = Passed
	slowest := time.Duration(slices.Max(append(boundingTimes(s, result), 0))) * time.Millisecond
	if multiplier := v.problem.Limits.TimeMultiplier; v.problem.Limits.Time > 0 && float64(slowest)*multiplier > float64(limit) {
		f.Status, f.Message = Warned, fmt.Sprintf("it takes %v, so the time limit of %v is less than %v times that", slowest, limit, multiplier)
	}
	return f
}

// breach says how a result breaks a promise, or returns "".
func (v *verification) breach(promise problem.Promise, result Result) string {
	required, mentioned := len(promise.Required) == 0, promise.Message == ""
	for _, t := range result.Tests {
		if !promise.Covers(t.Case) {
			continue
		}
		verdict := v.inFormatTerms(t.Result)
		if len(promise.Permitted) > 0 && !slices.Contains(promise.Permitted, verdict) {
			return fmt.Sprintf("only %s is permitted, but %s gets %s: %s", strings.Join(promise.Permitted, " or "), t.Case, t.Verdict, t.Message)
		}
		required = required || slices.Contains(promise.Required, verdict)
		mentioned = mentioned || strings.Contains(t.Message+"\n"+t.JuryNote, promise.Message)
	}
	scores := []GroupResult{{Score: *result.Score}}
	if promise.Cases != "" {
		scores = slices.DeleteFunc(slices.Clone(result.Groups), func(g GroupResult) bool { return !promise.Covers(g.Group) })
	}
	for _, g := range scores {
		if s := promise.Score; len(s) > 0 && (g.Score < s[0]-scoreTolerance || g.Score > s[1]+scoreTolerance) {
			return fmt.Sprintf("its score should be from %v to %v, but is %v", s[0], s[1], g.Score)
		}
	}
	switch {
	case !required:
		return fmt.Sprintf("some case should get %s, but none does", strings.Join(promise.Required, " or "))
	case !mentioned:
		return fmt.Sprintf("some case's message should hold %q, but none does", promise.Message)
	case promise.Overall != "" && promise.Overall != string(result.Verdict):
		return fmt.Sprintf("it should get %s, but gets %s", promise.Overall, result.Verdict)
	}
	return ""
}

// inFormatTerms maps a verdict to the four that the package format knows.
func (v *verification) inFormatTerms(r Result) string {
	switch {
	case v.acceptable(r):
		return string(AC)
	case r.Verdict == MLE:
		return string(RTE)
	case r.Verdict == PC, r.Verdict == PE, r.Verdict == OLE:
		return string(WA)
	}
	return string(r.Verdict)
}
