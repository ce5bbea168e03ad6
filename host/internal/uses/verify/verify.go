// Package verify holds a package against its own promises.
//
// It judges the example outputs and the jury's answers, tries the checker with
// broken outputs, runs the input validators, derives the time limit if none is
// stated, and runs the example solutions. Each step reports its findings as it goes.
// An interactive or multi-pass problem has no outputs to judge, so its checker is
// tried with broken programs instead.
package verify

import (
	"context"

	"github.com/arbiter/arbiter/host/internal/engine/judge"
	"github.com/arbiter/arbiter/host/internal/model/result"
	"github.com/arbiter/arbiter/shared/checker"
)

// A Status says how one part of a package fared.
type Status string

// The statuses. Only Failed means that the package is wrong.
const (
	Passed  Status = "ok"
	Warned  Status = "warning"
	Skipped Status = "skipped"
	Failed  Status = "failed"
)

// A Finding is one thing that was tried.
type Finding struct {
	Subject string         `json:"subject"` // mostly a path in the package
	Status  Status         `json:"status"`
	Message string         `json:"message"`
	Result  *result.Result `json:"result,omitempty"` // if something was judged
	Output  string         `json:"output,omitempty"` // the start of an example output
}

// Problem verifies the problem that has a name or a path, and passes each finding to report, in order.
func Problem(ctx context.Context, j *judge.Judge, ref string, report func(Finding)) error {
	p, err := j.Problem(ref)
	if err != nil {
		return err
	}
	defer p.Release()
	ctx, cancel := j.Within(ctx)
	defer cancel()
	v := &verification{judge: j, problem: p, report: func(f Finding) {
		if ctx.Err() == nil {
			f.Subject = checker.Printable(f.Subject, result.MaxText)
			f.Message = checker.Printable(f.Message, result.MaxText)
			report(f)
		}
	}}
	for _, warning := range p.Warnings {
		v.report(Finding{Subject: "package", Status: Warned, Message: warning})
	}
	if p.Statement == "" {
		v.report(Finding{Subject: "statement", Status: Warned, Message: "there is none"})
	}
	steps := []func(context.Context) error{v.examples, v.answers, v.inputs, v.solutions}
	if p.NeedsProgram() {
		steps = []func(context.Context) error{v.skipExamples, v.interactions, v.brokenPrograms, v.inputs, v.solutions}
	}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return context.Cause(ctx)
}

type verification struct {
	judge   *judge.Judge
	problem *judge.Problem
	report  func(Finding)
}

// acceptable is what the format calls accepted, which includes a part of the points.
func (v *verification) acceptable(r result.Result) bool {
	return r.Verdict == result.AC || r.Verdict == result.PC && v.problem.Scoring
}
