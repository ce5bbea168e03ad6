package picture

import (
	"fmt"
	"html"
	"strings"

	"github.com/arbiter/arbiter/plugin/internal/tour"
)

const (
	cell         = 56
	margin       = 40
	captionWidth = 160

	lightSquare = "#f3ecdd"
	darkSquare  = "#dccdb0"
	holeColour  = "#4a4a4a"
	pathColour  = "#2b5d8f"
	judgeColour = "#b3610a"
	startColour = "#cdeccd"
	faultColour = "#d32020"
	faultSquare = "#f6b9b3"
)

// svg draws the knight's path over the board, with the fault in red.
func (v *view) svg() string {
	var out strings.Builder
	width, height := len(v.cols)*cell+margin+12, len(v.rows)*cell+margin+12
	if v.caption() != "" {
		width, height = max(width, captionWidth), height+22
	}
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img" font-family="sans-serif" text-anchor="middle">`+"\n", width, height)
	fmt.Fprintf(&out, "<title>%s</title>\n"+`<rect width="100%%" height="100%%" fill="#fff"/>`+"\n", html.EscapeString(v.Title))
	v.drawBoard(&out)
	v.drawPath(&out)
	v.drawSteps(&out)
	if v.caption() != "" {
		fmt.Fprintf(&out, `<text x="%d" y="%d" font-size="14" fill="#555">%s</text>`+"\n", width/2, height-12, v.caption())
	}
	return out.String() + "</svg>\n"
}

// centre also places squares that lie outside the view.
func (v *view) centre(sq tour.Square) (x, y int) {
	down := int(sq.Row - v.rows[0])
	if v.tour.Form == tour.Algebraic {
		down = -down
	}
	return margin + int(sq.Col-v.cols[0])*cell + cell/2, margin + down*cell + cell/2
}

func (v *view) squares() []tour.Square {
	var all []tour.Square
	for _, r := range v.rows {
		for _, c := range v.cols {
			all = append(all, tour.Square{Row: r, Col: c})
		}
	}
	return all
}

func (v *view) drawBoard(out *strings.Builder) {
	for _, sq := range v.squares() {
		x, y := v.centre(sq)
		fill := lightSquare
		switch {
		case v.isFaulty(sq):
			fill = faultSquare
		case v.Holes[sq]:
			fill = holeColour
		case ((sq.Row+sq.Col)%2 == 0) == (v.tour.Form == tour.Algebraic): // a1 is dark
			fill = darkSquare
		}
		fmt.Fprintf(out, `<rect x="%d" y="%d" width="%d" height="%[3]d" fill="%s"/>`+"\n", x-cell/2, y-cell/2, cell, fill)
		const label = `<text x="%d" y="%d" font-size="13" fill="#666">%s</text>` + "\n"
		if sq.Row == v.rows[0] {
			fmt.Fprintf(out, label, x, margin-10, v.colLabel(sq.Col))
		}
		if sq.Col == v.cols[0] {
			fmt.Fprintf(out, label, margin/2, y+5, v.rowLabel(sq.Row))
		}
	}
}

func (v *view) drawPath(out *strings.Builder) {
	line := func(from, to tour.Square, style string) {
		x1, y1 := v.centre(from)
		x2, y2 := v.centre(to)
		fmt.Fprintf(out, `<line x1="%d" y1="%d" x2="%d" y2="%d" %s/>`+"\n", x1, y1, x2, y2, style)
	}
	legal := func(step int32) string { return `stroke="` + v.colourOf(step) + `" stroke-width="2"` }
	squareOf := map[int32]tour.Square{}
	for _, sq := range v.squares() {
		if step, ok := v.steps[sq]; ok {
			squareOf[step] = sq
		}
	}
	for _, sq := range v.squares() {
		step, visited := v.steps[sq]
		if next, ok := squareOf[step+1]; visited && ok && sq.Reaches(next) {
			line(sq, next, legal(step+1))
		}
	}
	if v.Closed && v.isWhole() {
		line(squareOf[v.First+int32(len(v.steps))-1], squareOf[v.First], legal(v.First)+` stroke-dasharray="5 5"`)
	}
	if v.FaultIsMove {
		line(v.Faulty[0], v.Faulty[1], `stroke="`+faultColour+`" stroke-width="5"`)
	}
}

// colourOf returns the colour of a step, and of the move to it.
func (v *view) colourOf(step int32) string {
	if v.isJudges(step) {
		return judgeColour
	}
	return pathColour
}

func (v *view) drawSteps(out *strings.Builder) {
	for _, sq := range v.squares() {
		step, visited := v.steps[sq]
		if !visited {
			continue
		}
		fill, stroke, ink := "#fff", v.colourOf(step), "#111"
		if v.isFaulty(sq) {
			fill, stroke, ink = faultColour, faultColour, "#fff"
		} else if step == v.First {
			fill = startColour
		}
		x, y := v.centre(sq)
		label := v.cellLabel(sq)
		size := min(14, 70/len(label))
		width := max(28, len(label)*size*2/3+6)
		fmt.Fprintf(out, `<rect x="%d" y="%d" width="%d" height="28" rx="14" fill="%s" stroke="%s" stroke-width="1.5"/>`, x-width/2, y-14, width, fill, stroke)
		fmt.Fprintf(out, `<text x="%d" y="%d" font-size="%d" fill="%s">%s</text>`+"\n", x, y+size*3/8, size, ink, label)
	}
}
