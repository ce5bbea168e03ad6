package problem

import (
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
)

// arrange turns the folders into the tree of groups that is scored.
func (l *loader) arrange(root *folder) (err error) {
	// Drafts of 2025-09 still scored with testdata.yaml.
	legacy := l.Legacy || root.anywhere(func(f *folder) bool { return path.Base(f.file) == legacyGroupFile })
	misplaced := root.anywhere(func(f *folder) bool {
		s := f.settings
		if legacy && l.Scoring || !l.Scoring {
			return s.MaxScore != "" || s.ScoreAggregation != "" || len(s.RequirePass) > 0
		}
		return s.OnReject != "" || s.AcceptScore != "" || len(s.GraderFlags) > 0
	})
	switch {
	case misplaced && !l.Scoring:
		return fmt.Errorf("data: max_score, score_aggregation and require_pass need type: scoring in %s", configFile)
	case misplaced:
		return fmt.Errorf("data: the groups mix the scoring keys of %s with those of %s", legacyGroupFile, groupFile)
	case legacy:
		l.Root, err = l.legacyGroup(root)
	case l.Scoring:
		l.Root, err = l.scoredRoot(root.folders[0], root.folders[1])
	default:
		l.Root = &Group{MaxScore: 1, Aggregate: Min, StopOnReject: true, Verdict: FirstError, Items: items(root.allCases(), RefuseScore)}
	}
	return err
}

func (f *folder) anywhere(holds func(*folder) bool) bool {
	return holds(f) || slices.ContainsFunc(f.folders, func(child *folder) bool { return child.anywhere(holds) })
}

func items(cases []*Case, rule ScoreRule) []Item {
	all := make([]Item, len(cases))
	for i, c := range cases {
		c.OwnScore, all[i].Case = rule, c
	}
	return all
}

// scoredRoot follows 2025-09: samples run but earn nothing, and the score is that of secret.
func (l *loader) scoredRoot(sample, secret *folder) (*Group, error) {
	samples := &Group{ID: sample.id, Aggregate: PassFail, Verdict: FirstError, Ignored: true, Items: items(sample.allCases(), IgnoreScore)}
	scored, err := scoredGroup(secret, "100", Sum)
	if err != nil {
		return nil, err
	}
	earlier := []string{sample.id}
	if slices.ContainsFunc(secret.folders, func(f *folder) bool { return f.file != "" }) {
		if len(secret.cases) > 0 {
			return nil, fmt.Errorf("data/secret holds both groups and cases of its own, such as %s", secret.cases[0].Input)
		}
		if scored.Items, err = subgroups(secret, scored, earlier); err != nil {
			return nil, err
		}
	}
	root := &Group{MaxScore: scored.MaxScore, Aggregate: Sum, Verdict: AlwaysAccept, Items: []Item{{Group: samples}, {Group: scored}}}
	return root, checkRequires(secret, earlier)
}

func subgroups(secret *folder, parent *Group, earlier []string) ([]Item, error) {
	var groups []Item
	total := 0.0
	for _, f := range secret.folders {
		g, err := scoredGroup(f, "unbounded", PassFail)
		switch {
		case f.file == "":
			return nil, fmt.Errorf("data/%s has no %s, although the folders beside it are groups", f.id, groupFile)
		case err != nil:
			return nil, err
		case len(g.Items) == 0:
			return nil, fmt.Errorf("data/%s holds no test case", f.id)
		case math.IsInf(g.MaxScore, 1) && !math.IsInf(parent.MaxScore, 1):
			return nil, fmt.Errorf("%s: max_score is needed, since that of secret is bounded", f.file)
		case f.anywhere(func(below *folder) bool { return below != f && below.file != "" }):
			return nil, unsupported(f.file, "a group inside a group")
		}
		if err := checkRequires(f, earlier); err != nil {
			return nil, err
		}
		groups, earlier, total = append(groups, Item{Group: g}), append(earlier, f.id), total+g.MaxScore
	}
	if parent.Aggregate == Sum && total > parent.MaxScore {
		return nil, fmt.Errorf("data/secret: its groups add up to %v, which is more than its max_score of %v", total, parent.MaxScore)
	}
	parent.StopOnReject = parent.Aggregate == PassFail
	return groups, nil
}

func checkRequires(f *folder, earlier []string) error {
	for _, id := range f.settings.RequirePass {
		if !slices.Contains(earlier, id) {
			return fmt.Errorf("%s: require_pass names %q, which is not one of the earlier groups (%s)", f.file, id, strings.Join(earlier, ", "))
		}
	}
	return nil
}

func scoredGroup(f *folder, maxScore string, aggregate Aggregate) (*Group, error) {
	g := &Group{ID: f.id, MaxScore: math.Inf(1), Aggregate: aggregate, Verdict: FirstError, Requires: f.settings.RequirePass}
	if f.settings.ScoreAggregation != "" {
		g.Aggregate = Aggregate(f.settings.ScoreAggregation)
	}
	if f.settings.MaxScore != "" {
		maxScore = f.settings.MaxScore
	}
	var err error
	if maxScore != "unbounded" {
		g.MaxScore, err = strconv.ParseFloat(maxScore, 64)
	}
	cases := f.allCases()
	switch {
	case err != nil || math.IsNaN(g.MaxScore) || g.MaxScore < 0:
		return nil, fmt.Errorf("%s: max_score %q is neither unbounded nor a number from 0 up", f.file, maxScore)
	case g.Aggregate == PassFail && math.IsInf(g.MaxScore, 1) && f.file != "":
		return nil, fmt.Errorf("%s: a pass-fail group needs a max_score", f.file)
	case g.Aggregate == PassFail:
		g.StopOnReject, g.Items = true, items(cases, RefuseScore)
		for _, c := range cases {
			c.MaxScore, c.AcceptScore = 1, 1
		}
		return g, nil
	case g.Aggregate != Sum && g.Aggregate != Min:
		return nil, fmt.Errorf("%s: score_aggregation %q is not pass-fail, sum or min", f.file, g.Aggregate)
	}
	g.StopOnReject, g.Items = g.Aggregate == Min, items(cases, ReadScore)
	for _, c := range cases {
		c.MaxScore = g.MaxScore
		if g.Aggregate == Sum {
			c.MaxScore /= float64(len(cases))
		}
		c.AcceptScore = c.MaxScore
	}
	return g, nil
}
