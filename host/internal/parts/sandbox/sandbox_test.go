//go:build linux

package sandbox_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/arbiter/arbiter/host/internal/parts/sandbox"
	"github.com/arbiter/arbiter/host/internal/testkit/testenv"
)

func TestMain(m *testing.M) {
	sandbox.Launch()
	os.Exit(m.Run())
}

func TestWhatBecomesOfARun(t *testing.T) {
	self, err := os.Executable()
	testenv.Must(t, err)
	machine := sandbox.New(self, testenv.Scratch(t))
	for _, c := range []struct {
		name, script string
		want         sandbox.Usage
	}{
		{"a success", "true", sandbox.Usage{}},
		{"an exit status", "exit 139", sandbox.Usage{Status: 139}},
		{"a signal", "kill -SEGV $$", sandbox.Usage{Signal: "SIGSEGV"}},
		{"a busy loop", "while :; do :; done", sandbox.Usage{Exceeded: sandbox.CPULimit, Signal: "SIGKILL"}},
		{"too much output", "exec head -c 2000000 /dev/zero >file", sandbox.Usage{Exceeded: sandbox.OutputLimit, Signal: "SIGXFSZ"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			box, err := machine.Open(sandbox.Spec{
				Command: []string{"/bin/sh", "-c", c.script}, Env: []string{"PATH=/usr/bin:/bin"},
				Files: []string{testenv.Folder(t, testenv.Files{"file": ""})}, Writable: true,
				Limits: sandbox.Limits{CPU: 300 * time.Millisecond, Wall: time.Minute, Memory: 256 << 20, Output: 1 << 20, Disk: 1 << 20, Processes: 16},
			})
			testenv.Must(t, err)
			defer box.Close()
			got, err := box.Run(t.Context(), sandbox.Run{})
			testenv.Must(t, err)
			signal, _, _ := strings.Cut(got.Signal, " ")
			if got.Exceeded != c.want.Exceeded || got.Status != c.want.Status || signal != c.want.Signal {
				t.Errorf("got %+v", got)
			}
		})
	}
}
