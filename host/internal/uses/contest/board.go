package contest

import (
	"maps"
	"slices"
	"time"

	"github.com/arbiter/arbiter/host/internal/model/result"
	"github.com/arbiter/arbiter/host/internal/model/standings"
)

// A Board is the state of a contest. Its JSON is what `arbiter contest --format json` prints.
type Board struct {
	Name    string            `json:"name"`
	Scoring standings.Scoring `json:"scoring"`
	Rows    []standings.Row   `json:"rows"`

	Pending  []Remark `json:"pending"`  // tries with a judge error; its cause is for the jury alone
	Ignored  []Remark `json:"ignored"`  // files that are no submission
	Warnings []Remark `json:"warnings"` // what counts, but perhaps not as was meant

	Problems []Problem         `json:"-"` // in the order of each row's cells
	Tries    map[CellKey][]Try `json:"-"` // in order, whether they count or not
}

// A Remark says what is amiss with a file.
type Remark struct {
	File   string `json:"file"` // from the contest's folder
	Reason string `json:"reason"`
}

// A Problem is a column of the board.
type Problem struct {
	Label   string
	Title   string
	Scoring bool // it gives points, and not just a verdict
}

// A CellKey names one team's work on one problem.
type CellKey struct{ Team, Label string }

// A Try is what teams may see of one submission.
type Try struct {
	File   string
	Minute int
	Late   bool           // it came after the end, and does not count
	Result *result.Result // redacted for contestants; nil until it is judged
}

func (c *contest) board() *Board {
	rules := c.config.rules()
	b := &Board{
		Name:     c.config.Name,
		Scoring:  rules.Scoring,
		Pending:  []Remark{},
		Ignored:  c.ignoredFiles(),
		Warnings: []Remark{},
		Tries:    map[CellKey][]Try{},
	}
	var labels []string
	for _, p := range c.config.Problems {
		labels = append(labels, p.label)
		b.Problems = append(b.Problems, Problem{Label: p.label, Title: p.Title, Scoring: p.Scoring})
	}

	timeline := c.timeline()
	var ranked []standings.Try
	for _, t := range timeline {
		ranked = append(ranked, t.forRanking())
		key := CellKey{t.Team, t.problem.label}
		b.Tries[key] = append(b.Tries[key], t.forTeams(rules))
		if t.beforeStart {
			seen := t.Seen.In(c.config.Start.Location()).Format(time.RFC3339)
			reason := "its time, " + seen + ", is before the start, so it counts as minute 0"
			b.Warnings = append(b.Warnings, remarkOn(t.path(), reason))
		}
		if t.Result != nil && t.Result.Verdict == result.JE {
			b.Pending = append(b.Pending, remarkOn(t.path(), t.Result.Message))
		}
	}
	b.Warnings = append(b.Warnings, c.upgradeWarnings(timeline)...)
	b.Rows = standings.Rank(rules, c.teams, labels, ranked)
	return b
}

func (c *contest) ignoredFiles() []Remark {
	remarks := []Remark{}
	for _, path := range slices.Sorted(maps.Keys(c.files)) {
		if why := c.files[path].whyIgnored; why != nil {
			remarks = append(remarks, remarkOn(path, why.Error()))
		}
	}
	return remarks
}

func remarkOn(path, reason string) Remark {
	return Remark{File: submissionsDir + "/" + path, Reason: reason}
}

func (t timedTry) forRanking() standings.Try {
	ranked := standings.Try{Team: t.Team, Problem: t.problem.label, Elapsed: t.elapsed, Outcome: standings.Pending}
	if !t.isJudged() {
		return ranked
	}
	ranked.Score = *t.Result.Score
	switch {
	case t.Result.Accepted:
		ranked.Outcome = standings.Accepted
	case t.Result.Verdict == result.CE:
		ranked.Outcome = standings.CompileError
	default:
		ranked.Outcome = standings.Rejected
	}
	return ranked
}

func (t timedTry) forTeams(rules standings.Rules) Try {
	shown := Try{File: t.File, Minute: int(t.elapsed / time.Minute), Late: rules.IsLate(t.elapsed)}
	if t.hasCurrentResult() {
		shown.Result = new(t.problem.Redact(*t.Result))
	}
	return shown
}
