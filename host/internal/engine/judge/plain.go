package judge

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/arbiter/arbiter/host/internal/model/problem"
	"github.com/arbiter/arbiter/host/internal/model/result"
	"github.com/arbiter/arbiter/host/internal/parts/dialogue"
	"github.com/arbiter/arbiter/host/internal/parts/runner"
	"github.com/arbiter/arbiter/host/internal/parts/sandbox"
	"github.com/arbiter/arbiter/shared/checker"
)

// A plainRunner runs a program on a case's input, and then has its output checked.
type plainRunner struct {
	*run
	started *runner.Program
}

func newPlainRunner(r *run) (*plainRunner, error) {
	started, err := r.open()
	return &plainRunner{run: r, started: started}, err
}

func (r *plainRunner) close() { r.started.Close() }

func (r *plainRunner) runCase(ctx context.Context, c *problem.Case, transcript *dialogue.Transcript) (result.TestResult, error) {
	data, err := c.Data()
	if err != nil {
		return result.TestResult{}, fmt.Errorf("%w: %w", errBrokenTestData, err)
	}
	output, usage, err := r.runOn(ctx, data.Input, c.ProgramArgs)
	if err != nil {
		return result.TestResult{}, err
	}
	defer output.Close()
	judged, err := r.verdictOn(ctx, c, output.Data, usage)
	if err == nil && r.problem.IsOpen(c.ID) {
		err = r.shown.show(&judged, output.Data, usage)
	}
	if err == nil && transcript != nil {
		err = cmp.Or(transcript.RecordData(dialogue.Judge, data.Input), transcript.RecordData(dialogue.Program, output.Data))
	}
	return testResult(judged, usage), err
}

func (r *plainRunner) verdictOn(ctx context.Context, c *problem.Case, output checker.Data, usage sandbox.Usage) (result.Result, error) {
	if !usage.Succeeded() {
		return r.failure(c, usage), nil
	}
	checked, err := r.judge.CheckData(ctx, r.problem, c, output, r.explain)
	isRejected := checked.Verdict == result.WA || checked.Verdict == result.PE
	if isRejected && r.saysOutOfMemory(usage) { // in a thread, whose death does not end Java
		return r.failure(c, usage), nil
	}
	return checked, err
}

// runOn runs the program on an input. The caller closes its output.
func (r *plainRunner) runOn(ctx context.Context, input checker.Data, args []string) (Output, sandbox.Usage, error) {
	stdout := &spooler{scratch: r.judge.scratch}
	usage, err := r.started.Run(ctx, sandbox.Run{Args: args, Stdin: inputReader(input), Stdout: stdout})
	output, spoolErr := stdout.finish()
	if err = cmp.Or(err, spoolErr); err != nil {
		output.Close()
		return Output{}, usage, err
	}
	return output, usage, nil
}

// inputReader reads a large input in large pieces, since each read opens its file.
func inputReader(input checker.Data) io.Reader {
	return bufio.NewReaderSize(struct{ io.Reader }{input.Reader()}, int(min(input.Size(), maxInMemory)))
}
