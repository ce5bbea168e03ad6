package grade

import (
	"fmt"
	"math"
	"slices"

	"github.com/arbiter/arbiter/host/internal/model/problem"
	"github.com/arbiter/arbiter/host/internal/model/result"
	"github.com/arbiter/arbiter/shared/checker"
)

// A CaseFunc returns a program's result on one case.
type CaseFunc func(*problem.Case) (result.TestResult, error)

// Submission returns a program's result on a problem. It asks resultOf for the
// cases in order, and skips those that cannot change the result unless allCases
// is set. If resultOf fails, the result has the tests so far and no verdict.
func Submission(p *problem.Problem, allCases bool, resultOf CaseFunc) (result.Result, error) {
	g := newGrader(p, allCases, resultOf)
	total, err := g.group(p.Root)
	r := result.New(p.Name, "", p.Root.MaxScore)
	r.Tests = g.tests
	if err != nil {
		return r, err
	}
	r.Groups = g.groups
	return g.conclude(r, total), nil
}

type grader struct {
	problem  *problem.Problem
	allCases bool
	resultOf CaseFunc

	tests       []result.TestResult // without their figures
	firstFigure *checker.Figure
	groups      []result.GroupResult
	failed      map[string]bool // groups in which not every case was accepted
}

func newGrader(p *problem.Problem, allCases bool, resultOf CaseFunc) *grader {
	return &grader{problem: p, allCases: allCases, resultOf: resultOf, tests: []result.TestResult{}, failed: map[string]bool{}}
}

func (g *grader) group(group *problem.Group) (subtotal, error) {
	// A group whose prerequisite failed is not run, and counts as wrong.
	isDecided := slices.ContainsFunc(group.Requires, func(id string) bool { return g.failed[id] })
	var counted []subtotal
	if isDecided {
		counted = append(counted, subtotal{verdict: result.WA})
	}
	for _, item := range group.Items {
		if isDecided && !g.allCases {
			break
		}
		s, err := g.item(item)
		switch {
		case err != nil:
			return s, err
		case isDecided:
			continue
		case s.verdict == result.JE:
			return s, nil
		case !item.Counts():
			continue
		case s.verdict == result.PC && group.Aggregate == problem.PassFail:
			s.verdict = result.WA
		}
		counted = append(counted, s)
		isDecided = group.StopOnReject && !s.passed()
	}
	total := combine(group, counted)
	g.failed[group.ID] = total.verdict != result.AC
	if g.problem.Scoring && group != g.problem.Root && !group.Ignored {
		g.groups = append(g.groups, result.GroupResult{Group: group.ID, Score: total.score, MaxScore: result.Bounded(group.MaxScore)})
	}
	return total, nil
}

func (g *grader) item(item problem.Item) (subtotal, error) {
	if item.Group != nil {
		return g.group(item.Group)
	}
	test, err := g.resultOf(item.Case)
	if err != nil {
		return subtotal{}, err
	}
	s := subtotalOf(test.Result)
	if len(g.tests) == 0 {
		g.firstFigure = test.Figure
	}
	test.Figure = nil
	g.tests = append(g.tests, test)
	return s, nil
}

// conclude completes r from the subtotal of the root.
func (g *grader) conclude(r result.Result, total subtotal) result.Result {
	if total.verdict == result.JE {
		return withReasonOf(total.cause, r)
	}
	maxScore := g.problem.Root.MaxScore
	if total.cause == nil && total.score < maxScore { // it may lie in the samples, if the rest required them
		total.cause = g.firstNotAccepted()
	}
	if !total.passed() {
		total.score = 0
	}
	if total.score > maxScore+Tolerance {
		return r.JudgeError(result.CodeCheckerError, fmt.Errorf("the score %v is more than the problem's %v", total.score, maxScore))
	}
	if !g.problem.Scoring && total.verdict == result.AC {
		total.score = 1
	}
	verdict := g.verdictOf(total)
	if verdict == result.AC {
		r.Figure = g.firstFigure
		return r.Decide(verdict, total.score, result.CodeOK, g.acceptedMessage(total.score))
	}
	if total.cause == nil {
		return r.Decide(verdict, total.score, result.CodeScored, earns(total.score))
	}
	return withReasonOf(total.cause, r).Decide(verdict, total.score, total.cause.Code, total.cause.Message)
}

func (g *grader) verdictOf(total subtotal) result.Verdict {
	maxScore := g.problem.Root.MaxScore
	hasMaxScore := total.passed() && total.score >= maxScore-Tolerance
	needsMaxScore := g.problem.Policy.AcceptNeedsMaxScore && !math.IsInf(maxScore, 1)
	switch {
	case hasMaxScore, total.cause == nil && !needsMaxScore:
		return result.AC
	case total.score > 0:
		return result.PC
	case total.cause == nil || total.cause.Verdict == result.PC:
		return result.WA
	}
	return total.cause.Verdict
}

// withReasonOf returns r with the verdict and the reason of the case that decided it.
func withReasonOf(cause *result.Result, r result.Result) result.Result {
	r.Case = cause.Case
	r.Verdict = cause.Verdict
	r.Code = cause.Code
	r.Message = cause.Message
	r.JuryNote = cause.JuryNote
	r.Figure = cause.Figure
	return r
}

func (g *grader) firstNotAccepted() *result.Result {
	for i := range g.tests {
		if !g.tests[i].Accepted {
			return &g.tests[i].Result
		}
	}
	return nil
}

func (g *grader) acceptedMessage(score float64) string {
	switch {
	case len(g.tests) == 1:
		return g.tests[0].Message
	case g.firstNotAccepted() != nil:
		return earns(score)
	}
	return fmt.Sprintf("all %d cases are accepted", len(g.tests))
}

func earns(score float64) string { return fmt.Sprintf("the program earns %v points", score) }
