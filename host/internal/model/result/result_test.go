package result_test

import (
	"encoding/json"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/arbiter/arbiter/host/internal/model/result"
	"github.com/arbiter/arbiter/shared/checker"
)

func TestJudgeError(t *testing.T) {
	accepted := result.New("p", "secret/1", 1).Decide(result.AC, 1, result.CodeOK, "right")
	got := accepted.JudgeError(result.CodeCheckerError, errors.New("it \x1bfailed:\nthe answer is 3"))
	want := result.Result{
		Problem: "p", Case: "secret/1", Verdict: result.JE, MaxScore: new(1.0),
		Code: "checker_error", Message: `it \x1bfailed`, JuryNote: "the answer is 3",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestWhatIsWorthAnotherTry(t *testing.T) {
	for name, c := range map[string]struct {
		verdict result.Verdict
		code    result.Code
		want    bool
	}{
		"a crashed checker":               {result.JE, result.CodeCheckerCrashed, true},
		"a full disk":                     {result.JE, result.CodeHostError, true},
		"a checker's own error":           {result.JE, result.CodeCheckerError, false},
		"a checker that hung twice":       {result.JE, result.CodeCheckerTimeout, false},
		"a wrong request":                 {result.JE, result.CodeBadRequest, false},
		"a rejection that borrows a code": {result.WA, result.CodeCheckerCrashed, false},
	} {
		t.Run(name, func(t *testing.T) {
			if got := (result.Result{Verdict: c.verdict, Code: c.code}).IsTransient(); got != c.want {
				t.Errorf("got %t", got)
			}
		})
	}
}

func TestRedact(t *testing.T) {
	isOpen := func(id string) bool { return id == "open" }
	on := func(id string, verdict result.Verdict) result.Result {
		return result.Result{Case: id, Verdict: verdict, Message: "MESSAGE", JuryNote: "NOTE", Figure: &checker.Figure{Text: "FIGURE"}}
	}
	program := func(whole result.Result, tests ...result.Result) result.Result {
		for _, test := range tests {
			whole.Tests = append(whole.Tests, result.TestResult{Result: test})
		}
		return whole
	}
	for _, c := range []struct {
		name              string
		result            result.Result
		messages, figures int
	}{
		{"an open case", on("open", result.WA), 1, 1},
		{"a secret WA", on("secret", result.WA), 0, 0},
		{"a secret PE", on("secret", result.PE), 0, 0},
		{"a secret PC", on("secret", result.PC), 0, 0},
		{"a secret RTE", on("secret", result.RTE), 0, 0},
		{"a secret TLE names only the limit", on("secret", result.TLE), 1, 0},
		{"a judge error on an open case", on("open", result.JE), 0, 1},
		{"a compile error", on("", result.CE), 1, 1},
		{"accepted on one secret case", program(on("", result.AC), on("secret", result.AC)), 0, 0},
		{"rejected after a sample", program(on("secret", result.WA), on("open", result.AC), on("secret", result.WA)), 1, 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			before, _ := json.Marshal(c.result)
			shown, _ := json.Marshal(c.result.Redact(isOpen))
			for word, want := range map[string]int{"MESSAGE": c.messages, "FIGURE": c.figures, "NOTE": 0} {
				if strings.Count(string(shown), word) != want {
					t.Errorf("want %d of %s in %s", want, word, shown)
				}
			}
			if after, _ := json.Marshal(c.result); string(after) != string(before) {
				t.Error("the jury's result has changed")
			}
		})
	}
}

func TestAppendLineAgreesWithTheJSONPackage(t *testing.T) {
	rejected := result.New("p", "secret/1", 12.5).Decide(result.WA, 0.25, "odd", "a \"quote\"\n×")
	rejected.JuryNote = "note"
	rejected.Figure = &checker.Figure{Text: "t"}
	for name, r := range map[string]result.Result{
		"a rejection":   rejected,
		"whole scores":  result.New("p", "a\\b", 1e12).Decide(result.AC, 7, "ok", "7×7"),
		"minus zero":    result.New("p", "a\tb", -3).Decide(result.WA, math.Copysign(0, -1), "odd", ""),
		"a judge error": result.New("p", "", math.Inf(1)).JudgeError(result.CodeBadRequest, errors.New("no")),
	} {
		t.Run(name, func(t *testing.T) {
			want, _ := json.Marshal(struct {
				ID int `json:"id"`
				result.Result
			}{7, r})
			if got := r.AppendLine(nil, []byte("7")); string(got) != string(want)+"\n" {
				t.Errorf("got  %swant %s", got, want)
			}
		})
	}
}
