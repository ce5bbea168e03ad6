package grade

import (
	"math"
	"testing"
)

func FuzzAGradersAnswer(f *testing.F) {
	f.Add("AC 12.5\n")
	f.Add("WA NaN")
	f.Fuzz(func(t *testing.T, output string) {
		if grade, err := readGrade(output); err == nil && (math.IsNaN(grade.score) || math.IsInf(grade.score, 0)) {
			t.Errorf("got %+v", grade)
		}
	})
}
