package knighttour_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/arbiter/arbiter/shared/checker"
)

func rows(before, cell, between, row, betweenRows, after string) func(walk) string {
	return func(w walk) string { return before + lay(w.grid(1), cell, between, row, betweenRows) + after }
}

func moves(before, item, between, after string) func(walk) string {
	return func(w walk) string { return before + w.list(item, between) + after }
}

// notations write a walk on a board of 5 rows and 6 columns.
var notations = map[string]func(walk) string{
	"spaces":                       rows("", "%d", " ", "{cells}", "\n", "\n"),
	"from 0":                       func(w walk) string { return w.plain(0) },
	"zero-padded":                  rows("", "%02d", "  ", " {cells} ", "\n", ""),
	"tabs and CRLF":                rows("", "%d", "\t", "{cells}\t", "\r\n", "\r\n"),
	"CR alone":                     rows("", "%d", " ", "{cells}", "\r", ""),
	"empty rows":                   rows("\n\n", "%d", " ", "{cells}", "\n\n", "\n \n"),
	"padded commas":                rows("", "%2d", ",", "{cells},", "\n", ""),
	"spreadsheet":                  rows("\ufeffsep=;\r\n", `"%d"`, ";", "{cells};;", "\r\n", "\r\n;;;;;;;\r\n"),
	"no-break spaces":              rows("", "%d", "\u00a0", "{cells}", "\n", ""),
	"colours":                      rows("", "\x1b[1;32m%d\x1b[0m", " ", "{cells}", "\n", ""),
	"bars":                         rows("", "%d", " | ", "| {cells} |", "\n", ""),
	"wiki table":                   rows("", "%d", "||", "||{cells}||", "\n", ""),
	"one line, bars":               rows("", "%d", " ", "{cells}", " | ", ""),
	"JSON":                         rows("[", "%d", ",", "[{cells}]", ",", "]"),
	"indented JSON":                rows("[\n", "    %d", ",\n", "  [\n{cells}\n  ]", ",\n", "\n]\n"),
	"JSON object":                  rows(`{"n": 5, "tour": [`, "%d", ", ", "[{cells}]", ", ", `], "ok": true}`),
	"Python":                       rows("board = [\n", "%d", ", ", "    [{cells}],", "\n", "\n]"),
	"a list a line":                rows("", "%d", ", ", "[{cells}]", "\n", ""),
	"numpy print":                  rows("[", "%2d", " ", "[{cells}]", "\n ", "]"),
	"numpy floats":                 rows("[", "%2d.", " ", "[{cells}]", "\n ", "]"),
	"numpy repr":                   rows("array([", "%2d", ", ", "[{cells}]", ",\n       ", "], dtype=int32)"),
	"numpy scalars":                rows("[", "np.int64(%d)", ", ", "[{cells}]", ", ", "]"),
	"indexed rows":                 rows("", "%2d", " ", "[{n}] {cells}", "\n", ""),
	"C":                            rows("int tour[5][6] = {", "%d", ", ", "{{cells}}", ", ", "};"),
	"Go print":                     rows("[", "%d", " ", "[{cells}]", " ", "]"),
	"Go syntax":                    rows("[][]int{", "%d", ", ", "[]int{{cells}}", ", ", "}"),
	"MATLAB literal":               rows("A = [", "%d", " ", "{cells}", "; ", "];"),
	"MATLAB display":               rows("ans =\n\n", "%5d", "", "{cells}", "\n", "\n\n"),
	"R":                            rows("     [,1] [,2] [,3] [,4] [,5] [,6]\n", "%5d", "", "[{n},]{cells}", "\n", ""),
	"R's CSV":                      rows(`"","V1","V2","V3","V4","V5","V6"`+"\n", "%d", ",", `"{n}",{cells}`, "\n", ""),
	"pandas":                       rows("    0   1   2   3   4   5\n", "%4d", "", "{n}{cells}", "\n", "\n\n[5 rows x 6 columns]"),
	"ASCII frame":                  rows("+----+----+\n", "%2d", " | ", "| {cells} |", "\n+----+----+\n", "\n+----+----+"),
	"tall cells":                   rows("+---+\n| | | | | | |\n", "%d", " | ", "| {cells} |", "\n| | | | | | |\n+---+\n| | | | | | |\n", "\n| | | | | | |\n+---+"),
	"Markdown, no header":          rows("| | | | | | |\n|-|-|-|-|-|-|\n", "%d", " | ", "| {cells} |", "\n", ""),
	"spreadsheet, spaced out":      rows("Tour,,,,,\n,,,,,\n,,,,,\n", "%d", ",", "{cells}", "\n,,,,,\n", "\n,,,,,\n,,,,,"),
	"Unicode frame":                rows("┌──┬──┐\n", "%2d", "│", "│{cells}│", "\n├──┼──┤\n", "\n└──┴──┘"),
	"Markdown":                     rows("| | a | b | c | d | e | f |\n|---|:-:|--:|---|---|---|---|\n", "%d", " | ", "| {rank} | {cells} |", "\n", ""),
	"Markdown, numbers":            rows("| 0 | 1 | 2 | 3 | 4 | 5 |\n|-|-|-|-|-|-|\n", "%d", " | ", "| {cells} |", "\n", ""),
	"code fence":                   rows("# My tour\n```text\n", "%d", " ", "{cells}", "\n", "\n```\n"),
	"labels on right":              rows(" a  b  c  d  e  f\n", "%2d", " ", "{cells}  {rank}", "\n", ""),
	"labels all round":             rows("   a b c d e f\n  +-----+\n", "%2d", " ", "{rank} | {cells} | {rank}", "\n", "\n  +-----+\n   a b c d e f"),
	"labels below":                 rows(" -------\n", "%2d", " ", "{rank}| {cells} |", "\n", "\n -------\n    1  2  3  4  5  6"),
	"lettered rows":                rows("  1 2 3 4 5 6\n", "%d", " ", "{letter} {cells}", "\n", ""),
	"numbered rows":                rows("", "%d", " ", "Row {n}: {cells}", "\n", ""),
	"titles":                       rows("#1\n8/8\nTour 2 of 5x6, from (0, 0) = a1\n2026-01-05 12:30:01\nTama\xf1o: 5 x 6\n", "%d", " ", "{cells}", "\n", "\n30 squares in 0.01 s\n"),
	"after a prompt":               rows("Enter the size: ", "%d", " ", "{cells}", "\n", ""),
	"tabulate":                     rows("--  --  --  --  --  --\n", "%2d", "  ", "{cells}", "\n", "\n--  --  --  --  --  --"),
	"starred rule":                 rows("* * *\n", "%d", " ", "{cells}", "\n", "\n* * *"),
	"double rule":                  rows("+---+\n| 0 | 1 | 2 | 3 | 4 | 5 |\n+===+\n", "%d", " | ", "| {cells} |", "\n+---+\n", ""),
	"console.table":                rows("│ (index) │ 0 │ 1 │ 2 │ 3 │ 4 │ 5 │\n├──┼──┤\n", "%d", " │ ", "│ {n} │ {cells} │", "\n", ""),
	"bold cells":                   rows("", "**%d**", " | ", "| {cells} |", "\n", ""),
	"dotted labels":                rows("", "%2d", " ", "{n}. {cells}", "\n", ""),
	"letter and colon":             rows("", "%d", " ", "{letter}: {cells}", "\n", ""),
	"numbered lists":               rows("", "%d", ", ", "{n} [{cells}]", "\n", ""),
	"a bracket a cell":             rows("", "[%2d]", "", "{cells}", "\n", ""),
	"Go array":                     rows("[5][6]int{", "%d", ", ", "[6]int{{cells}}", ", ", "}"),
	"C comments":                   rows("{\n", "%d", ", ", "  {{cells}}, // row {n}", "\n", "\n}"),
	"constructors":                 rows("", "%d", ", ", "Vector({cells})", "\n", ""),
	"titles that begin with cells": rows("a1 to c3\n5 by 6, 30 squares\n", "%d", " ", "{cells}", "\n", "\nQ1. Output"),
	"hash comment":                 rows("# A tour\n#\n", "%2d", " ", "# {cells}", "\n", "\n#\n"),
	"line comment":                 rows("// 5 6\n", "%2d", " ", "//{cells}", "\n", ""),
	"block comment":                rows("/**\n * Output:\n", "%2d", " ", " * {cells}", "\n", "\n */"),
	"commented JSON":               rows("# [\n", "#     %d", ",\n", "#   [\n{cells}\n#   ]", ",\n", "\n# ]"),
	"commented frame":              rows("// +---+\n", "%2d", " | ", "// | {cells} |", "\n// +---+\n", "\n// +---+"),
	"Python comments":              rows("[\n  # the top\n", "%d", ", ", "  [{cells}],  # row {n}", "\n", "\n]"),
	"Rust":                         rows("let tour: Vec<Vec<i32>> = vec![\n", "%d", ", ", "    vec![{cells}],", "\n", "\n];"),
	"Rust on a line":               rows("vec![", "%d", ", ", "vec![{cells}]", ", ", "]"),
	"frame of stars":               rows("* * * * * * * *\n", "%2d", " ", "* {cells} *", "\n", "\n* * * * * * * *"),
	"frame of hashes":              rows("##########\n", "%2d", " ", "#{cells}#", "\n", "\n##########"),
	"a mark in the corner":         rows("\\ 1 2 3 4 5 6\n", "%d", " ", "{n} | {cells}", "\n", ""),
	"a notebook's prompt":          rows("Out[1]: [\n", "%d", ", ", "[{cells}],", "\n", "\n]"),
	"size line":                    rows("5 6\n", "%d", " ", "{cells}", "\n", ""),
	"size with an x":               rows("5 x 6\n", "%d", " ", "{cells}", "\n", ""),
	"UTF-16": func(w walk) string {
		text, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(w.plain(1))
		return text
	},

	"squares":             moves("", "{a1}", " ", ""),
	"a square a line":     moves("", "{A1}", "\n", "\n"),
	"run together":        moves("Scenario #1:\n", "{A1}", "", ""),
	"arrows":              moves("Path: ", "{a1}", " -> ", "\nThe tour is open."),
	"tight arrows":        moves("", "{a1}", "→", ""),
	"hyphens":             moves("", "{a1}", "-", "."),
	"quoted squares":      moves("[", "'{a1}'", ", ", "]"),
	"numbered squares":    moves("", "{n}. N{a1}", " ", ""),
	"steps":               moves("", "Step {n}: ({r}, {c})", "\n", ""),
	"tight numbers":       moves("", "{n}.{a1}", " ", ""),
	"hashed moves":        moves("", "Move #{n}: {a1}", "\n", ""),
	"numbered pairs":      moves("", "{n} ({r}, {c})", "\n", ""),
	"announced":           moves("Path: ", "{a1}", "\n", ""),
	"start named first":   moves("Start: a1\n", "{a1}", "\n", ""),
	"words at the end":    moves("", "{a1}", " -> ", " (30 squares)"),
	"a word after a pair": moves("", "({r}, {c})", "\n", " <- end"),
	"assigned pairs":      moves("x = ", "{r},{c}", " ", "\n30/30 visited"),
	"dotted pairs":        moves("(", "({r} . {c})", " ", ")"),
	"pairs":               moves("", "({r},{c})", "->", ""),
	"pairs from 1":        moves("[", "({r+1}, {c+1})", ", ", "]"),
	"JSON pairs":          moves("[", "[{r},{c}]", ",", "]"),
	"a pair a line":       moves("", "{r} {c}", "\n", ""),
	"size, then pairs":    moves("5 6\n", "{r+1} {c+1}", "\n", ""),
	"angle brackets":      moves("Path: <", "{a1}", " ", ">"),
	"commented pairs":     moves("", "# {r} {c}", "\n", ""),
	"objects":             moves("[", `{"row": {r}, "col": {c}}`, ", ", "]"),
	"indented objects":    moves("{\n \"start\": {\n  \"row\": 0,\n  \"col\": 0\n },\n \"path\": [\n", "  {\n   \"c\": {c},\n   \"step\": {n},\n   \"r\": {r}\n  }", ",\n", "\n ]\n}"),
	"an object a line":    moves("", `{"y":{c+1},"x":{r+1}}`, "\n", ""),
	"named tuples":        moves("[", "Point(x={r}, y={c})", ", ", "]"),
	"tight pairs":         moves("", "{r},{c}", " ", ""),
	"numpy pairs":         moves("[", "(np.int64({r}), np.int64({c}))", ", ", "]"),
	"indexed squares":     moves("", "[{n}] {a1}", "\n", ""),
	"a table of steps":    moves("step,row,col\n", "{n},{r},{c}", "\n", ""),
	"steps in Markdown":   moves("| Move | X | Y |\n|---|---|---|\n", "| {n} | {r+1} | {c+1} |", "\n", ""),
	"R's vector": func(w walk) (text string) {
		for i, line := range slices.Collect(slices.Chunk(strings.Fields(w.list(`"{a1}"`, " ")), 12)) {
			text += fmt.Sprintf("%4s %s\n", fmt.Sprintf("[%d]", 12*i+1), strings.Join(line, " "))
		}
		return text
	},
	"from and to": func(w walk) (text string) {
		squares := strings.Fields(w.list("{a1}", " "))
		for i := range squares[1:] {
			text += squares[i] + "-" + squares[i+1] + ", "
		}
		return text
	},
}

