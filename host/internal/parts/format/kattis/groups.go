package kattis

import (
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/arbiter/arbiter/host/internal/model/problem"
)

// arrange turns the folders into the tree of groups that is scored.
func (l *loader) arrange(root *folder) (*problem.Group, error) {
	// Drafts of 2025-09 still scored with testdata.yaml.
	usesLegacyGrader := l.isLegacy() || root.anywhere((*folder).hasLegacyFile)
	switch {
	case !l.Scoring && root.anywhere((*folder).hasScoringKeys):
		return nil, fmt.Errorf("data: max_score, score_aggregation and require_pass need type: scoring in %s", configFile)
	case usesLegacyGrader && root.anywhere((*folder).hasScoringKeys),
		!usesLegacyGrader && l.Scoring && root.anywhere((*folder).hasGraderKeys),
		!usesLegacyGrader && root.anywhere(func(f *folder) bool { return f.settings.Grading == "custom" }):
		return nil, fmt.Errorf("data: the groups mix the scoring keys of %s with those of %s", legacyGroupFile, groupFile)
	case usesLegacyGrader:
		return l.legacyGroup(root), nil
	case l.Scoring:
		return l.scoredRoot(root.folders[0], root.folders[1])
	}
	cases := root.allCases()
	for _, c := range cases {
		c.OwnScore = problem.RefuseScore
	}
	return problem.PassFailGroup(cases), nil
}

func (f *folder) hasLegacyFile() bool { return path.Base(f.file) == legacyGroupFile }

// hasScoringKeys looks for the keys of 2025-09.
func (f *folder) hasScoringKeys() bool {
	return f.settings.MaxScore != "" || f.settings.ScoreAggregation != "" || len(f.settings.RequirePass) > 0
}

// hasGraderKeys looks for the keys of the legacy grader.
func (f *folder) hasGraderKeys() bool {
	return f.settings.OnReject != "" || f.settings.AcceptScore != "" || len(f.settings.GraderFlags) > 0 || f.settings.Grading != ""
}

func (f *folder) anywhere(holds func(*folder) bool) bool {
	return holds(f) || slices.ContainsFunc(f.folders, func(child *folder) bool { return child.anywhere(holds) })
}

func items(cases []*problem.Case, rule problem.ScoreRule) []problem.Item {
	all := make([]problem.Item, len(cases))
	for i, c := range cases {
		c.OwnScore = rule
		all[i].Case = c
	}
	return all
}

// scoredRoot follows 2025-09: samples run but earn nothing, and the score is that of secret.
func (l *loader) scoredRoot(sample, secret *folder) (*problem.Group, error) {
	samples := &problem.Group{ID: sample.id, Aggregate: problem.PassFail, Verdict: problem.FirstError, Ignored: true, Items: items(sample.allCases(), problem.IgnoreScore)}
	scored, err := scoredGroup(secret, "100", problem.Sum)
	if err != nil {
		return nil, err
	}
	earlier := []string{sample.id}
	if slices.ContainsFunc(secret.folders, func(f *folder) bool { return f.file != "" }) {
		if len(secret.cases) > 0 {
			return nil, fmt.Errorf("data/secret holds both groups and cases of its own, such as %s", secret.cases[0].Input)
		}
		if scored.Items, err = l.subgroups(secret, scored, earlier); err != nil {
			return nil, err
		}
	}
	root := &problem.Group{MaxScore: scored.MaxScore, Aggregate: problem.Sum, Verdict: problem.AlwaysAccept, Items: []problem.Item{{Group: samples}, {Group: scored}}}
	return root, checkRequires(secret, earlier)
}

func (l *loader) subgroups(secret *folder, parent *problem.Group, earlier []string) ([]problem.Item, error) {
	var groups []problem.Item
	total := 0.0
	for _, f := range secret.folders {
		g, err := scoredGroup(f, "unbounded", problem.PassFail)
		switch {
		case f.file == "":
			err = fmt.Errorf("data/%s has no %s, although the folders beside it are groups", f.id, groupFile)
		case err != nil:
		case math.IsInf(g.MaxScore, 1) && !math.IsInf(parent.MaxScore, 1):
			err = fmt.Errorf("%s: max_score is needed, since that of secret is bounded", f.file)
		case f.anywhere(func(below *folder) bool { return below != f && below.file != "" }):
			err = problem.Unsupported(f.file, "a group inside a group")
		}
		l.faults.Add(err, checkRequires(f, earlier))
		if earlier = append(earlier, f.id); err != nil {
			continue
		}
		if len(g.Items) == 0 {
			l.Lacks.Add(fmt.Errorf("data/%s holds no test case", f.id))
		}
		groups = append(groups, problem.Item{Group: g})
		total += g.MaxScore
	}
	if parent.Aggregate == problem.Sum && total > parent.MaxScore {
		return nil, fmt.Errorf("data/secret: its groups add up to %v, which is more than its max_score of %v", total, parent.MaxScore)
	}
	parent.StopOnReject = parent.Aggregate == problem.PassFail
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

func scoredGroup(f *folder, maxScore string, aggregate problem.Aggregate) (*problem.Group, error) {
	g := &problem.Group{ID: f.id, MaxScore: math.Inf(1), Aggregate: aggregate, Verdict: problem.FirstError, Requires: f.settings.RequirePass}
	if f.settings.ScoreAggregation != "" {
		g.Aggregate = problem.Aggregate(f.settings.ScoreAggregation)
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
	case g.Aggregate == problem.PassFail && math.IsInf(g.MaxScore, 1) && f.file != "":
		return nil, fmt.Errorf("%s: a pass-fail group needs a max_score", f.file)
	case g.Aggregate == problem.PassFail:
		g.StopOnReject = true
		g.Items = items(cases, problem.RefuseScore)
		for _, c := range cases {
			c.MaxScore = 1
			c.AcceptScore = 1
		}
		return g, nil
	case g.Aggregate != problem.Sum && g.Aggregate != problem.Min:
		return nil, fmt.Errorf("%s: score_aggregation %q is not pass-fail, sum or min", f.file, g.Aggregate)
	}
	g.StopOnReject = g.Aggregate == problem.Min
	g.Items = items(cases, problem.ReadScore)
	for _, c := range cases {
		c.MaxScore = g.MaxScore
		if g.Aggregate == problem.Sum {
			c.MaxScore /= float64(len(cases))
		}
		c.AcceptScore = c.MaxScore
	}
	return g, nil
}
