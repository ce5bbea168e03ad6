package knighttour_test

import (
	"strings"
	"testing"
)

func TestWordsAtTheEdgeOfATour(t *testing.T) {
	w := search(5, 5, square{}, false)
	short := walk{rows: 5, cols: 5, path: w.path[:24]}
	squares, pairs := w.list("{a1}", "\n"), w.list("({r}, {c})", "\n")
	const narrow = "10,1,12\n7,4,9\n2,11,6\n5,8,3\n"
	for name, c := range map[string]struct{ text, code, says string }{
		"the first square ends a title":   {"Output: " + squares, "unreadable", "line 1, column 9: this may be a part"},
		"the first pair ends a title":     {"Case #1: " + pairs, "unreadable", "line 1"},
		"the first row ends a title":      {"The tour is " + w.plain(1), "unreadable", "line 1, column 13"},
		"a heading ends a title":          {"Output: step,row,col\n" + w.list("{n},{r},{c}", "\n"), "unreadable", "labels"},
		"the last square begins a remark": {squares + " in 0.5 s", "unreadable", "line 25, column 1"},
		"an extra pair before a word":     {pairs + "\n(2, 2) done", "duplicate", "step 26"},
		"a title names a listed square":   {"Start: a1\n" + short.list("{a1}", "\n"), "incomplete", "24 of 25"},
		"a title names a listed pair":     {"Start: (0, 0)\n" + short.list("({r}, {c})", "\n"), "incomplete", "24 of 25"},
		"a title names no square":         {"Size: 5 5\n" + short.list("{r} {c}", "\n"), "incomplete", "24 of 25"},
		"a title above a wrong grid":      {"Size and start 5 0 0\n" + strings.Replace(w.plain(1), "25", "26", 1), "out_of_range", "26"},
		"a large number in a title":       {"Backtracks: 1,234,567\n" + narrow, "ok", "4×3"},
		"a large number below pairs":      {pairs + "\n1,234 nodes", "ok", "5×5"},
		"a large number like a row":       {narrow + "1,234,567 nodes", "unreadable", "line 5"},
		"a mistyped row of large steps":   {w.plain(1) + "1,200,300,400,five", "unreadable", "five"},
		"a fraction in a title":           {"Visited: 12/12 (100%)\n" + narrow, "ok", "4×3"},
		"a prompt's answer like a row":    {"Size and start: 4 1 2\n" + narrow, "unreadable", "line 1"},
		"a call like a row":               {"solve(4, 1, 2)\n" + narrow, "unreadable", "line 1"},
	} {
		t.Run(name, func(t *testing.T) {
			if v := judged(t, c.text); v.Code() != c.code || !strings.Contains(v.Message(), c.says) {
				t.Errorf("got %s: %s; want %s with %q", v.Code(), v.Message(), c.code, c.says)
			}
		})
	}
}
