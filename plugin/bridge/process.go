package bridge

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

const maxKept = 8 << 10

// A runResult is what a program left behind.
type runResult struct {
	status         int
	stdout, stderr string
}

// streams are a program's standard input and output. Either may be nil.
type streams struct{ stdin, stdout *os.File }

// run runs the checker, with args before those that the problem gives it.
func (k *call) run(ctx context.Context, given streams, args ...string) (runResult, error) {
	return k.runCommand(ctx, given, slices.Concat(k.command, args, k.args))
}

// runCommand is an error unless the program exits by itself, within its output limit.
func (k *call) runCommand(ctx context.Context, given streams, argv []string) (runResult, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	overflow := func() { stop(fmt.Errorf("the checker wrote more than its limit of %d bytes", k.outputLimit)) }
	stdout := &cappedWriter{room: k.outputLimit, overflow: overflow}
	stderr := &cappedWriter{room: k.outputLimit, overflow: overflow}
	cmd.Dir = k.dir
	cmd.Stdout = stdout
	cmd.Stderr = stderr
	if given.stdin != nil {
		cmd.Stdin = given.stdin
	}
	if given.stdout != nil {
		cmd.Stdout = given.stdout
	}
	cmd.WaitDelay = 200 * time.Millisecond // a child of the checker may hold its streams
	err := cmd.Run()
	switch {
	case ctx.Err() != nil:
		return runResult{}, context.Cause(ctx)
	case cmd.ProcessState == nil:
		return runResult{}, fmt.Errorf("the checker cannot be started: %w", err)
	case !cmd.ProcessState.Exited():
		return runResult{}, fmt.Errorf("the checker crashed (%s)\n%s", cmd.ProcessState, stderr)
	}
	return runResult{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}, nil
}

// A cappedWriter keeps the start of a stream, and calls overflow when it has no room left.
type cappedWriter struct {
	kept     []byte
	room     int64
	overflow func()
}

func (w *cappedWriter) Write(p []byte) (int, error) {
	w.kept = append(w.kept, p[:min(len(p), maxKept-len(w.kept))]...)
	w.room -= int64(len(p))
	if w.room < 0 {
		w.overflow()
	}
	return len(p), nil
}

func (w *cappedWriter) String() string { return strings.TrimSpace(string(w.kept)) }

// readFeedback returns the start of a file that the checker may have written.
func readFeedback(path string) (text string, exists bool, err error) {
	file, err := os.Open(path)
	if errors.Is(err, os.ErrNotExist) {
		return "", false, nil
	} else if err != nil {
		return "", false, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxKept))
	return strings.TrimSpace(string(content)), true, err
}