func TestEachNotationValidAndBroken(t *testing.T) {
	w := search(5, 6, square{}, false)
	for name, write := range notations {
		t.Run(name, func(t *testing.T) {
			if v, err := validate(write(w), false); err != nil || v.Outcome() != checker.Accepted || !strings.Contains(v.Message(), "5×6") {
				t.Errorf("valid: %s, %v\n%s", v.Message(), err, write(w))
			}
			if v, err := validate(write(w.broken()), false); err != nil || v.Code() != "illegal_move" {
				t.Errorf("broken: %s: %s, %v\n%s", v.Code(), v.Message(), err, write(w.broken()))
			}
		})
	}
}

func TestLeniencyNeverChangesTheTour(t *testing.T) {
	open, closed := search(5, 5, square{}, false), search(6, 6, square{}, true)
	grid, squares := open.plain(0), open.list("{a1}", " ")
	for _, c := range []struct{ name, text, code, says string }{
		{"the reading is told", closed.plain(1), "ok", "6×6 grid from 1, closed"},
		{"a closed list repeats its start", closed.list("{a1}", " ") + " a1", "ok", "closed"},
		{"an open list cannot", squares + " a1", "not_closed", ""},
		{"a nested 1×1", "[[0]]", "ok", "1×1"},
		{"a stated 1×1", "1\n1\n", "ok", "1×1"},
		{"a lone 0", "0\n", "unreadable", ""},
		{"a lone 1", "1", "unreadable", "size"},
		{"a lone pair", "1 1", "unreadable", "size"},
		{"a square that touches a mark", "Path: <c3 " + squares + ">", "illegal_move", ""},
		{"a column of dashes", lay(open.grid(0), "%d", " ", "{cells} -", "\n"), "unreadable", "line 1, column 1: a whole row or column"},
		{"a dash on each row", lay(open.grid(0), "%d", " ", "-{cells}", "\n"), "unreadable", "minus sign"},
		{"a negative step", strings.Replace(grid, "24", "-24", 1), "out_of_range", "-24"},
		{"hashes for unvisited", "1 4 7 #\n# # 2 5\n3 6 9 8", "incomplete", "9 of 12"},
		{"a hash that may be a prefix", "# 4 7 10\n8 # 2 5\n3 6 9 1", "unreadable", "line 2"},
		{"an index inside a bracket", "[" + lay(open.grid(0), "%d", " ", "[{n}] {cells}", "\n") + "]", "ok", "5×5"},
		{"a title above labels that nothing shows", "Tour\n" + lay(open.grid(0), "%d", " ", "{n} {cells}", "\n"), "unreadable", "labels"},
		{"an unvisited row in a frame", "* - - - - *\n* 1 4 7 10 *\n* 8 11 2 5 *\n* 3 6 9 12 *", "unreadable", "whole row"},
		{"objects out of order", `[{"step":2,"x":0,"y":0},{"step":1,"x":1,"y":2}]`, "unreadable", "in order"},
		{"half an object", `[{"row":0,"col":0},{"row":1}]`, "unreadable", "column 20: a move needs"},
		{"a key twice", `[{"row":0,"row":1,"col":0}]`, "unreadable", "column 12"},
		{"an unknown key", `[{"row":0,"col":0},{"row":1,"col":2,"depth":2}]`, "unreadable", "depth"},
		{"a tour late in a long title", strings.Repeat("word ", 2000) + "c3\n" + squares, "unreadable", "c3"},
		{"a stray row", grid + "1 2 3\n", "unreadable", "line 6"},
		{"a stray row that counts", grid + "1 2 3 4 5\n", "duplicate", "6×5"},
		{"a stray number", grid + "7\n", "unreadable", "fits no rule"},
		{"labels that nothing shows", lay(open.grid(0), "%d", " ", "{n} {cells}", "\n"), "duplicate", "5×6"},
		{"steps that no heading shows", open.list("{n},{r},{c}", "\n"), "duplicate", "25×3"},
		{"steps out of order", "step,row,col\n" + strings.Replace(open.list("{n},{r},{c}", "\n"), "\n7,", "\n9,", 1), "unreadable", "count on"},
		{"a second grid", grid + "\n" + grid, "unreadable", "second tour"},
		{"a second grid, titled", grid + "Again\n" + grid, "unreadable", "second tour"},
		{"a second array", "[[0]] [[0]]", "unreadable", "second tour"},
		{"a second list", squares + "\n\n" + squares, "unreadable", "second tour"},
		{"a second grid of fewer rows", grid + "1 4 7 10 13\n8 11 2 5 14\n3 6 9 12 15", "unreadable", "second tour"},
		{"a second, smaller list", squares + "\n\na1 c2 a3 b1 d2 b3 c1 a2 c3 d1 b2 d3", "unreadable", "second tour"},
		{"a second list, at once", squares + "\n" + squares, "unreadable", "second tour"},
		{"a word in a list", strings.Replace(squares, " ", " oops ", 5), "unreadable", ""},
		{"a word in the brackets", "[[null,1,4,7,10],[8,11,2,5],[3,6,9,12]]", "unreadable", "null"},
		{"a row of words in the brackets", "[\n[no,no,no,no],\n[1,4,7,10],[8,11,2,5],[3,6,9,12]]", "unreadable", "no"},
		{"an empty row", "[[1,4,7,10],[],[8,11,2,5],[3,6,9,12]]", "wrong_size", "empty"},
		{"empty cells at a row's end", "[[1,4,7,10,,],[8,11,2,5],[3,6,9,12]]", "unreadable", "empty"},
		{"a framed empty column", "|1|4|7|10| |\n|8|11|2|5| |\n|3|6|9|12| |", "incomplete", "12 of 15"},
		{"empty cells between rows", "1,4,7,10\n8,11,2,5\n,,,\n3,6,9,12", "unreadable", "line 3, column 1: a row of empty cells"},
		{"a framed empty row", "|1|4|7|10|\n| | | | |\n|8|11|2|5|\n|3|6|9|12|", "unreadable", "line 2, column 1: a row of empty cells"},
		{"a framed empty first row", "+---+\n| | | | |\n+---+\n|1|4|7|10|\n|8|11|2|5|\n|3|6|9|12|", "unreadable", "line 2, column 1: a row of empty cells"},
		{"a framed empty last row", "|1|4|7|10|\n|8|11|2|5|\n|3|6|9|12|\n| | | | |\n+---+", "unreadable", "line 4, column 1: a row of empty cells"},
		{"a row of placeholders", grid + "x x x x x\n", "unreadable", "x"},
		{"a row of fractions", grid + "1.5 2.5 3.5 4.5 5.5\n", "unreadable", "1.5"},
		{"an extra cell like a label", strings.TrimSpace(grid) + " 7:\n", "unreadable", "after a label"},
		{"a label on one row", "x " + grid, "unreadable", "label"},
		{"a heading too wide", "a b c d e f\n" + grid, "unreadable", "heading"},
		{"a move after the title", "Path: c3\n" + open.list("{a1}", "\n"), "illegal_move", ""},
		{"a count of the moves", "25\n" + squares, "unreadable", "counts the moves"},
		{"a square among words", "a1\nNo solution", "unreadable", ""},
		{"a flat list", strings.ReplaceAll(grid, "\n", " "), "unreadable", "flat"},
		{"a word in a row", strings.Replace(grid, " ", " x ", 1), "unreadable", `"x"`},
		{"a spreadsheet's error", strings.Replace(grid, "0", "#N/A", 1), "unreadable", "line 1, column"},
		{"a word in a cell", "about " + grid, "unreadable", "about"},
		{"a fraction", strings.Replace(grid, " ", ".5 ", 1), "unreadable", "0.5"},
		{"an empty cell", "1,4,7,10\n8,,2,5\n3,6,9,12", "incomplete", "(1,1)"},
		{"zeros for unvisited", "1 4 7 0\n8 0 2 5\n3 6 9 0", "incomplete", "9 of 12"},
		{"an unclosed bracket", "[[1,4,7,10],[8,11,2,5],[3,6,9,12]", "unreadable", "closed"},
		{"a stated size binds a grid", "6\n" + grid, "wrong_size", "6×6"},
		{"a stated size binds a list", "6\n" + squares, "incomplete", "25 of 36"},
		{"a move off a stated board", "4\n" + squares, "out_of_range", "off the board"},
		{"a revisit", "a1 b3 a1 c2", "duplicate", "a1"},
		{"an overflow", strings.Replace(grid, "24", fmt.Sprint(uint64(1<<32+24)), 1), "out_of_range", "huge"},
		{"a NUL", grid + "\x00", "unreadable", `\x00`},
		{"deep brackets", strings.Repeat("[", 1<<20), "unreadable", "deep"},
		{"a long side", strings.Repeat("0 ", 1<<20), "wrong_size", "limit"},
		{"many rows", strings.Repeat("0 0 0\n", 20_000), "wrong_size", "limit"},
		{"a huge size", "2000000000\n0 1\n", "wrong_size", "limit"},
		{"a far square", "(0,0) (1,2) (9999,9999)", "illegal_move", "10000×10000"},
	} {
		if v, err := validate(c.text, true); err != nil || v.Code() != c.code || !strings.Contains(v.Message(), c.says) {
			t.Errorf("%s: got %s: %s, %v; want %s with %q", c.name, v.Code(), v.Message(), err, c.code, c.says)
		}
	}
}

