// Package knighttour is the checker that decides whether a grid or a list of
// moves is a knight's tour. Its arguments are the problem's rules, which
// docs/knighttour.md lists.
package knighttour

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/arbiter/arbiter/plugin/knighttour/internal/notation"
	"github.com/arbiter/arbiter/plugin/knighttour/internal/picture"
	"github.com/arbiter/arbiter/plugin/knighttour/internal/rules"
	"github.com/arbiter/arbiter/plugin/knighttour/internal/tour"
	"github.com/arbiter/arbiter/shared/checker"
)

// New returns the checker.
func New() checker.Validator { return &validator{} }

type validator struct {
	latest atomic.Pointer[options] // case after case has the same arguments
}

func (v *validator) Validate(_ context.Context, c *checker.Case) (checker.Verdict, error) {
	o := v.latest.Load()
	if o == nil || !slices.Equal(o.args, c.Args) {
		var err error
		if o, err = parseOptions(c.Args); err != nil {
			return checker.Verdict{}, err
		}
		v.latest.Store(o)
	}
	if o.valid != nil {
		return o.judgeDecision(c)
	}
	asked, err := o.rulesFor(c.Input)
	if err != nil {
		return checker.Verdict{}, fmt.Errorf("the test's input is broken\n%w", err)
	}
	if o.none != nil {
		return o.judgeTourOrNone(c, asked)
	}
	return o.judgeOutput(c, asked)
}

func (o *options) judgeOutput(c *checker.Case, asked *rules.Rules) (checker.Verdict, error) {
	if o.heading != nil {
		if headed, err := o.heading.begins(c.Output); err != nil || !headed {
			return checker.Malformed("the output must begin with %q", o.heading).WithCode("missing_heading"), err
		}
	}
	return o.judgeTour(c.Output, asked, c.Explain)
}

// judgeTour reads first and judges afterwards.
func (o *options) judgeTour(text checker.Data, asked *rules.Rules, explain bool) (checker.Verdict, error) {
	var verdict checker.Verdict
	how := notation.Options{
		Kind: o.notation, Size: asked.Size(), Coordinates: o.coordinates, OriginKnown: o.originKnown, SkipWords: len(o.heading), Naming: o.naming(), Hole: o.hole,
	}
	if err := notation.Read(text, how, func(t *tour.Tour) { verdict = verdictOn(t, asked, explain) }); err != nil {
		return refused(err)
	}
	return verdict, nil
}

func verdictOn(t *tour.Tour, asked *rules.Rules, explain bool) checker.Verdict {
	finding := asked.Judge(t)
	var verdict checker.Verdict
	switch {
	case finding.Fault != nil:
		verdict = checker.Reject(finding.Fault.Code, "%s (read as %s)", finding.Fault.Message, reading(t, finding))
	case finding.Closed:
		verdict = checker.Accept("%s", "a knight's tour: "+reading(t, finding)+", closed")
	default:
		verdict = checker.Accept("%s", "a knight's tour: "+reading(t, finding)+", open")
	}
	if explain {
		verdict = verdict.WithFigure(picture.Draw(t, finding, asked.Holes))
	}
	return verdict
}

func refused(err error) (checker.Verdict, error) {
	refusal, ok := errors.AsType[*notation.Refusal](err)
	switch {
	case !ok:
		return checker.Verdict{}, err
	case refusal.Code == "":
		return checker.Malformed("%v", refusal), nil
	}
	return checker.Reject(refusal.Code, "%v", refusal), nil
}

// reading says how the text was understood.
func reading(t *tour.Tour, finding rules.Finding) string {
	switch t.Form {
	case tour.Grid:
		return t.Size.String() + " grid from " + strconv.Itoa(int(finding.First))
	case tour.Algebraic:
		return "algebraic moves on " + t.Size.String()
	}
	return fmt.Sprintf("coordinates from %d on %s", t.Coordinates.Origin, t.Size)
}
