//go:build unix && !linux

package sandbox

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"
)

// Systems other than Linux have no confinement, cells or cgroups, and no /proc to poll.
// CPU time is bounded by its resource limit, and memory is judged when the program has ended.

const (
	maxRSSUnit = 1 // as on macOS
	noSIGPIPE  = 0
)

var errNotLinux = errors.New("confinement needs bubblewrap, which exists only on Linux")

func (s *Sandbox) probe() (mode, error) {
	return mode{Abilities: Abilities{Unconfined: errNotLinux, NoCgroup: errors.New("cgroups exist only on Linux")}}, nil
}

func (b *Box) confine(*setup) (*exec.Cmd, error) { return nil, errNotLinux }

func (s *streams) addCgroup(string) error { return errNotLinux }

func removeCgroup(string) {}

func growPipe(int, int) {}

// inputFile copies the input to a file that has no name.
func (s *Sandbox) inputFile(input io.Reader) (int, error) {
	file, err := s.scratch.CreateTemp("input")
	if err != nil {
		return -1, err
	}
	defer os.Remove(file.Name())
	return copyInput(file, input)
}

func (s *setup) protectLauncher() {}

type cell struct{ workDir string }

func (c *cell) written() int64 { return 0 }

func (c *cell) discard() {}

type cellMaker struct{ setup *setup }

func (s *setup) newCellMaker() *cellMaker { return &cellMaker{s} }

func (m *cellMaker) take() (*cell, error) { return &cell{m.setup.Dir}, m.setup.fill(m.setup.Dir) }

func (m *cellMaker) prepareNext() {}

type program struct {
	pid int
	end exit
}

// start lowers the launcher's own limits for the program to inherit, since it makes only this run.
func (s *setup) start(j job, _ *cell) (*program, error) {
	for _, limit := range rlimitsFor(s.Limits) {
		_ = syscall.Setrlimit(limit.resource, &syscall.Rlimit{Cur: limit.value, Max: limit.value})
	}
	pid, err := syscall.ForkExec(s.Command[0], slices.Concat(s.Command, j.args), &syscall.ProcAttr{
		Dir: s.Dir, Env: s.Env, Sys: &syscall.SysProcAttr{Setpgid: true},
		Files: []uintptr{uintptr(j.streams[0]), uintptr(j.streams[1]), uintptr(j.streams[2])},
	})
	return &program{pid: pid}, err
}

func (p *program) reapAll(ended func(unix.WaitStatus)) error {
	for {
		_, err := unix.Wait4(p.pid, &p.end.status, 0, &p.end.rusage)
		if !errors.Is(err, unix.EINTR) {
			ended(p.end.status)
			return err
		}
	}
}

func (p *program) sample(int64) sample { return sample{} }

func (p *program) total() (sample, error) {
	return sample{cpu: p.end.cpu(), memory: p.end.peakMemory()}, nil
}

func (p *program) killAll() { _ = unix.Kill(-p.pid, unix.SIGKILL) }
