package problem

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
)

// legacyGroup follows the legacy format's default grader. Every folder is a group.
func (l *loader) legacyGroup(f *folder) (*Group, error) {
	s := f.settings
	g := &Group{ID: f.id, Aggregate: Sum, Verdict: WorstError, StopOnReject: s.OnReject != "continue"}
	if s.OnReject != "" && s.OnReject != "break" && s.OnReject != "continue" {
		return nil, fmt.Errorf("%s: on_reject %q is not break or continue", f.file, s.OnReject)
	}
	if err := applyGraderFlags(g, s.GraderFlags); err != nil {
		return nil, fmt.Errorf("%s: %w", f.file, err)
	}
	numbers := []string{cmp.Or(s.AcceptScore, "1"), cmp.Or(s.RejectScore, "0"), "inf"}
	if len(s.Range) == 2 {
		numbers[2] = s.Range[1]
	} else if len(s.Range) != 0 {
		return nil, fmt.Errorf("%s: range needs two numbers", f.file)
	}
	var accept, reject, highest float64
	for i, value := range []*float64{&accept, &reject, &highest} {
		var err error
		if *value, err = strconv.ParseFloat(numbers[i], 64); err != nil || math.IsNaN(*value) || i < 2 && math.IsInf(*value, 0) {
			return nil, fmt.Errorf("%s: the score %q is not a number", f.file, numbers[i])
		}
	}
	ownScores := l.Scoring && (slices.Contains(l.config.Validation, "score") || !l.Legacy && l.Checker.Program != "")
	g.Items = items(f.cases, RefuseScore)
	for _, c := range f.cases {
		if l.Scoring {
			c.MaxScore, c.AcceptScore, c.RejectScore = accept, accept, reject
		}
		if ownScores {
			c.MaxScore, c.OwnScore = math.Inf(1), ReadScore
		}
	}
	for _, child := range f.folders {
		sub, err := l.legacyGroup(child)
		if err != nil {
			return nil, err
		}
		sub.Ignored = child.id == "sample" && slices.Contains(s.GraderFlags, "ignore_sample")
		if len(sub.Items) > 0 {
			g.Items = append(g.Items, Item{Group: sub})
		}
	}
	slices.SortStableFunc(g.Items, func(a, b Item) int { return cmp.Compare(a.id(), b.id()) })
	g.MaxScore = min(g.bestScore(), highest)
	if !l.Scoring {
		g.Aggregate, g.MaxScore = Min, 1
	}
	return g, nil
}

func applyGraderFlags(g *Group, flags []string) error {
	for _, flag := range flags {
		switch flag {
		case "sum", "avg", "min", "max":
			g.Aggregate = Aggregate(flag)
		case "first_error", "worst_error", "always_accept":
			g.Verdict = VerdictRule(flag)
		case "no_errors":
			g.Verdict = WorstError
		case "accept_if_any_accepted":
			g.AcceptIfAny = true
		case "ignore_sample":
		default:
			return fmt.Errorf("the default grader has no flag %q", flag)
		}
	}
	return nil
}

func (item Item) id() string {
	if item.Case != nil {
		return item.Case.ID
	}
	return item.Group.ID
}

// bestScore is what a submission gets that has the most on every item.
func (g *Group) bestScore() float64 {
	var best []float64
	for _, item := range g.Items {
		if item.Case != nil {
			best = append(best, item.Case.MaxScore)
		} else if !item.Group.Ignored {
			best = append(best, item.Group.MaxScore)
		}
	}
	return g.Aggregate.Of(best)
}

// Of combines scores. PassFail needs verdicts, so it is not handled here.
func (a Aggregate) Of(scores []float64) float64 {
	if len(scores) == 0 {
		return 0
	}
	sum := 0.0
	for _, score := range scores {
		sum += score
	}
	switch a {
	case Min:
		return slices.Min(scores)
	case Max:
		return slices.Max(scores)
	case Average:
		return sum / float64(len(scores))
	}
	return sum
}
