package tour_test

import (
	"testing"

	"github.com/arbiter/arbiter/plugin/internal/tour"
)

func TestName(t *testing.T) {
	for want, written := range map[string]tour.Tour{
		"ab3":    {Form: tour.Algebraic},
		"(2,27)": {Form: tour.Grid},
		"(28,3)": {Form: tour.Pairs, Coordinates: tour.Coordinates{Origin: 1, ColumnFirst: true}},
	} {
		t.Run(want, func(t *testing.T) {
			if got := written.Name(tour.Square{Row: 2, Col: 27}); got != want {
				t.Errorf("got %s", got)
			}
		})
	}
}
