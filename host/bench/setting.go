//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

const (
	pairGenerator = "#include <stdio.h>\nint main(int argc, char **argv) { printf(\"%s 1\\n\", argv[1]); }\n"
	pairAdder     = "#include <stdio.h>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }\n"
	// stressLoop is what people write for themselves. It confines and limits nothing.
	stressLoop = `for seed in $(seq $0); do ./generator $seed > in; ./adder < in > answer; ./adder < in > out; cmp answer out || exit 1; done`
)

func (b *bench) stress() {
	const inputs = 2000
	b.write("stress/problem.yaml", "problem_format_version: 2025-09\nname: Sum\nuuid: u\nlimits: {time_limit: 1}\n")
	generator, reference := b.write("generator.c", pairGenerator), b.write("adder.c", pairAdder)
	solution := b.write("solution.c", "// another program\n"+pairAdder)
	for _, source := range []string{generator, reference} {
		timed(exec.Command("gcc", "-O2", "-w", "-o", strings.TrimSuffix(source, ".c"), source))
	}
	ours := func() float64 {
		return inputs / timed(b.command("arbiter", "stress", b.path("stress"), solution, "--generator", generator, "--reference", reference, "--count", inputs))
	}
	loop := func() float64 {
		cmd := exec.Command("sh", "-c", stressLoop, fmt.Sprint(inputs))
		cmd.Dir = b.dir
		return inputs / timed(cmd)
	}
	ours() // compiles
	rate, loopRate, ratio := inTurn(3, ours, loop)
	report("stress, with three trivial C programs", "%.0f inputs a second, or %.2f of the %.0f of a shell loop", rate, ratio, loopRate)
}

// packages loads each format at two sizes. Loading is all that check does before it finds that a case is unknown.
func (b *bench) packages() {
	for _, format := range []string{"kattis", "polygon", "plain"} {
		for _, c := range []struct {
			what         string
			cases, bytes int
		}{{"10,000 cases", 10_000, 10}, {"1 GiB", 100, 1 << 30 / 100}} {
			large := b.writePackage(format, c.cases, c.bytes)
			small := b.writePackage(format, c.cases/10, c.bytes)
			seconds, _, ratio := inTurn(5, func() float64 { s, _ := b.load(large); return s }, func() float64 { s, _ := b.load(small); return s })
			_, peak := b.load(large)
			_, smallPeak := b.load(small)
			report("loading "+c.what+", "+format, "%.0f ms in %.0f MiB: %.1f and %.1f times a tenth of it, %s", 1000*seconds, peak, ratio, peak/smallPeak, b.bar(max(ratio, peak/smallPeak) <= 10, "10"))
			must(os.RemoveAll(large))
			must(os.RemoveAll(small))
		}
	}
}

// load is started by GNU time, since a child of the benchmark would inherit its peak memory.
func (b *bench) load(dir string) (seconds, mebibytes float64) {
	began := time.Now()
	said, _ := exec.Command("time", "-f", "peak %M", b.path("arbiter"), "check", dir, os.DevNull, "--case", "none").CombinedOutput()
	seconds = time.Since(began).Seconds()
	_, peak, _ := strings.Cut(string(said), "peak ")
	expect(strings.Contains(string(said), "unknown case"), "%s does not load, or GNU time is not installed: %s", dir, said)
	return seconds, get(strconv.ParseFloat(strings.TrimSpace(peak), 64)) / 1024
}

func (b *bench) writePackage(format string, cases, bytes int) string {
	dir := fmt.Sprint(format, cases, "/")
	input, answer := "%d.in", "%d.out"
	switch format {
	case "kattis":
		input, answer = "data/secret/%d.in", "data/secret/%d.ans"
		b.write(dir+"problem.yaml", "name: Large\n")
	case "polygon":
		input, answer = "tests/%d", "tests/%d.a"
		b.write(dir+"check.cpp", "")
		b.write(dir+"problem.xml", fmt.Sprintf(`<problem><judging><testset><time-limit>1000</time-limit><memory-limit>268435456</memory-limit>
			<input-path-pattern>%s</input-path-pattern><answer-path-pattern>%s</answer-path-pattern><tests>%s</tests></testset></judging>
			<assets><checker><source path="check.cpp"/></checker></assets></problem>`, input, answer, strings.Repeat(`<test points="1"/>`, cases)))
	}
	data := strings.Repeat("1\n", bytes/2)
	for i := 1; i <= cases; i++ {
		b.write(dir+fmt.Sprintf(input, i), data)
		b.write(dir+fmt.Sprintf(answer, i), "1\n")
	}
	return b.path(dir)
}
