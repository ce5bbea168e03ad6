package runner

import (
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
	Timeout time.Duration
}

// An Exit is how a trusted program ended.
type Exit struct {
	State  *os.ProcessState
	Output string // standard output and standard error together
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
	output, err := cmd.CombinedOutput()
	if ctx.Err() != nil {
		return Exit{}, context.Cause(ctx)
	}
	if cmd.ProcessState == nil {
		return Exit{}, err
	}
	return Exit{State: cmd.ProcessState, Output: strings.TrimSpace(string(output))}, nil
}
