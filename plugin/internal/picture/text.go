package picture

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/arbiter/arbiter/plugin/internal/tour"
)

// text draws the steps in a table, with the faulty squares in brackets.
func (v *view) text() string {
	width, margin := len(v.colLabel(v.cols[len(v.cols)-1])), 0
	for _, r := range v.rows {
		margin = max(margin, len(v.rowLabel(r)))
		for _, c := range v.cols {
			width = max(width, utf8.RuneCountInString(v.cellLabel(tour.Square{Row: r, Col: c})))
		}
	}
	heading := strings.Repeat(" ", margin+2)
	for _, c := range v.cols {
		heading += fmt.Sprintf(" %*s ", width, v.colLabel(c))
	}
	lines := []string{heading, strings.Repeat(" ", margin+1) + "┌" + strings.Repeat("─", len(v.cols)*(width+2))}
	for _, r := range v.rows {
		line := fmt.Sprintf("%*s │", margin, v.rowLabel(r))
		for _, c := range v.cols {
			sq := tour.Square{Row: r, Col: c}
			label := v.cellLabel(sq) + " "
			if v.isFaulty(sq) {
				label = "[" + v.cellLabel(sq) + "]"
			}
			line += fmt.Sprintf("%*s", width+2, label)
		}
		lines = append(lines, line)
	}
	if caption := v.caption(); caption != "" {
		lines = append(lines, caption)
	}
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	return strings.Join(lines, "\n") + "\n"
}
