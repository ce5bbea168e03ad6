package checker

import "fmt"

// An Outcome is the kind of a [Verdict]. The zero value is no verdict.
type Outcome int

// The outcomes that a checker can give. Limits and crashes are the host's to judge.
const (
	Accepted   Outcome = iota + 1 // AC
	Rejected                      // WA: read, and wrong
	Unreadable                    // PE
	Fractional                    // earns Score, from 0 to 1, of the test's points
	Scored                        // earns Score points
)

// A Verdict is a checker's decision and its reason. Make one with [Accept],
// [Reject], [Malformed], [Partial] or [Points]. The zero value is no verdict,
// and returning it is a judge error.
type Verdict struct {
	outcome Outcome
	score   float64
	code    string
	message string
	note    string
	figure  Figure
}

// A Figure shows a verdict. Either form may be empty.
type Figure struct {
	// Text is for a terminal, where [bracketed] parts are highlighted.
	Text string `json:"text,omitempty"`
	// SVG is a whole SVG document.
	SVG string `json:"svg,omitempty"`
}

// Accept says that the submission is right. Its code is "ok".
// Here and in the other constructors, the message is formatted as by
// [fmt.Sprintf] and is shown to the contestant.
func Accept(format string, args ...any) Verdict {
	return newVerdict(Accepted, 0, "ok", format, args...)
}

// Reject says that the submission could be read and is wrong. The code names
// the kind of fault for programs, such as "illegal_move".
func Reject(code, format string, args ...any) Verdict {
	return newVerdict(Rejected, 0, code, format, args...)
}

// Malformed says that the submission cannot be read. Its code is "unreadable".
func Malformed(format string, args ...any) Verdict {
	return newVerdict(Unreadable, 0, "unreadable", format, args...)
}

// Partial gives a fraction, from 0 to 1, of the test's points. Its code is "partial".
func Partial(fraction float64, format string, args ...any) Verdict {
	return newVerdict(Fractional, fraction, "partial", format, args...)
}

// Points gives a score in the problem's own points, for problems that have no
// best answer to take a fraction of. Its code is "scored".
func Points(points float64, format string, args ...any) Verdict {
	return newVerdict(Scored, points, "scored", format, args...)
}

func newVerdict(outcome Outcome, score float64, code, format string, args ...any) Verdict {
	v := Verdict{outcome: outcome, score: score, code: code}
	if format == "%s" && len(args) == 1 { // as every verdict is rebuilt on either side of the wire
		v.message, _ = args[0].(string)
	}
	if v.message == "" {
		v.message = fmt.Sprintf(format, args...)
	}
	return v
}

// WithCode returns v with another code.
func (v Verdict) WithCode(code string) Verdict {
	v.code = code
	return v
}

// WithNote returns v with a note for the jury alone. Whatever quotes the
// jury's answer belongs here and not in the message.
func (v Verdict) WithNote(format string, args ...any) Verdict {
	v.note = fmt.Sprintf(format, args...)
	return v
}

// WithFigure returns v with a figure. Draw one only when [Case.Explain] is set.
func (v Verdict) WithFigure(figure Figure) Verdict {
	v.figure = figure
	return v
}

// Outcome returns the kind of verdict.
func (v Verdict) Outcome() Outcome { return v.outcome }

// Score returns the number given to [Partial] or [Points].
func (v Verdict) Score() float64 { return v.score }

// Code returns the stable name of the reason.
func (v Verdict) Code() string { return v.code }

// Message returns the reason, for the contestant.
func (v Verdict) Message() string { return v.message }

// Note returns the note for the jury.
func (v Verdict) Note() string { return v.note }

// Figure returns the figure, which is empty if none was drawn.
func (v Verdict) Figure() Figure { return v.figure }
