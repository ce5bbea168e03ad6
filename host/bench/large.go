//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"time"

	"github.com/arbiter/arbiter/host/internal/testkit/tourgen"
)

// writeBoard writes rows between a start and an end.
func (b *bench) writeBoard(g tourgen.Grid, start, separator, ending string) (path string, megabytes float64) {
	file := get(os.Create(b.path("board")))
	defer file.Close()
	get(file.WriteString(start))
	must(g.Write(file, separator, ending))
	return file.Name(), float64(get(file.Stat()).Size()) / 1e6
}

// checkBoard returns the seconds that a new arbiter takes to give a file its verdict, and the MiB of host and plugins together.
func (b *bench) checkBoard(path, verdict string) (seconds, peak float64) {
	began := time.Now()
	p := b.openPipe()
	defer p.close()
	p.ask(requestLine(map[string]any{"problem": "anytour", "output_file": path}), verdict)
	return time.Since(began).Seconds(), memory(p.cmd.Process.Pid, "VmHWM")
}

// medianCheck is checkBoard, three times.
func (b *bench) medianCheck(path, verdict string) (seconds, peak float64) {
	times := make([]float64, 3)
	for i := range times {
		times[i], peak = b.checkBoard(path, verdict)
	}
	return median(times), peak
}

func (b *bench) large() {
	const side = 4000
	g := get(tourgen.Large(side))
	path, _ := b.writeBoard(g, "", " ", "\n")
	theirs, ours, ratio := inTurn(7,
		func() float64 { return timed(b.command("baseline", side, path)) },
		func() float64 { return timed(b.command("arbiter", "check", "anytour", path)) })
	report("4000×4000 through check", "%.0f ms against %.0f ms: %.1f×, %s", ours*1e3, theirs*1e3, ratio, b.bar(ratio >= 5, "5×"))
	_, peak := b.checkBoard(path, "AC")
	report("its memory, host and plugins", "%.0f MiB, %s", peak, b.bar(peak <= 64, "64 MiB"))

	last := g[side-1]
	last[0], last[side-1] = last[side-1], last[0]
	path, _ = b.writeBoard(g, "", " ", "\n")
	seconds, peak := b.medianCheck(path, "WA")
	report("the same, wrong in its last row", "%.0f ms, %.0f MiB", seconds*1e3, peak)
	b.equalOutput()
}

func (b *bench) equalOutput() {
	var numbers []byte
	for i := 0; len(numbers) < 100e6; i++ {
		numbers = fmt.Appendln(numbers, i*7919%1e9)
	}
	b.write("equal/problem.yaml", "limits: {output: 256}\n")
	b.write("equal/data/secret/1.in", "")
	answer := b.write("equal/data/secret/1.ans", string(numbers))
	output := b.write("output", string(numbers))
	ours, theirs, ratio := inTurn(7,
		func() float64 { return timed(b.command("arbiter", "check", b.path("equal"), output)) },
		func() float64 { return timed(exec.Command("cmp", output, answer)) })
	report("an equal output of 100 MB, beside cmp", "%.0f ms against %.0f ms: %.2f, %s", ours*1e3, theirs*1e3, ratio, b.bar(ratio <= 2.5, "2.5"))
}

func (b *bench) growth() {
	forms := []struct{ name, start, separator, ending string }{
		{"plain rows", "", " ", "\n"},
		{"a table with bars", "A title\n", " | ", " |\n"},
	}
	for _, side := range []int{1000, 3163, 10_000} {
		g := get(tourgen.Large(side))
		for _, form := range forms {
			path, megabytes := b.writeBoard(g, form.start, form.separator, form.ending)
			seconds, peak := b.medianCheck(path, "AC")
			report(fmt.Sprintf("%d a side, %s", side, form.name), "%.0f MB in %.0f ms: %.1f ns a byte, %.0f MiB", megabytes, seconds*1e3, seconds*1e3/megabytes, peak)
		}
	}
}
