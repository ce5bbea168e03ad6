package host

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/arbiter/arbiter/host/internal/model/problem"
)

// A tally is the result of a case or a group, as its parent sees it.
type tally struct {
	verdict Verdict
	score   float64
	cause   *Result // the case that gave the verdict, or else the first that was not accepted
}

func (t tally) passed() bool { return t.verdict == AC || t.verdict == PC }

// severity is the order of the legacy grader's worst_error.
var severity = []Verdict{WA, PE, OLE, TLE, MLE, RTE}

func (r *run) judgeGroup(ctx context.Context, g *problem.Group) (tally, error) {
	// A group whose prerequisite failed is not run, and counts as wrong.
	stopped := slices.ContainsFunc(g.Requires, func(id string) bool { return r.failed[id] })
	var counted []tally
	if stopped {
		counted = append(counted, tally{verdict: WA})
	}
	for _, item := range g.Items {
		if stopped && !r.allCases {
			break
		}
		t, err := r.judgeItem(ctx, item)
		if err != nil || t.verdict == JE && !stopped {
			return t, err
		}
		if !stopped && (item.Group == nil || !item.Group.Ignored) {
			if g.Aggregate == problem.PassFail && t.verdict == PC {
				t.verdict = WA
			}
			counted = append(counted, t)
			stopped = g.StopOnReject && !t.passed()
		}
	}
	total := combine(g, counted)
	r.failed[g.ID] = total.verdict != AC
	if r.problem.Scoring && g.ID != "" && !g.Ignored {
		r.groups = append(r.groups, GroupResult{Group: g.ID, Score: total.score, MaxScore: bounded(g.MaxScore)})
	}
	return total, nil
}

func (r *run) judgeItem(ctx context.Context, item problem.Item) (tally, error) {
	if item.Group != nil {
		return r.judgeGroup(ctx, item.Group)
	}
	test, err := r.judgeCase(ctx, item.Case)
	t := tally{verdict: test.Verdict}
	if test.Score != nil {
		t.score = *test.Score
	}
	if test.Verdict != AC {
		t.cause = &test.Result
	}
	return t, err
}

func combine(g *problem.Group, items []tally) tally {
	total := tally{verdict: AC}
	var scores []float64
	var failure *tally
	for i, t := range items {
		scores, total.cause = append(scores, t.score), cmp.Or(total.cause, t.cause)
		switch {
		case t.verdict == PC:
			total.verdict = PC
		case t.passed():
		case failure == nil, g.Verdict == problem.WorstError && slices.Index(severity, t.verdict) > slices.Index(severity, failure.verdict):
			failure = &items[i]
		}
	}
	forgiven := g.Verdict == problem.AlwaysAccept || g.AcceptIfAny && slices.ContainsFunc(items, tally.passed)
	if failure != nil && !forgiven {
		total.verdict, total.cause = failure.verdict, cmp.Or(failure.cause, total.cause)
	}
	if g.Aggregate != problem.PassFail {
		total.score = g.Aggregate.Of(scores)
	} else if failure == nil {
		total.score = g.MaxScore
	}
	if whole := math.Round(total.score); math.Abs(total.score-whole) < scoreTolerance {
		total.score = whole
	}
	return total
}

// conclude makes the submission's result of the tally of all its cases.
func (r *run) conclude(result Result, total tally) Result {
	p, most := r.problem, r.problem.Root.MaxScore
	result.Groups = r.groups
	if total.cause == nil { // it may lie in the samples, if the rest required them
		if i := slices.IndexFunc(r.tests, func(t TestResult) bool { return !t.Accepted }); i >= 0 && total.score < most {
			total.cause = &r.tests[i].Result
		}
	}
	if !total.passed() {
		total.score = 0
	}
	verdict, message := AC, fmt.Sprintf("all %d cases are accepted", len(r.tests))
	switch {
	case total.verdict == JE:
		verdict = JE
	case total.score > most+scoreTolerance:
		return result.judgeError("checker_error", fmt.Errorf("the score %v is more than the problem's %v", total.score, most))
	case !p.Scoring && total.verdict == AC:
		total.score = 1
	case total.passed() && total.score >= most-scoreTolerance:
	case total.cause == nil && (!p.Legacy || math.IsInf(most, 1)): // no case could have given more
	case total.score > 0:
		verdict = PC
	case total.cause == nil || total.cause.Verdict == PC:
		verdict = WA
	default:
		verdict = total.cause.Verdict
	}
	if len(r.tests) == 1 && verdict == AC {
		message = r.tests[0].Message
	} else if slices.ContainsFunc(r.tests, func(t TestResult) bool { return !t.Accepted }) || verdict != AC {
		message = fmt.Sprintf("the program earns %v points", total.score)
	}
	result = result.decide(verdict, total.score, "ok", message)
	if cause := total.cause; verdict != AC && cause != nil {
		result.Case, result.Code, result.Message, result.JuryNote, result.Figure = cause.Case, cause.Code, cause.Message, cause.JuryNote, cause.Figure
	} else if verdict != AC {
		result.Code = "scored"
	} else {
		result.Figure = r.firstFigure
	}
	if verdict == JE {
		result.Score = nil
	}
	return result
}
