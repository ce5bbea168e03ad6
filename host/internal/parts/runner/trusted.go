package runner

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/arbiter/arbiter/shared/checker"
)

// maxSaid is how much is kept of what a trusted program says.
const maxSaid = 64 << 10

// A Trusted is one run of a package's own program.
type Trusted struct {
	Command   []string
	Dir       string
	Stdin     io.Reader // may be nil
	Stdout    io.Writer // may be nil
	MaxStdout int64     // the most that Stdout takes
	Timeout   time.Duration
}

// An Exit is how a trusted program ended.
type Exit struct {
	State  *os.ProcessState
	Output string // the start of standard error, and of standard output unless that had a writer
	Killed error  // why, if it went past a limit
}

// Failure is nil if the program exited with 0. Otherwise it says how the program ended, and what it said.
func (e Exit) Failure() error {
	switch {
	case e.Killed != nil:
		return e.Killed
	case e.State == nil || e.State.Success():
		return nil
	case e.Output == "":
		return fmt.Errorf("it ended with %s", e.State)
	}
	return fmt.Errorf("it ended with %s:\n%s", e.State, checker.Printable(e.Output, 2048))
}

// RunTrusted runs a program unconfined, and kills it at its limits. It fails
// only if the program cannot be started, its output cannot be written, or ctx ends.
func (r *Runner) RunTrusted(ctx context.Context, program Trusted) (Exit, error) {
	timed, cancel := context.WithTimeoutCause(ctx, program.Timeout, fmt.Errorf("it ran for more than %v", program.Timeout))
	defer cancel()
	limited, kill := context.WithCancelCause(timed)
	defer kill(nil)
	cmd := exec.CommandContext(limited, program.Command[0], program.Command[1:]...)
	cmd.Dir = program.Dir
	cmd.Stdin = program.Stdin
	cmd.WaitDelay = time.Second // a child of it may hold its streams
	var said strings.Builder
	stderr := &limitedWriter{to: &said, room: maxSaid, overflow: func() {}}
	stdout := stderr
	if program.Stdout != nil {
		tooMuch := func() { kill(fmt.Errorf("it printed more than %d MiB", program.MaxStdout>>20)) }
		stdout = &limitedWriter{to: program.Stdout, room: program.MaxStdout, overflow: tooMuch}
	}
	cmd.Stdout, cmd.Stderr = stdout, stderr
	err := cmd.Run()
	if ctx.Err() != nil {
		return Exit{}, context.Cause(ctx)
	}
	if cmd.ProcessState == nil || stdout.err != nil {
		return Exit{}, cmp.Or(stdout.err, err)
	}
	return Exit{State: cmd.ProcessState, Output: strings.TrimSpace(said.String()), Killed: context.Cause(limited)}, nil
}

// WithLargeStack returns a command that runs another with the stack that setters' programs count on.
func WithLargeStack(command []string) []string {
	if runtime.GOOS == "windows" { // there a program brings its own size
		return command
	}
	return slices.Concat([]string{"/bin/sh", "-c", `ulimit -S -s 262144 2>/dev/null; exec "$@"`, "sh"}, command)
}

// A limitedWriter passes on what it has room for, and drops the rest.
type limitedWriter struct {
	to       io.Writer
	room     int64
	overflow func()
	err      error
}

func (w *limitedWriter) Write(p []byte) (int, error) {
	kept := p[:min(int64(len(p)), w.room)]
	if len(kept) < len(p) {
		w.overflow()
	}
	w.room -= int64(len(kept))
	_, w.err = w.to.Write(kept)
	return len(p), w.err
}
