package contest

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/arbiter/arbiter/host"
)

// A Board is the standing of a contest.
type Board struct {
	Name     string   `json:"name"`
	Scoring  string   `json:"scoring"`
	Rows     []*Row   `json:"rows"`
	Pending  []Remark `json:"pending"`  // tries with a judge error
	Ignored  []Remark `json:"ignored"`  // files that are no submission
	Warnings []Remark `json:"warnings"` // tries that count, but perhaps not as was meant

	tasks tasks
}

// A Remark says what is amiss with a file.
type Remark struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

// A Row is one team.
type Row struct {
	Rank     int     `json:"rank"`
	Team     string  `json:"team"`
	Solved   int     `json:"solved"`
	Penalty  int     `json:"penalty"`
	Score    float64 `json:"score"`
	Problems []*Cell `json:"problems"`

	lastSolved int
}

// A Cell is one team's work on one problem.
type Cell struct {
	Label   string  `json:"label"`
	Solved  bool    `json:"solved"`
	Tries   int     `json:"tries"`   // judged ones up to the first accepted, but for compile errors
	Pending int     `json:"pending"` // those that wait for a verdict
	Minute  *int    `json:"minute"`  // of the first accepted try, or under points of the best
	Score   float64 `json:"score"`

	entries []entry // all of them, counted or not
}

func (c *contest) board() *Board {
	b := &Board{Name: c.config.Name, Scoring: c.config.Scoring, Rows: []*Row{}, Pending: []Remark{}, Ignored: []Remark{}, Warnings: []Remark{}, tasks: c.config.Problems}
	rows := map[string]*Row{}
	rowOf := func(team string) *Row {
		if rows[team] == nil {
			rows[team] = &Row{Team: team}
			for _, t := range b.tasks {
				rows[team].Problems = append(rows[team].Problems, &Cell{Label: t.label})
			}
			b.Rows = append(b.Rows, rows[team])
		}
		return rows[team]
	}
	for _, team := range c.teams {
		rowOf(team)
	}
	for _, e := range c.entries() {
		cell := rowOf(e.Team).Problems[slices.Index(b.tasks, e.task)]
		cell.add(e, b.Scoring == "points")
		if e.early {
			why := "its time, " + e.Seen.In(c.config.Start.Location()).Format(time.RFC3339) + ", is before the start, so it counts as minute 0"
			b.Warnings = append(b.Warnings, Remark{"submissions/" + e.path(), why})
		}
		if e.Result != nil && e.Result.Verdict == host.JE {
			b.Pending = append(b.Pending, Remark{"submissions/" + e.path(), e.Result.Message})
		}
	}
	for _, path := range slices.Sorted(maps.Keys(c.files)) {
		if why := c.files[path].unfit; why != nil {
			b.Ignored = append(b.Ignored, Remark{"submissions/" + path, why.Error()})
		}
	}
	for _, row := range b.Rows {
		row.total(c.config)
	}
	b.rank()
	return b
}

// add takes a team's tries on a problem in order.
func (cell *Cell) add(e entry, byPoints bool) {
	cell.entries = append(cell.entries, e)
	switch {
	case e.late, cell.Solved && !byPoints:
	case !e.isJudged():
		cell.Pending++
	case e.Result.Verdict != host.CE:
		if !cell.Solved {
			cell.Tries++
		}
		// Without a highest score, a try after an accepted one can still be better.
		if score := *e.Result.Score; e.Result.Accepted && !cell.Solved && (!byPoints || cell.Minute == nil) || byPoints && score > cell.Score {
			cell.Score, cell.Minute = score, new(int(e.elapsed/time.Minute))
		}
		cell.Solved = cell.Solved || e.Result.Accepted
	}
}

func (row *Row) total(c *config) {
	for _, cell := range row.Problems {
		row.Score += cell.Score
		if !cell.Solved {
			continue
		}
		row.Solved++
		if c.Scoring == "icpc" {
			row.Penalty += *cell.Minute + c.PenaltyMinutes*(cell.Tries-1)
			row.lastSolved = max(row.lastSolved, *cell.Minute)
		}
	}
	row.Score = math.Round(row.Score*1e6) / 1e6 // so that equal sums tie, in whatever order they were added
}

// rank follows CLICS: tied teams share a rank, and the next ranks are skipped.
func (b *Board) rank() {
	better := func(x, y *Row) int {
		if b.Scoring == "points" {
			return cmp.Compare(y.Score, x.Score)
		}
		return cmp.Or(cmp.Compare(y.Solved, x.Solved), cmp.Compare(x.Penalty, y.Penalty), cmp.Compare(x.lastSolved, y.lastSolved))
	}
	slices.SortFunc(b.Rows, func(x, y *Row) int {
		return cmp.Or(better(x, y), cmp.Compare(strings.ToLower(x.Team), strings.ToLower(y.Team)), cmp.Compare(x.Team, y.Team))
	})
	for i, row := range b.Rows {
		row.Rank = i + 1
		if i > 0 && better(b.Rows[i-1], row) == 0 {
			row.Rank = b.Rows[i-1].Rank
		}
	}
}
