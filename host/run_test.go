//go:build linux

package host_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/arbiter/arbiter/host"
	"github.com/arbiter/arbiter/host/internal/testkit/testenv"
)

const current = "problem_format_version: 2025-09\nname: Sum\nuuid: u\nlimits: {time_limit: 1, memory: 256, output: 1}\n"

func run(t *testing.T, j *host.Judge, problem, filename, source string) host.Result {
	t.Helper()
	r, err := j.Run(t.Context(), host.Submission{Problem: problem, Filename: filename, Source: []byte(source)})
	testenv.Must(t, err)
	if r.Code == "missing_compiler" {
		testenv.Missing(t, r.Message)
	}
	return r
}

func TestVerdictsOfPrograms(t *testing.T) {
	j, problem := open(t, host.Options{}), testenv.Folder(t, testenv.Sum, testenv.Files{"problem.yaml": current})
	java := func(body string) string { return "class A { public static void main(String[] a) { " + body + " } }" }
	for _, c := range []struct{ filename, source, want string }{
		{"random.py", "import random; print(sum(map(int, open('/dev/stdin').read().split())))", "AC ok"},
		{"A.PY", "\xff\xfep\x00r\x00i\x00n\x00t\x00(\x003\x00)\x00", "AC ok"},
		{"a.py", "print(4)", "WA wrong_token"},
		{"a.py", "print(", "CE compile_error"},
		{"a.py", "#" + strings.Repeat("x", 200_000), "CE compile_error"},
		{"a.py", "print(3); exit(139)", "RTE exit_status"},
		{"a.py", "import time; time.sleep(20)", "TLE wall_limit"},
		{"a.py", "for _ in range(10**6): print('x' * 4096)", "OLE output_limit"},
		{"a.py", "import sys; sys.stderr.write('x' * 2**21); print(3)", "OLE output_limit"},
		{"a.py", "x = [bytearray(b'x') * 2**20 for _ in range(600)]", "MLE memory_limit"},
		{"a.py", "x = bytearray(2**50)", "MLE memory_limit"},
		{"a.c", "int main() { *(volatile int *)0 = 1; }", "RTE signal"},
		{"a.c", "int main() { for (volatile long i = 0; i < 100000000000; i++); }", "TLE time_limit"},
		{"a.c", "volatile char a[1L << 40]; int main() { return a[1]; }", "MLE memory_limit"},
		{"a.c", "#include <stdio.h>\nint f(int n) { volatile char b[1000]; b[0] = 0; return n ? f(n - 1) + b[0] : 3; }\nint main() { printf(\"%d\", f(100000)); }", "AC ok"},
		{"x.java", "package p; // class Decoy {\nclass Helper {}\npublic class Sum { static class In { public static void main(String[] a) { System.out.println(3); } } }", "AC ok"},
		{"a.java", java("for (int i = 0; i < 2000; i++) if (new byte[1 << 20].hashCode() == 1) return; System.out.println(3);"), "AC ok"},
		{"a.java", java("new Thread(() -> System.out.println(new long[1 << 28].length)).start();"), "MLE memory_limit"},
	} {
		t.Run(c.want, func(t *testing.T) {
			if r := run(t, j, problem, c.filename, c.source); string(r.Verdict)+" "+r.Code != c.want || r.Message == "" {
				t.Errorf("%.60q: %+v", c.source, r)
			}
		})
	}
}

