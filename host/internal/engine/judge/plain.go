package judge

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/arbiter/arbiter/host/internal/model/problem"
	"github.com/arbiter/arbiter/host/internal/model/result"
	"github.com/arbiter/arbiter/host/internal/parts/sandbox"
	"github.com/arbiter/arbiter/shared/checker"
)

const (
	programDisk      = 64 << 20
	programProcesses = 64
)

// A plainRunner runs a program on a case's input, and then has its output checked.
type plainRunner struct {
	*run
	dir string // holds the input and the output of the case under way
}

func newPlainRunner(r *run) (caseRunner, error) {
	dir, err := r.judge.scratch.MkdirTemp("run")
	if err != nil {
		return nil, unwritableFolder(err)
	}
	return &plainRunner{run: r, dir: dir}, nil
}

func (r *plainRunner) close() { _ = os.RemoveAll(r.dir) }

func (r *plainRunner) runCase(ctx context.Context, c *problem.Case) (result.TestResult, error) {
	output, usage, err := r.runProgram(ctx, c)
	if err != nil {
		return result.TestResult{}, err
	}
	test := result.TestResult{TimeMS: usage.CPU.Milliseconds(), MemoryKiB: usage.Memory >> 10}
	if !usage.Succeeded() {
		test.Result = r.failure(c, usage)
		return test, nil
	}
	test.Result, err = r.judge.CheckData(ctx, r.problem, c, output, r.explain)
	isRejected := test.Verdict == result.WA || test.Verdict == result.PE
	if isRejected && r.saysOutOfMemory(usage) { // in a thread, whose death does not end Java
		test.Result = r.failure(c, usage)
	}
	return test, err
}

func (r *plainRunner) runProgram(ctx context.Context, c *problem.Case) (output checker.Data, usage sandbox.Usage, err error) {
	spec := r.program
	spec.Command = slices.Concat(spec.Command, c.ProgramArgs)
	spec.Writable = r.problem.Policy.WritableFolder
	spec.Limits = r.limits()
	spec.Stdin = filepath.Join(r.dir, "input")
	spec.Stdout = filepath.Join(r.dir, "output")
	if err = copyInput(c, spec); err != nil {
		return output, usage, err
	}
	if usage, err = r.judge.runner.Run(ctx, spec); err != nil {
		return output, usage, err
	}
	output, err = checker.File(spec.Stdout)
	isTooMuchTogether := r.problem.Policy.StderrIsOutput && output.Size()+usage.StderrSize > spec.Limits.File
	if usage.Exceeded == "" && isTooMuchTogether {
		usage.Exceeded = sandbox.OutputLimit
	}
	return output, usage, err
}

func (r *run) limits() sandbox.Limits {
	limits := sandbox.Limits{
		CPU:       r.timeLimit,
		Wall:      2*r.timeLimit + time.Second,
		Memory:    r.problem.Limits.Memory,
		File:      r.problem.Limits.Output,
		Disk:      programDisk,
		Processes: programProcesses,
	}
	if r.problem.Policy.StderrIsOutput {
		limits.Stderr = limits.File
	}
	return limits
}

// copyInput gives the program new files each time. It could reopen the jury's
// own file for writing, and may have changed the mode of the last ones.
func copyInput(c *problem.Case, spec sandbox.Spec) error {
	data, err := c.Data()
	if err != nil {
		return err
	}
	_ = os.Remove(spec.Stdin)
	_ = os.Remove(spec.Stdout)
	file, err := os.Create(spec.Stdin)
	if err != nil {
		return unwritableFolder(err)
	}
	_, err = io.CopyBuffer(struct{ io.Writer }{file}, data.Input.Reader(), make([]byte, min(data.Input.Size()+1, 1<<20)))
	return errors.Join(err, file.Close())
}
