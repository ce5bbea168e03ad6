//go:build unix

package host_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/arbiter/arbiter/host"
	"github.com/arbiter/arbiter/host/internal/testkit/testenv"
)

// verify returns "subject: message" by status.
func verify(t *testing.T, j *host.Judge, problem string) map[host.Status][]string {
	findings := map[host.Status][]string{}
	testenv.Must(t, j.Verify(t.Context(), problem, func(f host.Finding) {
		findings[f.Status] = append(findings[f.Status], f.Subject+": "+f.Message)
	}))
	return findings
}

func TestBundledProblems(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles and runs every example solution")
	}
	j := open(t, host.Options{})
	for _, problem := range j.Problems() {
		t.Run(problem, func(t *testing.T) {
			findings := verify(t, j, problem)
			if len(findings[host.Failed])+len(findings[host.Warned]) > 0 {
				t.Errorf("failed: %q\nwarned: %q", findings[host.Failed], findings[host.Warned])
			}
			if len(findings[host.Skipped]) > 0 {
				testenv.Missing(t, findings[host.Skipped][0])
			}
			caught := slices.DeleteFunc(findings[host.Passed], func(f string) bool { return !strings.HasPrefix(f, "submissions/wrong_answer/") })
			if problem == "checktour" && len(caught) != 14 {
				t.Errorf("%d of the fourteen wrong solutions are caught", len(caught))
			}
		})
	}
}

func TestVerifyFindsWhatIsAmiss(t *testing.T) {
	testenv.Need(t, "python3")
	findings := verify(t, open(t, host.Options{CacheDir: t.TempDir()}), testenv.Folder(t, testenv.Sum,
		bridged("testlib", `test -s "$2" || exit 3; grep -q "$(printf '\r')" "$2" && exit 1; grep -q '^3' "$2"`), testenv.Files{
			"problem.yaml":                  "problem_format_version: 2025-09\nname: S\nuuid: u\ncolour: red\nlimits: {time_resolution: 5}",
			"data/secret/2.in":              "x\n",
			"data/secret/2.ans":             "4\n",
			"data/invalid_input/a.in":       "1 2\n",
			"input_validators/v.py":         "exit(42 if input() == '1 2' else 43)",
			"input_validators/v.ctd":        "",
			"submissions/accepted/a.py":     "print(3)",
			"submissions/accepted/b.py":     "print(4)",
			"submissions/accepted/c.cob":    "",
			"submissions/wrong_answer/d.py": "print(3)",
			"submissions/submissions.yaml":  "accepted/{a,z}.py:\n  secret/2: {required: [RTE]}",
		}))
	for status, wants := range map[host.Status][]string{
		host.Failed:  {"an empty output on secret/1, it gives no verdict", "refuses data/secret/2.in", "b.py: only AC", "d.py: some case should get WA", "a.py: some case should get RTE"},
		host.Warned:  {`unknown key "colour"`, "2.ans: the jury's own answer is rejected", "accepts trailing junk", "with CRLF line ends, it rejects"},
		host.Skipped: {"v.ctd", "c.cob"},
		host.Passed:  {"time limit: 5s"},
	} {
		for _, want := range wants {
			if !strings.Contains(strings.Join(findings[status], "\n"), want) {
				t.Errorf("nothing is %s with %q: %q", status, want, findings[status])
			}
		}
	}
}