func TestFunctionsAsLeetCodeTakesThem(t *testing.T) {
	j := open(t, host.Options{})
	// Each says true, so it passes the first sample and fails the second.
	for _, c := range [][2]string{
		{"a.cpp", "// no int main() here\nbool checkValidGrid(vector<vector<int>>& g) { return g[0][0] == 0; }"},
		{"a.cpp", "struct Solution { bool checkValidGrid(vector<vector<int>>&) { return true; } };\nint main() { puts(\"tests pass\"); }"},
		{"a.cpp", "#include <iostream>\nbool checkValidGrid() { return std::cin.get(); }\nint main() { std::cout << std::boolalpha << checkValidGrid(); }"},
		{"a.go", "package main\nimport \"fmt\"\nfunc checkValidGrid([][]int) bool { return true }\nfunc main() { fmt.Println(\"tests pass\") }"},
		{"a.c", "bool checkValidGrid(int** g, int n, int* widths) { puts(\"hello\"); return widths[n-1] == n && g[0][1] > 0 && g[n-1][n-1] > 0; }"},
		{"a.js", "var checkValidGrid = function(g) { console.log(g); return g.length === g[0].length }"},
		{"a.rs", "impl Solution { pub fn check_valid_grid(g: Vec<Vec<i32>>) -> bool { println!(\"hello\"); g.len() == g[0].len() } }"},
		{"a.py", "import sys\ninput = sys.stdin.readline\nclass Solution:\n  def checkValidGrid(self, g: List[List[int]]): return True"},
		{"a.py", "def checkValidGrid(g): return True\nif __name__ == '__main__': print(checkValidGrid(0))"},
		{"a.py", "class Solution:\n  def checkValidGrid(self, g: List[List[int]]): return True\nprint(Solution().checkValidGrid(input()))"},
		{"a.java", "class Solution { public boolean checkValidGrid(int[][] g) { return new Pair<>(1, 2).getKey() == 1; } }"},
		{"a.go", "import (\n\"os\"\n\"sort\"\n)\nfunc checkValidGrid(g [][]int) bool { sort.Ints(g[0]); fmt.Fprintln(os.Stdout, g); return true }"},
	} {
		t.Run(c[0], func(t *testing.T) {
			if r := run(t, j, "checktour", c[0], c[1]); r.Case != "sample/2" || r.Code != "wrong_decision" {
				t.Errorf("%s: %+v", c[1], r)
			}
		})
	}
}

func TestLanguagesAreData(t *testing.T) {
	languages := testenv.Folder(t, testenv.Files{"l.yaml": `
shell: {extensions: [.sh], run: [sh, "{main}"]}
absent: {extensions: [.abs], compile: [no-such-compiler], run: [x]}
broken: {extensions: [.brk], sample: x, compile: ["false"], run: [sh]}`})
	j, problem := open(t, host.Options{LanguagesFile: languages + "/l.yaml"}), testenv.Folder(t, testenv.Sum)
	for filename, want := range map[string]string{"a.sh": "AC ok", "a.abs": "JE missing_compiler", "a.brk": "JE run_failed"} {
		if r, err := j.Run(t.Context(), host.Submission{Problem: problem, Filename: filename, Source: []byte("echo 3")}); string(r.Verdict)+" "+r.Code != want {
			t.Errorf("%s: %+v, %v", filename, r, err)
		}
	}
	if _, err := j.Run(t.Context(), host.Submission{Problem: problem, Filename: "a.cob"}); !errors.Is(err, host.ErrUnknownLanguage) {
		t.Errorf("an unknown language: %v", err)
	}
}

func TestWhatAPackageAddsToARun(t *testing.T) {
	j := open(t, host.Options{})
	const writes = "open('f', 'w'); print(3)"
	for _, c := range []struct {
		files  testenv.Files
		source string
		want   host.Verdict
	}{
		{testenv.Files{"include/python3/__main__.py": "import mine; print(mine.f())"}, "def f(): return 3", host.AC},
		{testenv.Files{"problem.yaml": current, "data/secret/1.yaml": "args: ['3']"}, "import sys; print(sys.argv[1])", host.AC},
		{testenv.Files{"problem.yaml": current + "languages: [cpp]"}, "print(3)", host.CE},
		{testenv.Files{"problem.yaml": current + "allow_file_writing: true"}, writes, host.AC},
		{nil, "import sys; sys.stderr.write('x' * 2**21); " + writes, host.AC},
	} {
		if r := run(t, j, testenv.Folder(t, testenv.Sum, c.files), "mine.py", c.source); r.Verdict != c.want {
			t.Errorf("%v: %+v", c.files, r)
		}
	}
}