// The fuzzer changes bytes, and is slow to reach odd orders of whole tokens.
func TestAnyOrderOfTokensGetsAVerdict(t *testing.T) {
	pieces := strings.Split("0~1~2~3~12~-1~3.~2:~ ~ ~\n~\n~\t~\r~,~,~;~|~|~||~[~]~(~)~{~}~[[~]]~-~#~.~*~---~==~=~:~->~a~b~c~x~a1~b3~N~word~Step ~3x4~"+
		"[1]~[1,]~[,1]~np.int64(1)~//~\"~step,row,col\n~a b c\n~1 2 3\n~0 3 6\n~,,,\n~| | | |\n~+--+\n~int~\x00~\xff~│", "~")
	rules := [][]string{nil, nil, {"notation=grid"}, {"notation=moves", "size=3x4"}, {"size=1"}, {"notation=json"}}
	random := rand.New(rand.NewPCG(5, 6))
	for _, args := range rules {
		for range 10_000 {
			text, few := "", pieces
			if random.IntN(2) == 0 { // a few pieces, again and again
				few = []string{" ", "\n"}
				for range 5 {
					few = append(few, pieces[random.IntN(len(pieces))])
				}
			}
			for range random.IntN(24) {
				text += few[random.IntN(len(few))]
			}
			if v, err := guarded(text, args); err != nil || v.Message() == "" {
				t.Fatalf("%q with %v: %v", text, args, err)
			}
		}
	}
}

func guarded(text string, args []string) (v checker.Verdict, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return validate(text, true, args...)
}

func FuzzReader(f *testing.F) {
	w := search(5, 6, square{}, false)
	for _, write := range notations {
		f.Add(write(w), uint8(0))
	}
	rules := [][]string{
		nil, {"notation=grid", "size=3..7", "numbering=0"}, {"notation=moves", "size=5x6", "ends=closed"},
		{"notation=json"}, {"notation=squares"}, {"notation=numbers", "size=3x4"}, {"heading=A tour:"},
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		v, err := validate(text, true, rules[int(choice)%len(rules)]...)
		if err != nil || v.Outcome() == 0 || v.Message() == "" || len(v.Message()) > 500 || !utf8.ValidString(v.Message()) {
			t.Fatalf("got %q, %v", v.Message(), err)
		}
		// The largest step of an accepted grid, or as many squares, must be in the text.
		var height, width int
		if _, size, _ := strings.Cut(v.Message(), ": "); v.Outcome() == checker.Accepted {
			if _, err := fmt.Sscanf(size, "%d×%d grid", &height, &width); err == nil && 2*height*width-1 > len(text) {
				t.Fatalf("%s, from %d bytes", v.Message(), len(text))
			}
		}
	})
}
