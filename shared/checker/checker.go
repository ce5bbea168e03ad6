// Package checker holds what a checker's author works with: the [Validator]
// interface, the [Case] it is given and the [Verdict] it returns.
package checker

import "context"

// A Validator decides whether a submission is right.
//
// A fault of the contestant is a Verdict. Any other fault, such as an unknown
// argument or broken test data, is an error, and becomes a judge error. Its
// first line is the result's message; further lines are for the jury alone.
// A process is given one case at a time, so a Validator needs no locks.
type Validator interface {
	Validate(ctx context.Context, c *Case) (Verdict, error)
}

// Func lets a plain function be a [Validator].
type Func func(ctx context.Context, c *Case) (Verdict, error)

// Validate calls f.
func (f Func) Validate(ctx context.Context, c *Case) (Verdict, error) { return f(ctx, c) }

// A Case is one submission for one test. Cases share memory, so a Validator
// must not change one.
type Case struct {
	Input   Data     // the test's input; trusted
	Answer  Data     // the jury's answer; trusted, and may be empty
	Output  Data     // the submission; untrusted
	Args    []string // from the problem definition
	Explain bool     // the caller wants a Figure with the verdict
}
