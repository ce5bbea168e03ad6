package contest

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"time"

	"github.com/arbiter/arbiter/host"
	"github.com/arbiter/arbiter/host/internal/faces/report"
)

//go:embed scoreboard.html
var pageTemplate string

type page struct {
	*Board
	TotalNames []string
	Tasks      []pageTask
	Teams      []pageTeam
}

type pageTask struct{ Label, Title string }

type pageTeam struct {
	*Row
	Totals []string
	Cells  []pageCell
}

type pageCell struct {
	ID, Label, Title, State, Summary string
	Tries                            []pageTry
}

type pageTry struct {
	File    string
	Minute  int
	Late    bool
	Result  *host.Result // nil while it waits
	Score   string
	Picture template.URL
}

// WriteHTML writes a page that needs no other file and runs no script. It
// leaves out the jury's notes.
func (b *Board) WriteHTML(path string) error {
	p := page{Board: b, TotalNames: b.totalNames(func(name string) string { return name })}
	for _, t := range b.tasks {
		p.Tasks = append(p.Tasks, pageTask{t.label, t.problem.Title})
	}
	for i, row := range b.Rows {
		team := pageTeam{Row: row, Totals: b.totals(row)}
		for k, cell := range row.Problems {
			c := pageCell{ID: fmt.Sprintf("t%d-%d", i, k), Label: cell.Label, Title: p.Tasks[k].Title, State: cell.state(), Summary: b.summary(cell)}
			for _, e := range cell.entries {
				c.Tries = append(c.Tries, describeTry(e))
			}
			team.Cells = append(team.Cells, c)
		}
		p.Teams = append(p.Teams, team)
	}
	t, err := template.New("").Funcs(template.FuncMap{
		"name":      report.Name,
		"mebibytes": func(kib int64) string { return fmt.Sprintf("%.1f", float64(kib)/1024) },
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	var html bytes.Buffer
	if err := t.Execute(&html, p); err != nil {
		return err
	}
	return replaceFile(path, html.Bytes())
}

func describeTry(e entry) pageTry {
	t := pageTry{File: e.File, Minute: int(e.elapsed / time.Minute), Late: e.late}
	if !e.isJudged() {
		return t
	}
	t.Result = e.Result
	if e.task.problem.Scoring {
		t.Score = report.OutOf(*e.Result.Score, e.Result.MaxScore)
	}
	if figure := e.Result.Figure; figure != nil && figure.SVG != "" {
		// As an image, a checker's SVG can run no script and load nothing.
		t.Picture = template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString([]byte(figure.SVG)))
	}
	return t
}
