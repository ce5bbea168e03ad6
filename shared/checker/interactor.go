package checker

import (
	"context"
	"errors"
	"io"
)

// An Interactor is the judge's side of an interactive problem.
//
// What it reads from program is what the contestant's program prints, and what
// it writes is that program's input. Neither is buffered, and a write never fails
// because the program has ended. The Case has no Output. Verdicts and errors mean
// what they do for a [Validator]. Reject an early end of the output: if a crash
// or a limit was its cause, the host reports that instead.
type Interactor interface {
	Interact(ctx context.Context, c *Case, program io.ReadWriter) (Verdict, error)
}

// InteractorFunc lets a plain function be an [Interactor].
// It is a [Validator] too, so that it can be served wherever one can.
type InteractorFunc func(ctx context.Context, c *Case, program io.ReadWriter) (Verdict, error)

// Interact calls f.
func (f InteractorFunc) Interact(ctx context.Context, c *Case, program io.ReadWriter) (Verdict, error) {
	return f(ctx, c, program)
}

// Validate fails, since a finished output is no dialogue.
func (InteractorFunc) Validate(context.Context, *Case) (Verdict, error) {
	return Verdict{}, errors.New("this checker is an interactor, so its problem must be declared interactive")
}
