// Package guard stands between a Validator and whoever reports its verdicts,
// so that an author's slip is a judge error and never a crash or a wrong verdict.
//
// A plugin calls its checker through [Validate]. The host passes what it
// receives through [Clean] again, since a plugin may be in any language.
package guard

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime/debug"
	"strings"

	"github.com/arbiter/arbiter/shared/checker"
)

// Limits on what a verdict carries, in bytes.
const (
	MaxMessage = 8 << 10
	maxCode    = 64
	maxText    = 64 << 10
	maxSVG     = 4 << 20
)

// Validate calls v, turns a panic into an error, and cleans the verdict.
func Validate(ctx context.Context, v checker.Validator, c *checker.Case) (verdict checker.Verdict, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the checker panicked: %v\n%s", cause, debug.Stack())
		}
	}()
	if verdict, err = v.Validate(ctx, c); err != nil {
		return checker.Verdict{}, err
	}
	if isClean(&verdict) {
		return verdict, nil
	}
	return Clean(Parts{
		Outcome: verdict.Outcome(), Score: verdict.Score(), Code: verdict.Code(),
		Message: verdict.Message(), Note: verdict.Note(), Figure: verdict.Figure(),
	})
}

// isClean spots the usual verdict, which Clean would only rebuild.
func isClean(v *checker.Verdict) bool {
	isUnscored := v.Outcome() == checker.Accepted || v.Outcome() == checker.Rejected || v.Outcome() == checker.Unreadable
	return isUnscored && v.Note() == "" && v.Figure() == checker.Figure{} && v.Code() != "" &&
		checker.Printable(v.Code(), maxCode) == v.Code() && checker.Printable(v.Message(), MaxMessage) == v.Message()
}

// Interact is Validate for a dialogue.
func Interact(ctx context.Context, i checker.Interactor, c *checker.Case, program io.ReadWriter) (checker.Verdict, error) {
	return Validate(ctx, checker.Func(func(ctx context.Context, c *checker.Case) (checker.Verdict, error) {
		return i.Interact(ctx, c, program)
	}), c)
}

// Parts is a verdict that has not been checked yet.
type Parts struct {
	Outcome             checker.Outcome
	Score               float64
	Code, Message, Note string
	Figure              checker.Figure
}

// Clean makes a verdict whose text is printable and bounded, or says why the parts are no verdict.
func Clean(p Parts) (checker.Verdict, error) {
	var v checker.Verdict
	message := checker.Printable(p.Message, MaxMessage)
	switch p.Outcome {
	case checker.Accepted:
		v = checker.Accept("%s", message)
	case checker.Rejected:
		v = checker.Reject("wrong_answer", "%s", message)
	case checker.Unreadable:
		v = checker.Malformed("%s", message)
	case checker.Fractional:
		if math.IsNaN(p.Score) || p.Score < 0 || p.Score > 1 {
			return v, fmt.Errorf("the checker gave the fraction %v, which is not from 0 to 1", p.Score)
		}
		v = checker.Partial(p.Score, "%s", message)
	case checker.Scored:
		if math.IsNaN(p.Score) || math.IsInf(p.Score, 0) {
			return v, fmt.Errorf("the checker gave %v points", p.Score)
		}
		v = checker.Points(p.Score, "%s", message)
	default:
		return v, errors.New("the checker returned no verdict")
	}
	if p.Code != "" && p.Code != v.Code() {
		v = v.WithCode(checker.Printable(p.Code, maxCode))
	}
	if p.Note != "" {
		v = v.WithNote("%s", checker.Printable(p.Note, MaxMessage))
	}
	if p.Figure == (checker.Figure{}) {
		return v, nil
	}
	if len(p.Figure.SVG) > maxSVG {
		p.Figure.SVG = "" // half a picture is none, and the verdict still stands
	}
	return v.WithFigure(checker.Figure{
		Text: checker.Printable(p.Figure.Text, maxText),
		SVG:  strings.ToValidUTF8(p.Figure.SVG, "\ufffd"),
	}), nil
}
