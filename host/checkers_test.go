//go:build unix

package host_test

import (
	"errors"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/arbiter/arbiter/host"
	"github.com/arbiter/arbiter/host/internal/testkit/testenv"
)

func bridged(protocol, script string) testenv.Files {
	return testenv.Files{"checker.yaml": "program: check.sh\nprotocol: " + protocol + "\n", "check.sh": "#!/bin/sh\n" + script + "\n"}
}

// The input is "1 2", the answer 3 and the output 9, so a script also proves the order of its arguments.
func TestBridge(t *testing.T) {
	t.Parallel()
	j := open(t, host.Options{})
	scored := testenv.Files{"problem.yaml": "problem_format_version: 2025-09\nname: S\nuuid: u\ntype: scoring\n"}
	for _, c := range []struct {
		protocol, script string
		extra            testenv.Files
		want             host.Verdict
		score            float64
		message, note    string
	}{
		{protocol: "testlib", script: `grep -q 2 "$1" && grep -q 9 "$2" && grep -q 3 "$3"`, want: host.AC, score: 1},
		{protocol: "testlib", script: "echo wrong answer expected 3 >&2; exit 1", want: host.WA, note: "expected 3"},
		{protocol: "testlib", script: "exit 2", want: host.PE},
		{protocol: "testlib", script: "echo FAIL the answer 3 is bad >&2; exit 3", want: host.JE, note: "the answer 3"},
		{protocol: "testlib", script: "echo 'Traceback (most recent call last):' >&2; exit 1", want: host.JE},
		{protocol: "testlib", script: "echo 'partially correct (1) ' >&2; exit 1", want: host.JE, message: "points_out_of"},
		{protocol: "testlib", script: "kill -SEGV $$", want: host.JE, message: "crashed"},
		{protocol: "testlib", script: "head -c 9000000 /dev/zero", want: host.JE, message: "limit"},
		{protocol: "testlib", script: "echo points 25 >&2; exit 7", extra: scored, want: host.PC, score: 25},
		{protocol: "testlib", script: "echo points 25 >&2; exit 7", want: host.JE},
		{protocol: "testlib\npoints_out_of: 50", script: "echo points 25 >&2; exit 7", extra: scored, want: host.PC, score: 50},
		{protocol: "kattis\nargs: [x]", script: `grep -q 9 && grep -q 3 "$2" && test "$4" = x && exit 42`, want: host.AC, score: 1},
		{protocol: "kattis", script: `echo team >"$3"teammessage.txt; echo jury >"$3"judgemessage.txt; exit 43`, want: host.WA, message: "team", note: "jury"},
		{protocol: "kattis", script: "exit 0", want: host.JE},
		{protocol: "kattis", script: `echo 1 >"$3"score.txt; exit 42`, want: host.JE, message: "not scored"},
		{protocol: "kattis", script: `echo 1 >"$3"score.txt; exit 43`, extra: scored, want: host.JE},
		{protocol: "kattis", script: `echo 101 >"$3"score.txt; exit 42`, extra: scored, want: host.JE},
		{protocol: "kattis", script: `echo 0.3 >"$3"score_multiplier.txt; exit 42`, extra: scored, want: host.PC, score: 30},
		{protocol: "cms", script: `grep -q 3 "$2" && grep -q 9 "$3" && echo 1.0`, want: host.AC, score: 1},
		{protocol: "cms", script: "echo 0.5; echo half >&2", want: host.PC, score: 0.5, message: "half"},
		{protocol: "cms", script: "echo 0; echo translate:wrong >&2", want: host.WA, message: "rejects"},
		{protocol: "cms", script: "echo nan", want: host.JE},
		{protocol: "cms", script: "echo 1; exit 1", want: host.JE},
		{protocol: "cms", script: `cmp "$2" "$3" && echo 1`, extra: testenv.Files{"data/secret/1.ans": "\xff\xfe9\x00\n\x00"}, want: host.AC, score: 1},
		{protocol: "cms", extra: testenv.Files{"check.sh": "#!/bin/sh\r\necho 1\r\n"}, want: host.AC, score: 1},
	} {
		r := check(t, j, testenv.Folder(t, testenv.Sum, bridged(c.protocol, c.script), c.extra), "9\n")
		if r.Verdict != c.want || r.Score != nil && *r.Score != c.score || !strings.Contains(r.Message, c.message) ||
			!strings.Contains(r.JuryNote, c.note) || c.note != "" && strings.Contains(r.Message, c.note) {
			t.Errorf("%s `%s`: %+v", c.protocol, c.script, r)
		}
	}
}

func TestOwnValidatorsAreFoundAndBuilt(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "gcc")
	j := open(t, host.Options{})
	custom, current := "validation: custom\n", "problem_format_version: 2025-09\nname: S\nuuid: u\n"
	for name, files := range map[string]testenv.Files{
		"legacy folder": {"problem.yaml": custom, "output_validators/v/v.c": "#include \"v.h\"\nint main() { return OK; }", "output_validators/v/v.h": "#define OK 42"},
		"build and run": {"problem.yaml": custom, "output_validators/v/build": "printf '#!/bin/sh\\nexit 42' > run"},
		"2025-09":       {"problem.yaml": current, "output_validator/v.c": "int main() { return 42; }"},
		"with a header": {"checker.yaml": "{program: c/check.c, protocol: testlib}", "c/check.c": "#include \"testlib.h\"\nint main() {}", "testlib.h": ""},
	} {
		if r := check(t, j, testenv.Folder(t, testenv.Sum, files), "not 3"); !r.Accepted {
			t.Errorf("%s: %+v", name, r)
		}
	}
	broken := testenv.Files{"checker.yaml": "{program: check.c, protocol: testlib}", "check.c": "#error marker"}
	if r := check(t, j, testenv.Folder(t, testenv.Sum, broken), "3"); r.Verdict != host.JE || !strings.Contains(r.JuryNote, "#error marker") {
		t.Errorf("a checker that does not compile: %+v", r)
	}
}

