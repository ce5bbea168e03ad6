package contest

import (
	"maps"
	"os"
	"path/filepath"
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
	Result *result.Result // redacted for contestants; nil until it is judged; the same pointer on each board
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
	if _, err := os.Stat(filepath.Join(c.dir, LiveDir)); err == nil {
		b.Warnings = append(b.Warnings, Remark{File: LiveDir, Reason: "the submissions of the live contest are not counted here; its jury's page has their ranking"})
	}
	if c.config.Freeze > 0 {
		b.Warnings = append(b.Warnings, Remark{File: configFile, Reason: "freeze holds only in a live contest; this ranking shows every result"})
	}
	b.Rows = standings.Rank(rules, c.rankedTeams(), labels, ranked)
	return b
}

// rankedTeams are those with a folder, and those that are only listed.
func (c *contest) rankedTeams() []string {
	teams, hasFolder := slices.Clone(c.teams), map[string]bool{}
	for _, folder := range c.teams {
		name, _ := TeamName(folder)
		hasFolder[name] = true
	}
	for _, name := range c.config.Teams {
		if !hasFolder[name] {
			teams = append(teams, name)
		}
	}
	return teams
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
	ranked.Outcome, ranked.Score = standings.OutcomeOf(t.Result.Verdict), *t.Result.Score
	return ranked
}

func (t timedTry) forTeams(rules standings.Rules) Try {
	shown := Try{File: t.File, Minute: int(t.elapsed / time.Minute), Late: rules.IsLate(t.elapsed)}
	if t.hasCurrentResult() {
		if t.redacted == nil {
			t.redacted = new(t.problem.Redact(*t.Result))
		}
		shown.Result = t.redacted
	}
	return shown
}
