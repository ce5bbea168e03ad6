package host

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"time"

	"github.com/arbiter/arbiter/host/internal/model/problem"
	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/checkertest"
)

// A Status says how one part of a package fared in [Judge.Verify].
type Status string

// The statuses. Only Failed means that the package is wrong.
const (
	Passed  Status = "ok"
	Warned  Status = "warning"
	Skipped Status = "skipped"
	Failed  Status = "failed"
)

// A Finding is one thing that [Judge.Verify] tried.
type Finding struct {
	Subject string  `json:"subject"` // mostly a path in the package
	Status  Status  `json:"status"`
	Message string  `json:"message"`
	Result  *Result `json:"result,omitempty"` // if something was judged
	Output  string  `json:"output,omitempty"` // the start of an example output
}

// Verify holds a package against its own promises, and passes each finding to
// report, in order. It judges the example outputs and the jury's answers, tries
// the checker with broken outputs, runs the input validators, derives the time
// limit if none is stated, and runs the example solutions.
func (j *Judge) Verify(ctx context.Context, ref string, report func(Finding)) error {
	p, err := j.load(ref)
	if err != nil {
		return err
	}
	ctx, done := j.within(ctx)
	defer done()
	v := &verification{judge: j, problem: p, report: func(f Finding) {
		if ctx.Err() == nil {
			f.Subject, f.Message = checker.Printable(f.Subject, maxText), checker.Printable(f.Message, maxText)
			report(f)
		}
	}}
	for _, warning := range p.Warnings {
		v.report(Finding{Subject: "package", Status: Warned, Message: warning})
	}
	if p.Statement() == "" {
		v.report(Finding{Subject: "statement", Status: Warned, Message: "there is none"})
	}
	for _, step := range []func(context.Context) error{v.examples, v.answers, v.inputs, v.solutions} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return context.Cause(ctx)
}

type verification struct {
	judge   *Judge
	problem *loaded
	report  func(Finding)
}

// acceptable is what the format calls accepted, which includes a part of the points.
func (v *verification) acceptable(r Result) bool {
	return r.Verdict == AC || r.Verdict == PC && v.problem.Scoring
}

func (v *verification) check(ctx context.Context, c *problem.Case, output checker.Data, explain bool) (Result, error) {
	return (&check{judge: v.judge, problem: v.problem, test: c}).judgeNow(ctx, output, explain)
}

// examples judges the .out files, as they are on disk.
func (v *verification) examples(ctx context.Context) error {
	p := v.problem
	for _, c := range slices.Concat(p.ValidOutputs, p.Cases, p.InvalidOutputs) {
		if c.Output == "" {
			continue
		}
		began := time.Now()
		output, err := fs.ReadFile(p.Files, c.Output)
		if err != nil {
			return err
		}
		result, err := v.check(ctx, c, checker.Bytes(output), true)
		if err != nil {
			return err
		}
		v.judge.logVerdict(ctx, &result, p.Checker.Plugin, "", began)
		f := Finding{Subject: c.ID, Status: Passed, Message: result.Message, Result: &result, Output: checker.Printable(string(output), 400)}
		switch invalid := slices.Contains(p.InvalidOutputs, c); {
		case result.Verdict == JE:
			f.Status = Failed
		case invalid && v.acceptable(result):
			f.Status, f.Message = Failed, "it should be rejected, but: "+result.Message
		case !invalid && !v.acceptable(result):
			f.Status, f.Message = Failed, "it should be accepted, but: "+result.Message
		}
		v.report(f)
	}
	return nil
}

// answers judges each answer as an output, and then breaks a small one in the ways that authors forget.
func (v *verification) answers(ctx context.Context) error {
	const smallAnswer = 1 << 20
	accepted := 0
	var example *problem.Case
	var text []byte
	for _, c := range v.problem.Cases {
		data, _ := c.Data() // the check reports a fault
		result, err := v.check(ctx, c, data.Answer, false)
		switch {
		case err != nil:
			return err
		case result.Verdict == JE:
			v.report(Finding{Subject: c.Answer, Status: Failed, Message: result.Message, Result: &result})
			return nil // the other cases would most likely say the same
		case !v.acceptable(result):
			v.report(Finding{Subject: c.Answer, Status: Warned, Message: "the jury's own answer is rejected: " + result.Message, Result: &result})
			continue
		}
		accepted++
		if len(text) == 0 && data.Answer.Size() < smallAnswer {
			example = c
			if text, err = io.ReadAll(data.Answer.Reader()); err != nil {
				return err
			}
		}
	}
	if accepted > 0 {
		v.report(Finding{Subject: "answers", Status: Passed, Message: fmt.Sprintf("%d of %d are accepted as outputs", accepted, len(v.problem.Cases))})
	}
	if example == nil {
		return v.probe(ctx, v.problem.Cases[0], nil)
	}
	return v.probe(ctx, example, text)
}

func (v *verification) probe(ctx context.Context, c *problem.Case, accepted []byte) error {
	probes := checkertest.Probes(accepted)
	sound := 0
	for _, p := range probes {
		result, err := v.check(ctx, c, checker.Bytes(p.Output), false)
		f := Finding{Subject: "checker", Status: Warned, Result: &result}
		switch {
		case err != nil:
			return err
		case result.Verdict == JE:
			f.Status, f.Message = Failed, fmt.Sprintf("with %s on %s, it gives no verdict: %s", p.Name, c.ID, result.Message)
		case p.Junk && v.acceptable(result):
			f.Message = fmt.Sprintf("it accepts %s on %s", p.Name, c.ID)
		case p.Harmless && accepted != nil && !v.acceptable(result):
			f.Message = fmt.Sprintf("with %s, it rejects the answer of %s", p.Name, c.ID)
		default:
			sound++
			continue
		}
		v.report(f)
	}
	if sound == len(probes) {
		v.report(Finding{Subject: "checker", Status: Passed, Message: fmt.Sprintf("%d broken or re-saved outputs get fitting verdicts", sound)})
	}
	return nil
}
