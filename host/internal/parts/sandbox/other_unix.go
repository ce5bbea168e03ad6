//go:build unix && !linux

package sandbox

import (
	"errors"
	"os/exec"
	"syscall"
)

const (
	maxRSSUnit = 1 // as on macOS
	waitFlags  = 0
)

func (s *Sandbox) probe() mode {
	return mode{whyNot: errors.New("confinement needs bubblewrap, which exists only on Linux")}
}

func (s *Sandbox) confine(mode, Spec, *order, *files) *exec.Cmd { return nil }

func (o *order) start() (int, error) { return o.fork(&syscall.SysProcAttr{}) }

// sample sees nothing without /proc. CPU time is then bounded by its resource
// limit, and memory is judged when the program has ended.
func (w *watch) sample() sample { return sample{} }
