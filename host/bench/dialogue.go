//go:build linux

package main

import (
	"fmt"
	"os/exec"
	"syscall"
)

// Both take the number of exchanges when they are compiled.
const (
	askerSource = `#include <stdio.h>
int main(void) {
	for (int i = 0, reply; i < %d; i++) {
		printf("%%d\n", i);
		fflush(stdout);
		if (scanf("%%d", &reply) != 1 || reply != i) return 43;
	}
	return 42;
}
`
	echoSource = `#include <stdio.h>
int main(void) {
	for (int i = 0, asked; i < %d && scanf("%%d", &asked) == 1; i++) {
		printf("%%d\n", asked);
		fflush(stdout);
	}
}
`
)

// echoProblem returns the arguments that run a dialogue of so many exchanges, in a group of that name.
func (b *bench) echoProblem(exchanges int, group string) []any {
	name := fmt.Sprint("echo-", group, exchanges)
	b.write(name+"/problem.yaml", "name: Echo\nvalidation: custom interactive\nlimits: {time_limit: 60}\n")
	b.write(name+"/output_validators/asker.c", fmt.Sprintf(askerSource, exchanges))
	for _, file := range []string{"sample/1.in", "sample/1.interaction", "secret/1.in"} {
		b.write(name+"/data/"+file, "<0\n")
	}
	args := []any{"run", b.path(name), b.write(name+".c", fmt.Sprintf(echoSource, exchanges)), "--case", group}
	timed(b.command("arbiter", args...)) // compiles
	return args
}

func (b *bench) dialogue() {
	const exchanges = 100_000
	timed(exec.Command("gcc", "-O2", "-o", b.path("asker"), b.write("asker.c", fmt.Sprintf(askerSource, exchanges))))
	timed(exec.Command("gcc", "-O2", "-o", b.path("echo"), b.write("echo.c", fmt.Sprintf(echoSource, exchanges))))
	must(syscall.Mkfifo(b.path("pipe"), 0o600))
	bare := func() float64 {
		return timed(exec.Command("sh", "-c", `"$0/asker" < "$0/pipe" | "$0/echo" > "$0/pipe"`, b.dir))
	}
	for _, group := range []string{"secret", "sample"} {
		args := b.echoProblem(exchanges, group)
		ours, pipes, ratio := inTurn(9, func() float64 { return timed(b.command("arbiter", args...)) }, bare)
		remark := "with a transcript"
		if group == "secret" {
			remark = b.bar(ratio <= 2, "2×")
		}
		report("100,000 exchanges, "+group+" case", "%.2f s against %.2f s between bare pipes: %.2f×, %s", ours, pipes, ratio, remark)
	}
	var peak [2]float64
	for i, length := range []int{exchanges / 10, 5 * exchanges} {
		_, peak[i] = timedWithPeak(b.command("arbiter", b.echoProblem(length, "sample")...))
	}
	report("10,000 and 500,000 exchanges, transcribed", "the host peaks at %.0f and %.0f MiB", peak[0], peak[1])
}
