//go:build linux

package main

import (
	"fmt"
	"strings"
)

const sumProgram = "#include <stdio.h>\nint main(void) { puts(\"3\"); }\n"

func (b *bench) sumProblem(name string, cases int) string {
	b.write(name+"/problem.yaml", "name: Sum\nlimits: {time_limit: 2}\n")
	for i := range cases {
		b.write(fmt.Sprintf("%s/data/secret/%03d.in", name, i), "1 2\n")
		b.write(fmt.Sprintf("%s/data/secret/%03d.ans", name, i), "3\n")
	}
	return b.path(name)
}

func (b *bench) runner() {
	const cases = 200
	doctor := string(get(b.command("arbiter", "doctor").Output()))
	expect(strings.Contains(doctor, "Programs are confined by bubblewrap."), "bubblewrap does not work here; see arbiter doctor")
	problem, source := b.sumProblem("many", cases), b.write("sum.c", sumProgram)
	perCase := func() float64 { return timed(b.command("arbiter", "run", problem, source)) / cases }
	perCase() // compiles
	ours, spawn, ratio := inTurn(3, perCase, func() float64 { return 1 / b.spawns(1) })
	report("a case of run, confined and checked", "%.1f ms, or %.0f bare spawns of %.2f ms, %s", ours*1e3, ratio, spawn*1e3, b.bar(ours <= 0.025 || ratio <= 30, "25 ms or 30 spawns"))

	b.write("cup/contest.yaml", fmt.Sprintf("problems: {A: %q, B: %[1]q}\n", b.sumProblem("few", 3)))
	for i := range 200 {
		b.write(fmt.Sprintf("cup/submissions/team%d/%c@%d.c", i/2, 'A'+i%2, i), fmt.Sprintf("// %d\n%s", i, sumProgram))
	}
	contest := func() float64 { return timed(b.command("arbiter", "contest", b.path("cup"))) }
	first, second := contest(), contest()
	report("a contest of 200 submissions, twice", "%.1f s, then %.0f ms: 1/%.0f, %s", first, second*1e3, first/second, b.bar(second < first/20, "1/20"))
}
