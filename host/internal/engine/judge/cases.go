package judge

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/arbiter/arbiter/host/internal/model/grade"
	"github.com/arbiter/arbiter/host/internal/model/problem"
	"github.com/arbiter/arbiter/host/internal/model/result"
	"github.com/arbiter/arbiter/host/internal/parts/dialogue"
	"github.com/arbiter/arbiter/host/internal/parts/runner"
	"github.com/arbiter/arbiter/host/internal/parts/sandbox"
)

const (
	programDisk      = 64 << 20
	programProcesses = 64
)

// A caseRunner takes a compiled program through cases of one kind, one at a time.
type caseRunner interface {
	// runCase fails if the case could not be run, which is never the program's fault.
	// The transcript is nil unless one is wanted.
	runCase(ctx context.Context, c *problem.Case, transcript *dialogue.Transcript) (result.TestResult, error)
	close()
}

// newCaseRunner chooses the runner for the problem's kind of case.
func (r *run) newCaseRunner() (cases caseRunner, err error) {
	if r.problem.Interactive {
		cases, err = newInteractiveRunner(r)
	} else {
		cases, err = newPlainRunner(r)
	}
	if r.problem.MultiPass {
		cases = &multiPassRunner{run: r, passes: cases}
	}
	return cases, err
}

func (r *run) judgeCases(ctx context.Context) (result.Result, error) {
	cases, err := awaited(r.judge, r.newCaseRunner)
	if err != nil {
		return r.blank(), err
	}
	defer cases.close()
	r.shown = streamBudget{}
	resultOf := func(c *problem.Case) (result.TestResult, error) { return r.judgeCase(ctx, cases, c) }
	if r.only != nil {
		return grade.Part(r.problem.Problem, *r.only, r.allCases, resultOf)
	}
	return grade.Submission(r.problem.Problem, r.allCases, resultOf)
}

func (r *run) judgeCase(ctx context.Context, cases caseRunner, c *problem.Case) (result.TestResult, error) {
	if len(r.checkerArgs) > 0 {
		c = new(*c) // the problem's own is shared
		c.ValidatorArgs = slices.Concat(c.ValidatorArgs, r.checkerArgs)
	}
	var transcript *dialogue.Transcript
	if (r.problem.Interactive || r.problem.MultiPass) && r.problem.IsOpen(c.ID) {
		transcript = new(dialogue.Transcript)
	}
	test, err := awaited(r.judge, func() (result.TestResult, error) { return cases.runCase(ctx, c, transcript) })
	if transcript != nil {
		test.Transcript = r.shown.admit(test.Verdict, transcript.String())
	}
	if err == nil && r.progress != nil {
		reported := test
		reported.Figure = nil
		r.progress(reported)
	}
	return test, err
}

// open gives the compiled program its box, under the problem's limits.
func (r *run) open() (*runner.Program, error) {
	spec := r.program
	spec.Writable = r.problem.Policy.WritableFolder
	spec.Limits = sandbox.Limits{
		CPU:             r.timeLimit,
		Wall:            2*r.timeLimit + time.Second,
		Memory:          r.problem.Limits.Memory,
		Output:          r.problem.Limits.Output,
		CountsAllOutput: r.problem.Policy.AllWritesAreOutput,
		Disk:            programDisk,
		Processes:       programProcesses,
	}
	if r.problem.Interactive {
		spec.Limits.Excusable = r.checkerTime()
	}
	return r.judge.runner.Open(spec)
}

func (r *run) checkerTime() time.Duration {
	return cmp.Or(r.judge.options.CheckerTimeout, r.problem.Limits.ValidationTime)
}

func testResult(r result.Result, usage sandbox.Usage) result.TestResult {
	return result.TestResult{Result: r, TimeMS: usage.CPU.Milliseconds(), MemoryKiB: usage.Memory >> 10}
}
