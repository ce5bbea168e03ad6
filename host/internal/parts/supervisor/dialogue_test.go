//go:build linux

package supervisor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/arbiter/arbiter/host/internal/testkit/testenv"
	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/checkerrpc"
)

// talker says its input, and then does what the program tells it to.
func talker(_ context.Context, c *checker.Case, program io.ReadWriter) (checker.Verdict, error) {
	if _, err := io.Copy(program, c.Input.Reader()); err != nil {
		return checker.Verdict{}, err
	}
	var order string
	_, err := fmt.Fscanln(program, &order)
	switch order {
	case "panic":
		panic("on purpose")
	case "exit":
		os.Exit(7)
	}
	return checker.Accept("heard %s", order), err
}

// talk plays the program, which answers the interactor's greeting by calling reply.
func talk(ctx context.Context, t *testing.T, pool *Pool, reply func(io.Writer)) (v checker.Verdict, pid int, err error) {
	dir := t.TempDir()
	hold := func(name string) *os.File {
		testenv.Must(t, syscall.Mkfifo(filepath.Join(dir, name), 0o600))
		pipe, err := os.OpenFile(filepath.Join(dir, name), os.O_RDWR, 0)
		testenv.Must(t, err)
		t.Cleanup(func() { _ = pipe.Close() })
		return pipe
	}
	from, to := hold("from"), hold("to")
	v, err = pool.Interact(ctx, Dialogue{
		Case:  checker.Case{Input: checker.Bytes([]byte("hello\n"))},
		Pipes: checkerrpc.Pipes{FromProgram: from.Name(), ToProgram: to.Name()},
		Opened: func(process int) {
			pid = process
			var greeting string
			if _, err := fmt.Fscanln(to, &greeting); greeting != "hello" {
				t.Errorf("the interactor said %q, %v", greeting, err)
			}
			reply(from)
		},
	})
	return v, pid, err
}

func saying(order string) func(io.Writer) {
	return func(w io.Writer) { fmt.Fprintln(w, order) }
}

func TestDialoguesShareAWarmProcessUntilItFails(t *testing.T) {
	pool := newRig(t, "").Interactors("talker", nil, 1<<30)
	isIdle := func() bool {
		pool.mu.Lock()
		defer pool.mu.Unlock()
		return pool.idle > 0
	}
	converse := func(order string) (checker.Verdict, int, error) {
		defer testenv.Eventually(t, "the worker's return", isIdle)
		return talk(t.Context(), t, pool, saying(order))
	}
	v, first, err := converse("fine")
	if err != nil || v.Message() != "heard fine" {
		t.Fatalf("%+v, %v", v, err)
	}
	if _, pid, err := converse("panic"); err == nil || errors.Is(err, ErrCrashed) || pid != first {
		t.Errorf("a panic in process %d, after %d: %v", pid, first, err)
	}
	if _, pid, err := converse("exit"); !errors.Is(err, ErrCrashed) || pid != first {
		t.Errorf("an exit of process %d, after %d: %v", pid, first, err)
	}
	_, second, err := converse("fine")
	testenv.Must(t, errors.Join(err, syscall.Kill(second, syscall.SIGKILL)))
	testenv.Eventually(t, "the idle process's death", func() bool { return !testenv.IsAlive(second) })
	if _, _, err := converse("fine"); err != nil {
		t.Errorf("after a death between dialogues: %v", err)
	}
}

func TestAnInteractorThatIsOutOfTimeIsKilled(t *testing.T) {
	pool := newRig(t, "").Interactors("talker", nil, 1<<30)
	ctx, cancel := context.WithCancelCause(t.Context())
	defer cancel(nil)
	_, pid, err := talk(ctx, t, pool, func(io.Writer) { cancel(ErrTimedOut) })
	if !errors.Is(err, ErrTimedOut) {
		t.Errorf("got %v", err)
	}
	testenv.Eventually(t, "the process's end", func() bool { return !testenv.IsAlive(pid) })
}
