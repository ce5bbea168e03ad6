package kattis

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/arbiter/arbiter/host/internal/model/problem"
)

// legacyGroup follows the legacy format, in which every folder is a group.
func (l *loader) legacyGroup(f *folder) *problem.Group {
	s := f.settings
	g := &problem.Group{ID: f.id, Aggregate: problem.Sum, Verdict: problem.WorstError, StopOnReject: s.OnReject != "continue"}
	var onRejectErr error
	if !slices.Contains([]string{"", "break", "continue"}, s.OnReject) {
		onRejectErr = fmt.Errorf("on_reject %q is not break or continue", s.OnReject)
	}
	scores, scoresErr := s.legacyScores()
	for _, err := range []error{onRejectErr, l.chooseGrader(g, s), scoresErr} {
		if err != nil {
			l.faults.Add(fmt.Errorf("%s: %w", s.file, err))
		}
	}
	g.Items = items(f.cases, problem.RefuseScore)
	for _, c := range f.cases {
		if l.Scoring {
			c.MaxScore = scores.accept
			c.AcceptScore = scores.accept
			c.RejectScore = scores.reject
		}
		if l.validatorGivesScores() {
			c.MaxScore = math.Inf(1)
			c.OwnScore = problem.ReadScore
		}
	}
	for _, child := range f.folders {
		sub := l.legacyGroup(child)
		sub.Ignored = child.id == "sample" && g.Grader == "" && slices.Contains(s.GraderFlags, "ignore_sample")
		if len(sub.Items) > 0 {
			g.Items = append(g.Items, problem.Item{Group: sub})
		}
	}
	slices.SortStableFunc(g.Items, func(a, b problem.Item) int { return cmp.Compare(a.ID(), b.ID()) })
	g.MaxScore = min(bestScore(g), scores.highest)
	if l.Scoring && len(s.Range) > 0 {
		g.Range = &[2]float64{scores.lowest, scores.highest}
	}
	if !l.Scoring {
		g.Aggregate = problem.Min
		g.MaxScore = 1
	}
	return g
}

// validatorGivesScores must be asked for in a legacy package. In the drafts of 2025-09, any own validator may.
func (l *loader) validatorGivesScores() bool {
	isImplied := !l.isLegacy() && l.Checker.Program != ""
	return l.Scoring && (isImplied || slices.Contains(l.config.Validation, "score"))
}

// legacyScores are accept_score, reject_score and the ends of range.
type legacyScores struct{ accept, reject, lowest, highest float64 }

func (s settings) legacyScores() (legacyScores, error) {
	lowest, highest := "-inf", "inf"
	if len(s.Range) == 2 {
		lowest, highest = s.Range[0], s.Range[1]
	} else if len(s.Range) != 0 {
		return legacyScores{}, errors.New("range needs two numbers")
	}
	var scores legacyScores
	for _, field := range []struct {
		text          string
		value         *float64
		mayBeInfinite bool
	}{
		{cmp.Or(s.AcceptScore, "1"), &scores.accept, false},
		{cmp.Or(s.RejectScore, "0"), &scores.reject, false},
		{lowest, &scores.lowest, true},
		{highest, &scores.highest, true},
	} {
		value, err := strconv.ParseFloat(field.text, 64)
		isAllowed := !math.IsNaN(value) && (field.mayBeInfinite || !math.IsInf(value, 0))
		if err != nil || !isAllowed {
			return scores, fmt.Errorf("the score %q is not a number", field.text)
		}
		*field.value = value
	}
	return scores, nil
}

func (l *loader) chooseGrader(g *problem.Group, s settings) error {
	switch s.Grading {
	case "", "default":
		return applyGraderFlags(g, s.GraderFlags)
	case "custom":
		graders := l.list("graders")
		if len(graders) != 1 {
			return fmt.Errorf("grading is custom, so graders must hold one program, and it holds %d", len(graders))
		}
		g.Grader, g.GraderArgs = graders[0], s.GraderFlags
		return nil
	}
	return fmt.Errorf("grading %q is not default or custom", s.Grading)
}

func applyGraderFlags(g *problem.Group, flags []string) error {
	for _, flag := range flags {
		switch flag {
		case "sum", "avg", "min", "max":
			g.Aggregate = problem.Aggregate(flag)
		case "first_error", "worst_error", "always_accept":
			g.Verdict = problem.VerdictRule(flag)
		case "no_errors":
			g.Verdict = problem.WorstError
		case "accept_if_any_accepted":
			g.AcceptIfAny = true
		case "ignore_sample":
		default:
			return fmt.Errorf("the default grader has no flag %q", flag)
		}
	}
	return nil
}

// bestScore is what a submission gets that has the most on every item.
func bestScore(g *problem.Group) float64 {
	if g.Grader != "" { // only its range can tell
		return math.Inf(1)
	}
	var best []float64
	for _, item := range g.Items {
		if item.Case != nil {
			best = append(best, item.Case.MaxScore)
		} else if item.Counts() {
			best = append(best, item.Group.MaxScore)
		}
	}
	return g.Aggregate.Of(best)
}
