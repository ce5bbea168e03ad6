package host

import (
	"context"
	"math"
	"strings"
	"time"

	"github.com/arbiter/arbiter/host/internal/base/logging"
	"github.com/arbiter/arbiter/shared/checker"
)

// A Verdict is the short form of a result. Later releases may add more.
type Verdict string

// The verdicts.
const (
	AC  Verdict = "AC"  // accepted
	PC  Verdict = "PC"  // partly correct: some of the points
	WA  Verdict = "WA"  // wrong answer
	PE  Verdict = "PE"  // the output could not be read
	OLE Verdict = "OLE" // output limit exceeded
	TLE Verdict = "TLE" // time limit exceeded
	MLE Verdict = "MLE" // memory limit exceeded
	RTE Verdict = "RTE" // run-time error
	CE  Verdict = "CE"  // compile error
	JE  Verdict = "JE"  // judge error: not the contestant's fault
)

// A Result is a verdict and its reason. Its text is valid UTF-8 without control
// characters, but for line feeds and tabs.
type Result struct {
	Problem  string  `json:"problem"`
	Case     string  `json:"case"` // for a program, the case that decided the verdict, if one did
	Verdict  Verdict `json:"verdict"`
	Accepted bool    `json:"accepted"` // true for AC alone

	Score    *float64 `json:"score"`     // in the problem's points; nil for JE
	MaxScore *float64 `json:"max_score"` // 1 for pass-fail; nil if unbounded

	Code     string          `json:"code"`                // a stable name for the reason
	Message  string          `json:"message"`             // safe to show the contestant
	JuryNote string          `json:"jury_note,omitempty"` // may quote the jury's answer
	Figure   *checker.Figure `json:"figure,omitempty"`    // if one was asked for and drawn

	// The rest is set for programs only.
	Language    string        `json:"language,omitempty"`
	TimeLimitMS int64         `json:"time_limit_ms,omitzero"`
	Groups      []GroupResult `json:"groups,omitzero"` // of a scored problem
	Tests       []TestResult  `json:"tests,omitzero"`  // those that ran, in order
}

// A TestResult is a program's result on one case.
type TestResult struct {
	Result
	TimeMS    int64 `json:"time_ms"`    // CPU time
	MemoryKiB int64 `json:"memory_kib"` // the peak that was resident
}

// A GroupResult is what a program earned in one group of cases.
type GroupResult struct {
	Group    string   `json:"group"`
	Score    float64  `json:"score"`
	MaxScore *float64 `json:"max_score"` // nil if unbounded
}

const maxText = 8 << 10

func newResult(problem, caseID string, maxScore float64) Result {
	return Result{Problem: problem, Case: caseID, MaxScore: bounded(maxScore)}
}

func bounded(score float64) *float64 {
	if math.IsInf(score, 0) {
		return nil
	}
	return &score
}

func (r Result) decide(verdict Verdict, score float64, code, message string) Result {
	r.Verdict, r.Accepted, r.Score, r.Code, r.Message = verdict, verdict == AC, &score, code, message
	return r
}

// judgeError shows only an error's first line to the contestant. The rest may quote the jury's data.
func (r Result) judgeError(code string, err error) Result {
	r.Verdict, r.Accepted, r.Score, r.Code = JE, false, nil, code
	r.Message, r.JuryNote, _ = strings.Cut(checker.Printable(err.Error(), maxText), "\n")
	r.Message = strings.TrimSuffix(r.Message, ":")
	return r
}

// cannotRunHere tells what this machine lacks from a fault of the program or the package.
func (r Result) cannotRunHere() bool {
	return r.Verdict == JE && (r.Code == "missing_compiler" || r.Code == "unconfined")
}

// logVerdict writes the one record of a verdict.
func (j *Judge) logVerdict(ctx context.Context, r *Result, checkerName, id string, began time.Time) {
	if !j.log.IsInfo() {
		return
	}
	args := make([]any, 0, 18)
	args = append(args,
		logging.Problem, r.Problem, logging.Case, r.Case, logging.Checker, checkerName,
		logging.Verdict, string(r.Verdict), logging.Code, r.Code, logging.Duration, time.Since(began))
	if id != "" {
		args = append(args, logging.Submission, checker.Printable(id, 200))
	}
	if request := logging.RequestOf(ctx); request != "" {
		args = append(args, logging.Request, request)
	}
	if r.Language != "" {
		args = append(args, logging.Language, r.Language)
	}
	if r.Verdict == JE {
		args = append(args, logging.Error, r.Message)
	}
	j.log.Info("judged", args...)
}
