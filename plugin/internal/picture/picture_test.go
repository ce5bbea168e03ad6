package picture_test

import (
	"strings"
	"testing"

	"github.com/arbiter/arbiter/plugin/internal/picture"
	"github.com/arbiter/arbiter/plugin/internal/tour"
)

func TestDraw(t *testing.T) {
	corner := make([][]int32, picture.MaxSide)
	for r := range corner {
		corner[r] = make([]int32, picture.MaxSide)
	}
	small := tour.Tour{Form: tour.Grid, Size: tour.Size{Rows: 1, Cols: 3}, Cells: [][]int32{{7, tour.Blank, tour.Blank}}}
	for name, c := range map[string]struct {
		tour   tour.Tour
		faulty []tour.Square
		want   string
	}{
		"a hole and an unvisited square":     {small, nil, "7  #  ·"},
		"a fault":                            {small, []tour.Square{{}}, "[7]"},
		"a large tour needs only its corner": {tour.Tour{Form: tour.Grid, Size: tour.Size{Rows: 900, Cols: 900}, Cells: corner}, nil, "part of a 900×900"},
	} {
		t.Run(name, func(t *testing.T) {
			figure := picture.Draw(&c.tour, picture.Marks{Faulty: c.faulty, Holes: map[tour.Square]bool{{Col: 1}: true}})
			if !strings.Contains(figure.Text, c.want) || !strings.Contains(figure.SVG, "<svg") {
				t.Errorf("want %q in\n%s", c.want, figure.Text)
			}
		})
	}
}
