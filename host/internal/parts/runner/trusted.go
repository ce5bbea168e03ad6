package runner

import (
	"cmp"
	"context"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
)

// A Trusted is one run of a package's own program.
type Trusted struct {
	Command []string
	Dir     string
	Stdin   io.Reader // may be nil
	Stdout  io.Writer // may be nil
	Timeout time.Duration
}

// An Exit is how a trusted program ended.
type Exit struct {
	State  *os.ProcessState
	Output string // standard error, and standard output unless that had a writer
}

// RunTrusted runs a program unconfined, and kills it at its timeout. It fails
// only if the program cannot be started or ctx ends.
func (r *Runner) RunTrusted(ctx context.Context, program Trusted) (Exit, error) {
	limited, cancel := context.WithTimeout(ctx, program.Timeout)
	defer cancel()
	cmd := exec.CommandContext(limited, program.Command[0], program.Command[1:]...)
	cmd.Dir = program.Dir
	cmd.Stdin = program.Stdin
	cmd.WaitDelay = time.Second // a child of it may hold its streams
	var output strings.Builder
	cmd.Stdout = cmp.Or(program.Stdout, io.Writer(&output))
	cmd.Stderr = &output
	err := cmd.Run()
	if ctx.Err() != nil {
		return Exit{}, context.Cause(ctx)
	}
	if cmd.ProcessState == nil {
		return Exit{}, err
	}
	return Exit{State: cmd.ProcessState, Output: strings.TrimSpace(output.String())}, nil
}