// These are faults that users of other judges have reported.
func TestReportedFaults(t *testing.T) {
	t.Parallel()
	j := open(t, host.Options{})
	large := strings.Repeat("1234567 ", 15<<17)
	for _, c := range []struct {
		name, answer, output string
		want                 host.Verdict
		says                 string
	}{
		{"CRLF in the output", "3\n", "3\r\n", host.AC, ""},
		{"CRLF in the answer", "3\r\n", "3\n", host.AC, ""},
		{"a mark in the answer", "\ufeff3\n", "3\n", host.AC, ""},
		{"UTF-16 in the answer", "\xff\xfe3\x00\r\x00\n\x00", "3\n", host.AC, ""},
		{"nan against a number", "1.5", "nan", host.WA, ""},
		{"0 against inf", "inf", "0", host.WA, ""},
		{"a NUL in a token", "7", "7\x00junk", host.WA, `"7\x00junk"`},
		{"a NUL after a token", "7", "7\n\x00", host.WA, `"\x00"`},
		{"bytes that are not UTF-8", "7", "\x80\xff", host.WA, `"\x80\xff"`},
		{"15 MB of output", large, large, host.AC, ""},
	} {
		files := testenv.Files{"problem.yaml": "validator_flags: float_tolerance 1e-6\nlimits: {output: 16}", "data/secret/1.ans": c.answer}
		if r := check(t, j, testenv.Folder(t, testenv.Sum, files), c.output); r.Verdict != c.want || !strings.Contains(r.Message, c.says) || !utf8.ValidString(r.Message) {
			t.Errorf("%s: %+v", c.name, r)
		}
	}
	if r, err := j.Check(t.Context(), host.Request{Problem: "knighttour", Output: blankLines{}}); err != nil || r.Verdict != host.OLE {
		t.Errorf("endless blank lines: %+v, %v", r, err)
	}
}

type blankLines struct{}

func (blankLines) Read(p []byte) (int, error) { return copy(p, strings.Repeat("\n", len(p))), nil }

func TestAFailingCheckerHoldsUpNoOtherProblem(t *testing.T) {
	t.Parallel()
	j := open(t, host.Options{})
	marks := t.TempDir()
	stuck := testenv.Folder(t, testenv.Sum, bridged("testlib", "touch "+marks+"/$$; sleep 60"))
	ended := make(chan error, 8)
	for range cap(ended) {
		go func() {
			_, err := j.Check(t.Context(), host.Request{Problem: stuck, Output: strings.NewReader("3")})
			ended <- err
		}()
	}
	testenv.Eventually(t, "the checker hangs", func() bool {
		found, _ := filepath.Glob(marks + "/*")
		return len(found) > 0
	})
	if r := check(t, j, testenv.Folder(t, testenv.Sum, bridged("testlib", "exit 0")), "3"); !r.Accepted || len(ended) > 0 {
		t.Errorf("the other problem: %+v", r)
	}
	hurried := open(t, host.Options{CheckerTimeout: 200 * time.Millisecond})
	if r := check(t, hurried, stuck, "3"); r.Code != "checker_timeout" {
		t.Errorf("with a time limit: %+v", r)
	}
	if r := check(t, j, testenv.Folder(t, testenv.Sum, bridged("testlib", "kill -KILL $PPID")), "3"); r.Code != "checker_crashed" {
		t.Errorf("a checker that always crashes: %+v", r)
	}
}

func TestExamplePlugins(t *testing.T) {
	t.Parallel()
	const examples = "../plugin/examples/"
	built := t.TempDir()
	if said, err := exec.Command("go", "build", "-o", built, examples+"arbiter-checker-queens", "../plugin/cmd/...").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	j := open(t, host.Options{PluginDirs: []string{built, examples + "python"}, ProblemDirs: []string{examples + "problems"}})
	for _, problem := range []string{"queens", "knighttour", "subsetsum"} {
		t.Run(problem, func(t *testing.T) {
			if problem == "subsetsum" && exec.Command("/usr/bin/python3", "-c", "import grpc, google.protobuf").Run() != nil {
				testenv.Missing(t, "python3-grpcio or python3-protobuf is not installed")
			}
			if findings := verify(t, j, problem); len(findings[host.Passed]) < 3 || len(findings[host.Failed])+len(findings[host.Warned]) > 0 {
				t.Errorf("%v", findings)
			}
		})
	}
}

func TestReloadKeepsWhatIsNowBroken(t *testing.T) {
	dir := testenv.Folder(t, testenv.Sum)
	j := open(t, host.Options{ProblemDirs: []string{filepath.Dir(dir)}, SnapshotProblems: true})
	_, err := j.Problem("sample")
	testenv.Must(t, err)
	for _, step := range []struct {
		change   testenv.Files
		broken   bool
		accepted string
	}{
		{testenv.Files{"data/secret/1.ans": "4", "checker.yaml": "plugin: ["}, true, "3"},
		{testenv.Files{"checker.yaml": "plugin: nosuch"}, true, "3"},
		{testenv.Files{"checker.yaml": "plugin: tokens"}, false, "4"},
	} {
		testenv.Write(t, dir, step.change)
		if err := j.Reload(); errors.Is(err, host.ErrBrokenProblem) != step.broken || !check(t, j, "sample", step.accepted).Accepted {
			t.Errorf("after %v: %v", step.change, err)
		}
	}
}
