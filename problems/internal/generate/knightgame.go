package main

import (
	"fmt"
	"strings"
)

func (d testData) knightGame() {
	// The interactor's tests hold these replies to be the judge's own.
	d.addDialogue("knightgame", "sample/1", "2 7 a1", "c2", "e1", "g2", "resign")
	d.addDialogue("knightgame", "sample/2", "3 4 b1", "d2", "b3", "a1", "c2", "a3", "resign")
	// Narrow boards fall apart or have no perfect matching, so no simple pairing covers them.
	for i, start := range []string{
		"2 3 c2", "3 3 b1", "3 5 c1", "4 4 a1", "5 5 a4", "2 12 e1", "12 3 b12", "7 9 d1", "8 8 e4", "11 11 j11", "12 12 l12",
	} {
		d.add("knightgame", fmt.Sprintf("secret/%02d", i+1), start, "")
	}
}

// addDialogue adds a sample whose lines are the judge's and the program's in turn, the first being
// the input. The format demands two files to download beside it, which hold each side's lines.
func (d testData) addDialogue(problem, id string, lines ...string) {
	var both, judge, program strings.Builder
	for i, line := range lines {
		mark, side := "<", &judge
		if i%2 == 1 {
			mark, side = ">", &program
		}
		both.WriteString(mark + line + "\n")
		side.WriteString(line + "\n")
	}
	d.add(problem, id, lines[0], "")
	base := problem + "/data/" + id
	d[base+".interaction"] = both.String()
	d[base+".in.download"] = judge.String()
	d[base+".ans.download"] = program.String()
}
