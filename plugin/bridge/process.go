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

// An ending is what a program left behind.
type ending struct {
	status         int
	stdout, stderr string
}

// run is an error unless the program exits by itself, within its output limit.
func (k *call) run(ctx context.Context, stdin *os.File, args ...string) (ending, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	argv := slices.Concat(k.command, args, k.args)
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	overflow := func() { stop(fmt.Errorf("the checker wrote more than its limit of %d bytes", k.outputLimit)) }
	stdout, stderr := &head{room: k.outputLimit, overflow: overflow}, &head{room: k.outputLimit, overflow: overflow}
	cmd.Dir, cmd.Stdout, cmd.Stderr = k.dir, stdout, stderr
	if stdin != nil {
		cmd.Stdin = stdin
	}
	cmd.WaitDelay = 200 * time.Millisecond // a child of the checker may hold its streams
	err := cmd.Run()
	switch {
	case ctx.Err() != nil:
		return ending{}, context.Cause(ctx)
	case cmd.ProcessState == nil:
		return ending{}, fmt.Errorf("the checker cannot be started: %w", err)
	case !cmd.ProcessState.Exited():
		return ending{}, fmt.Errorf("the checker crashed (%s)\n%s", cmd.ProcessState, stderr)
	}
	return ending{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}, nil
}

// head keeps the start of a stream.
type head struct {
	kept     []byte
	room     int64
	overflow func()
}

func (h *head) Write(p []byte) (int, error) {
	h.kept = append(h.kept, p[:min(len(p), maxKept-len(h.kept))]...)
	h.room -= int64(len(p))
	if h.room < 0 {
		h.overflow()
	}
	return len(p), nil
}

func (h *head) String() string { return strings.TrimSpace(string(h.kept)) }

// readHead returns the start of a file that the checker may have written.
func readHead(path string) (text string, exists bool, err error) {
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
