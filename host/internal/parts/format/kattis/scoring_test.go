package kattis_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/arbiter/arbiter/host/internal/model/grade"
	"github.com/arbiter/arbiter/host/internal/model/problem"
	"github.com/arbiter/arbiter/host/internal/model/result"
	"github.com/arbiter/arbiter/host/internal/testkit/testenv"
	"github.com/arbiter/arbiter/shared/checker"
)

// The graded program is right on the cases whose answer is 1.
func TestSettingsGiveScores(t *testing.T) {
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
		{"only samples, of which one fails", legacy, "sample/1=0", testenv.Files{".": "{on_reject: continue, range: 0 100, grader_flags: ignore_sample}"}, "WA 0/0 after 1"},
		{"only samples, of which the best counts", legacy, "sample/1=0 sample/2=1", testenv.Files{".": "{on_reject: continue, grader_flags: max always_accept}"}, "WA 0/1 after 2"},
		{"a folder runs before one whose name it begins", current, "secret/a/1=0 secret/a-big/1=1", nil, "WA 0/1 after 1"},
		{"legacy average", legacy, "secret/1=1 secret/2=0", testenv.Files{"secret": "{on_reject: continue, accept_score: 10, reject_score: 2, grader_flags: avg always_accept}"}, "PC 6/10 after 2"},
	} {
		t.Run(c.name, func(t *testing.T) {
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
			p, err := load(testenv.Folder(t, files))
			testenv.Must(t, err)
			r, err := grade.Submission(p, false, grade.Sources{Case: func(c *problem.Case) (result.TestResult, error) {
				verdict := checker.Reject("wrong", "wrong")
				if files[c.Answer] == "1" {
					verdict = checker.Accept("right")
				}
				return result.TestResult{Result: grade.Case(p, c, verdict)}, nil
			}})
			testenv.Must(t, err)
			if got := fmt.Sprintf("%s %v/%v after %d", r.Verdict, *r.Score, *r.MaxScore, len(r.Tests)); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}
