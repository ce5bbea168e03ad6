package knighttour_test

import (
	"runtime"
	"testing"

	"github.com/arbiter/arbiter/plugin/knighttour"
	"github.com/arbiter/arbiter/shared/checker"
)

func TestLargeBoards(t *testing.T) {
	w := search(520, 520, square{}, false)
	whole, _ := validate(notations["MATLAB literal"](w), true)
	for name, isStreamed := range map[string]bool{
		"spaces": true, "tabs and CRLF": true, "JSON": true, "ASCII frame": true,
		"MATLAB literal": false, "UTF-16": false, "frame of hashes": false,
	} {
		t.Run(name, func(t *testing.T) {
			c := &checker.Case{Output: checker.Bytes([]byte(notations[name](w)))}
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			v, err := knighttour.New().Validate(t.Context(), c)
			runtime.ReadMemStats(&after)
			if err != nil || v.Message() != "a knight's tour: 520×520 grid from 1, open" {
				t.Errorf("valid: got %s, %v", v.Message(), err)
			}
			if used := after.TotalAlloc - before.TotalAlloc; isStreamed && used > 2<<20 {
				t.Errorf("accepting took %d bytes", used)
			}
			if c.Explain = true; isStreamed {
				streamed, _ := knighttour.New().Validate(t.Context(), c)
				if streamed != whole {
					t.Errorf("the picture differs:\n%s", streamed.Figure().Text)
				}
			}
			if v, err := validate(notations[name](w.broken()), false); err != nil || v.Code() != "illegal_move" {
				t.Errorf("broken: got %s: %s, %v", v.Code(), v.Message(), err)
			}
		})
	}
}

func BenchmarkValidate(b *testing.B) {
	small, large := search(7, 7, square{}, false), search(520, 520, square{}, false)
	for _, c := range []struct{ name, text string }{
		{"7x7", small.plain(0)}, {"7x7 JSON", notations["JSON"](small)}, {"7x7 wrong", small.broken().plain(0)}, {"7x7 titled", "Tour\n" + small.plain(0)},
		{"large", large.plain(0)}, {"large wrong", large.broken().plain(0)}, {"large MATLAB", notations["MATLAB literal"](large)}, {"large pairs", notations["JSON pairs"](large)},
	} {
		b.Run(c.name, func(b *testing.B) {
			validator, trial := knighttour.New(), &checker.Case{Output: checker.Bytes([]byte(c.text)), Args: []string{"start=top-left"}}
			b.ReportAllocs()
			for b.Loop() {
				if v, err := validator.Validate(b.Context(), trial); err != nil || v.Outcome() == checker.Unreadable {
					b.Fatal(v.Message(), err)
				}
			}
		})
	}
}
