package scoreboard

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"

	"github.com/arbiter/arbiter/host/internal/faces/report"
	"github.com/arbiter/arbiter/host/internal/model/result"
	"github.com/arbiter/arbiter/host/internal/uses/contest"
)

//go:embed scoreboard.html
var pageTemplate string

// A page holds only what teams may see, so that the template cannot show more.
type page struct {
	Name       string
	TotalNames []string
	Problems   []contest.Problem
	Rows       []pageRow
	Ignored    []contest.Remark
}

type pageRow struct {
	Rank   int
	Team   string
	Totals []string
	Cells  []pageCell
}

type pageCell struct {
	contest.Problem
	ID      string // of the section that lists its tries
	State   state
	Summary string
	Tries   []pageTry
}

type pageTry struct {
	contest.Try
	Verdict string // or "pending"
	Score   string
	Picture template.URL
}

// WriteHTML replaces the file at path with a page that needs no other file and runs no script.
func WriteHTML(path string, b *contest.Board) error {
	functions := template.FuncMap{"name": report.Name, "mebibytes": mebibytes}
	parsed, err := template.New("").Funcs(functions).Parse(pageTemplate)
	if err != nil {
		return err
	}
	var html bytes.Buffer
	if err := parsed.Execute(&html, newPage(b)); err != nil {
		return err
	}
	return contest.ReplaceFile(path, html.Bytes())
}

func mebibytes(kib int64) string { return fmt.Sprintf("%.1f", float64(kib)/1024) }

func newPage(b *contest.Board) page {
	p := page{Name: b.Name, TotalNames: totalNames(b.Scoring), Problems: b.Problems, Ignored: b.Ignored}
	for i, row := range b.Rows {
		shownRow := pageRow{Rank: row.Rank, Team: row.Team, Totals: totals(b.Scoring, row)}
		for k, cell := range row.Problems {
			tries := triesOf(b, row, cell)
			shownCell := pageCell{
				Problem: b.Problems[k],
				ID:      fmt.Sprintf("t%d-%d", i, k),
				State:   stateOf(cell),
				Summary: summary(b.Scoring, cell, tries),
			}
			for _, try := range tries {
				shownCell.Tries = append(shownCell.Tries, newPageTry(try, b.Problems[k]))
			}
			shownRow.Cells = append(shownRow.Cells, shownCell)
		}
		p.Rows = append(p.Rows, shownRow)
	}
	return p
}

func newPageTry(try contest.Try, problem contest.Problem) pageTry {
	shown := pageTry{Try: try, Verdict: string(pending)}
	r := try.Result
	if r == nil || r.Verdict == result.JE {
		return shown
	}
	shown.Verdict = string(r.Verdict)
	if problem.Scoring {
		shown.Score = report.OutOf(*r.Score, r.MaxScore)
	}
	if r.Figure != nil && r.Figure.SVG != "" {
		// As an image, a checker's SVG can run no script and load nothing.
		encoded := base64.StdEncoding.EncodeToString([]byte(r.Figure.SVG))
		shown.Picture = template.URL("data:image/svg+xml;base64," + encoded)
	}
	return shown
}
