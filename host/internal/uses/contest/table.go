package contest

import (
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/arbiter/arbiter/host/internal/faces/report"
)

// WriteTable writes the ranking for a terminal.
func (b *Board) WriteTable(t *report.Terminal) {
	rows := [][]string{slices.Concat([]string{"RANK", "TEAM"}, b.totalNames(strings.ToUpper))}
	for _, task := range b.tasks {
		rows[0] = append(rows[0], report.Name(task.label))
	}
	for _, row := range b.Rows {
		line := slices.Concat([]string{strconv.Itoa(row.Rank), report.Name(row.Team)}, b.totals(row))
		for _, cell := range row.Problems {
			colour := map[string]report.Colour{"solved": report.Green, "partial": report.Yellow, "pending": report.Yellow, "failed": report.Red, "untried": report.Faint}
			line = append(line, t.Paint(colour[cell.state()], b.summary(cell)))
		}
		rows = append(rows, line)
	}
	t.Printf("%s\n\n", report.Name(b.Name))
	t.Table("rl"+strings.Repeat("r", len(rows[0])-2-len(b.tasks))+strings.Repeat("l", len(b.tasks)), rows)
}

// WriteRemarks lists the files that something is amiss with.
func (b *Board) WriteRemarks(t *report.Terminal) {
	list := func(title string, remarks []Remark) {
		if len(remarks) > 0 {
			t.Printf("\n%s:\n", title)
		}
		for _, r := range remarks {
			t.Printf("  %s: %s\n", report.Name(r.File), report.Name(r.Reason))
		}
	}
	list("Pending, after a judge error", b.Pending)
	list("Not judged", b.Ignored)
	list("Warnings", b.Warnings)
}

func (b *Board) totalNames(style func(string) string) []string {
	if b.Scoring == "points" {
		return []string{style("Score")}
	}
	return []string{style("Solved"), style("Penalty")}
}

func (b *Board) totals(row *Row) []string {
	if b.Scoring == "points" {
		return []string{report.Points(row.Score)}
	}
	return []string{strconv.Itoa(row.Solved), strconv.Itoa(row.Penalty)}
}

func (cell *Cell) state() string {
	switch {
	case cell.Solved:
		return "solved"
	case cell.Pending > 0:
		return "pending"
	case cell.Score > 0:
		return "partial"
	case cell.Tries > 0:
		return "failed"
	}
	return "untried"
}

func (b *Board) summary(cell *Cell) string {
	tries := fmt.Sprintf("%d tries", cell.Tries)
	if cell.Tries == 1 {
		tries = "1 try"
	}
	var parts []string
	switch {
	case cell.Tries > 0 && b.Scoring == "points":
		parts = append(parts, report.Points(cell.Score))
	case cell.Solved:
		parts = append(parts, fmt.Sprintf("%d min", *cell.Minute), tries)
	case cell.Tries > 0:
		parts = append(parts, tries)
	case cell.Pending > 0:
	case len(cell.entries) == 0:
		return "-"
	case cell.entries[0].late:
		return "too late"
	default:
		return "CE"
	}
	if cell.Pending > 0 {
		parts = append(parts, fmt.Sprintf("%d pending", cell.Pending))
	}
	return strings.Join(parts, ", ")
}

// WriteCSV writes the ranking for a spreadsheet.
func (b *Board) WriteCSV(w io.Writer) {
	records := [][]string{{"rank", "team", "solved", "penalty", "score"}}
	for _, task := range b.tasks {
		for _, column := range []string{"solved", "tries", "pending", "minute", "score"} {
			records[0] = append(records[0], asText(task.label+" "+column))
		}
	}
	for _, row := range b.Rows {
		record := []string{strconv.Itoa(row.Rank), asText(row.Team), strconv.Itoa(row.Solved), strconv.Itoa(row.Penalty), report.Points(row.Score)}
		for _, cell := range row.Problems {
			minute := ""
			if cell.Minute != nil {
				minute = strconv.Itoa(*cell.Minute)
			}
			record = append(record, strconv.FormatBool(cell.Solved), strconv.Itoa(cell.Tries), strconv.Itoa(cell.Pending), minute, report.Points(cell.Score))
		}
		records = append(records, record)
	}
	var text strings.Builder
	_ = csv.NewWriter(&text).WriteAll(records) // a Builder cannot fail
	if utf8.RuneCountInString(text.String()) != text.Len() {
		_, _ = io.WriteString(w, "\ufeff") // without it, Excel does not read UTF-8
	}
	_, _ = io.WriteString(w, text.String())
}

// asText puts an apostrophe before what a spreadsheet would take for a formula,
// a number or a date. Where the list separator is a semicolon, a cell begins after one too.
func asText(name string) string {
	name = regexp.MustCompile(`(^|;)(\s*["]*[-=+@＝＋－＠])`).ReplaceAllString(report.Name(name), "$1'$2")
	if regexp.MustCompile(`(?i)^\s*([\d.][-\d.,:/e+% ]*|true|false)$`).MatchString(name) {
		return "'" + name
	}
	return name
}