// The program is right on the cases whose answer is 1.
func TestScoring(t *testing.T) {
	j := open(t, host.Options{})
	const legacy = "type: scoring\nlimits: {time_limit: 1}"
	for _, c := range []struct {
		name, config, cases string
		settings            testenv.Files
		want                string
	}{
		{"pass-fail stops", current, "sample/1=1 secret/1=0 secret/2=1", nil, "WA 0/1 after 2"},
		{"cases share 100", "", "sample/1=0 secret/1=1 secret/2=0 secret/3=1 secret/4=1", nil, "PC 75/100 after 5"},
		{"thirds make a whole", "", "secret/1=1 secret/2=1 secret/3=1", nil, "AC 100/100 after 3"},
		{"groups", "", "secret/a/1=0 secret/a/2=1 secret/b/1=1 secret/b/2=0 secret/c/1=1",
			testenv.Files{"secret/a": "max_score: 50", "secret/b": "{max_score: 20, score_aggregation: sum}", "secret/c": "{max_score: 30, score_aggregation: min}"}, "PC 40/100 after 4"},
		{"a prerequisite fails", "", "secret/a/1=0 secret/b/1=1", testenv.Files{"secret/a": "max_score: 50", "secret/b": "{max_score: 50, require_pass: secret/a}"}, "WA 0/100 after 1"},
		{"the samples are required", "", "sample/1=0 secret/1=1", testenv.Files{"secret": "require_pass: sample"}, "WA 0/100 after 1"},
		{"legacy breaks", legacy, "secret/1=1 secret/2=0 secret/3=1", nil, "WA 0/3 after 2"},
		{"legacy subtasks", legacy, "sample/1=0 secret/a/1=1 secret/b/1=0 secret/b/2=1", testenv.Files{
			".": "{on_reject: continue, grader_flags: ignore_sample}", "secret": "grader_flags: accept_if_any_accepted", "sample": "grader_flags: sum",
			"secret/a": "{accept_score: 40, grader_flags: min}", "secret/b": "{accept_score: 60, grader_flags: min, on_reject: break}",
		}, "PC 40/100 after 3"},
		{"legacy average", legacy, "secret/1=1 secret/2=0", testenv.Files{"secret": "{on_reject: continue, accept_score: 10, reject_score: 2, grader_flags: avg always_accept}"}, "PC 6/10 after 2"},
	} {
		files, settingsFile := testenv.Files{"problem.yaml": c.config}, "testdata.yaml"
		if c.config == "" {
			files["problem.yaml"], settingsFile = current+"type: scoring", "test_group.yaml"
		}
		for one := range strings.FieldsSeq(c.cases) {
			id, answer, _ := strings.Cut(one, "=")
			files["data/"+id+".in"], files["data/"+id+".ans"] = "", answer
		}
		for group, settings := range c.settings {
			files["data/"+group+"/"+settingsFile] = settings
		}
		s := host.Submission{Problem: testenv.Folder(t, files), Filename: "a.py", Source: []byte("print(1)")}
		r := run(t, j, s.Problem, s.Filename, string(s.Source))
		if got := fmt.Sprintf("%s %v/%v after %d", r.Verdict, *r.Score, *r.MaxScore, len(r.Tests)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
		s.AllCases = true
		if all, err := j.Run(t.Context(), s); err != nil || all.Verdict != r.Verdict || *all.Score != *r.Score || len(all.Tests) != strings.Count(c.cases, "=") {
			t.Errorf("%s, with every case: %+v, %v", c.name, all, err)
		}
	}
}

func TestADerivedTimeLimitIsRemembered(t *testing.T) {
	problem := testenv.Folder(t, testenv.Sum, testenv.Files{
		"problem.yaml":              "limits: {time_multiplier: 5}",
		"submissions/accepted/a.py": "import time\nwhile time.process_time() < 0.25: pass\nprint(3)",
	})
	cache := t.TempDir()
	first := run(t, open(t, host.Options{CacheDir: cache}), problem, "a.py", "print(3)")
	// Without Python, only the remembered limit can be had.
	languages := testenv.Folder(t, testenv.Files{"l.yaml": `python3: {extensions: [.sh], run: [sh, "{main}"]}`})
	second := run(t, open(t, host.Options{CacheDir: cache, LanguagesFile: languages + "/l.yaml"}), problem, "a.sh", "echo 3")
	if first.TimeLimitMS != 2000 || second.TimeLimitMS != 2000 {
		t.Errorf("the limits are %d and %d ms", first.TimeLimitMS, second.TimeLimitMS)
	}
}
