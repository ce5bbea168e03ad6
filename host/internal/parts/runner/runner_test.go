//go:build linux

package runner_test

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hashicorp/go-hclog"

	"github.com/arbiter/arbiter/host/internal/parts/runner"
	"github.com/arbiter/arbiter/host/internal/parts/sandbox"
	"github.com/arbiter/arbiter/host/internal/testkit/testenv"
)

func TestMain(m *testing.M) {
	sandbox.Launch()
	os.Exit(m.Run())
}

// withoutBubblewrap returns a runner whose programs can see the test's folders.
func withoutBubblewrap(t *testing.T, config runner.Config) *runner.Runner {
	t.Setenv("PATH", t.TempDir())
	self, err := os.Executable()
	testenv.Must(t, err)
	config.Sandbox = sandbox.New(self, testenv.Scratch(t))
	config.Private = func() []string { return nil }
	config.Log = hclog.NewNullLogger()
	return runner.New(config)
}

func shell(t *testing.T, script string) sandbox.Spec {
	return sandbox.Spec{
		Command: []string{"/bin/sh", "-c", script}, Env: []string{"PATH=/usr/bin:/bin"}, Files: []string{testenv.Folder(t, testenv.Files{"file": ""})},
		Limits: sandbox.Limits{CPU: time.Minute, Wall: time.Minute, Memory: 256 << 20, Output: 1 << 20, Processes: 16},
	}
}

func TestConfinementCanBeRequired(t *testing.T) {
	for name, want := range map[string]error{"required": runner.ErrUnconfined, "not required": nil} {
		t.Run(name, func(t *testing.T) {
			r := withoutBubblewrap(t, runner.Config{RequireConfinement: want != nil})
			if _, err := r.Run(t.Context(), shell(t, "true")); !errors.Is(err, want) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestOneProgramRunsOnEachCore(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	r := withoutBubblewrap(t, runner.Config{})
	alone := shell(t, fmt.Sprintf("mkdir %s/running && sleep 0.1 && rmdir %[1]s/running", t.TempDir()))
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			if usage, err := r.Run(t.Context(), alone); err != nil || !usage.Succeeded() {
				t.Errorf("%+v, %v", usage, err)
			}
		})
	}
	runs.Wait()
}

func TestRunTrusted(t *testing.T) {
	for _, c := range []struct {
		name, script string
		timeout      time.Duration
		want         string
	}{
		{"its streams and status", "cat; echo ' and error' >&2; exit 42", time.Minute, "exit status 42: input and error"},
		{"its timeout", "exec sleep 60", 100 * time.Millisecond, "signal: killed: "},
	} {
		t.Run(c.name, func(t *testing.T) {
			program := runner.Trusted{Command: []string{"sh", "-c", c.script}, Stdin: strings.NewReader("input"), Timeout: c.timeout}
			exit, err := runner.New(runner.Config{}).RunTrusted(t.Context(), program)
			if got := fmt.Sprint(exit.State, ": ", exit.Output); err != nil || got != c.want {
				t.Errorf("got %q, %v", got, err)
			}
		})
	}
}
