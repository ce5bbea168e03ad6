//go:build unix

package sandbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/arbiter/arbiter/host/internal/base/scratch"
)

// The launcher's descriptors.
const (
	orderFD  = 3 + iota // brings the order, and closes when the run must stop
	reportFD            // takes the report, and then the files to keep
	firstSpareFD
)

// launchSlack is the time that a launcher may take beyond the program's own.
const launchSlack = 30 * time.Second

// An order is what the launcher is told.
type order struct {
	Command, Env  []string
	Dir           string   // the working directory
	Copy          []string // folders to fill it from
	Keep, KeepAll bool
	Limits        Limits
	Confined      bool
	DropRoot      bool
}

// A report is the launcher's answer.
type report struct {
	Usage Usage
	Error string
}

// Run runs a program. An error is never the program's fault.
func (s *Sandbox) Run(ctx context.Context, spec Spec) (Usage, error) {
	return s.run(ctx, s.mode(), spec)
}

func (s *Sandbox) run(ctx context.Context, m mode, spec Spec) (Usage, error) {
	if s.launcher == "" {
		return Usage{}, errors.New("this program cannot run submissions, because it did not call host.Init")
	}
	var opened files
	defer opened.close()
	o := order{Command: spec.Command, Keep: spec.Keep != "", KeepAll: spec.KeepAll, Limits: spec.Limits}
	var cmd *exec.Cmd
	tmp := "/tmp"
	if m.bwrap != "" {
		private, err := s.scratch.Path()
		if err != nil {
			return Usage{}, err
		}
		spec.Hide = append(slices.Clip(spec.Hide), private)
		cmd = s.confine(m, spec, &o, &opened)
	} else {
		private, err := s.scratch.MkdirTemp("plain")
		if err != nil {
			return Usage{}, err
		}
		defer func() { _ = scratch.RemoveAll(private) }()
		tmp, o.Dir, o.Copy = private, filepath.Join(private, "work"), spec.Files
		cmd = exec.Command(s.launcher, LaunchCommand)
		cmd.Env = []string{"GOMAXPROCS=1"}
	}
	o.Env = append([]string{"HOME=" + tmp, "TMPDIR=" + tmp, "LANG=C.UTF-8"}, spec.Env...)
	return converse(ctx, cmd, spec, o, &opened)
}

// converse starts the launcher, gives it its order, and collects the report.
func converse(ctx context.Context, cmd *exec.Cmd, spec Spec, o order, opened *files) (Usage, error) {
	orderEnd, orders := opened.pipe()
	reports, reportEnd := opened.pipe()
	stderr, stderrEnd := opened.pipe()
	cmd.Stdout, cmd.Stderr = stderrEnd, stderrEnd
	if spec.Stdin != "" {
		cmd.Stdin = opened.open(spec.Stdin, os.O_RDONLY)
	}
	if spec.Stdout != "" {
		cmd.Stdout = opened.open(spec.Stdout, os.O_WRONLY|os.O_CREATE|os.O_TRUNC)
	}
	if opened.err != nil {
		return Usage{}, opened.err
	}
	if o.DropRoot { // so that nobody can open /dev/stdin and its like
		for _, stream := range []any{cmd.Stdin, cmd.Stdout, cmd.Stderr} {
			if file, ok := stream.(*os.File); ok {
				_ = file.Chmod(0o666)
			}
		}
	}
	cmd.ExtraFiles = append([]*os.File{orderEnd, reportEnd}, cmd.ExtraFiles...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // Ctrl-C is the host's to handle
	if err := cmd.Start(); err != nil {
		return Usage{}, err
	}
	_, _, _ = orderEnd.Close(), reportEnd.Close(), stderrEnd.Close()

	stop := func() { _ = orders.Close() }
	defer context.AfterFunc(ctx, stop)()
	defer time.AfterFunc(spec.Limits.Wall+launchSlack, func() { _ = cmd.Process.Kill() }).Stop()
	said := &excerpt{limit: spec.Limits.Stderr, overflow: stop}
	var draining sync.WaitGroup
	draining.Go(func() { _, _ = io.Copy(said, stderr) })
	_ = json.NewEncoder(orders).Encode(o) // a launcher that died shows below
	r, err := receive(reports, spec.Keep)
	stop()
	_ = reports.Close()
	waitErr := cmd.Wait()
	_ = stderr.SetReadDeadline(time.Now().Add(time.Second)) // unconfined, a stray process may hold it
	draining.Wait()

	r.Usage.Stderr, r.Usage.StderrSize = said.String(), said.size
	switch {
	case ctx.Err() != nil:
		return Usage{}, ctx.Err()
	case err != nil:
		return Usage{}, fmt.Errorf("the sandbox failed (%w): %s", errors.Join(waitErr, err), said)
	case r.Error != "":
		return Usage{}, errors.New(r.Error)
	case said.overflowed() && r.Usage.Exceeded != MemoryLimit:
		r.Usage.Exceeded = OutputLimit
	}
	return r.Usage, nil
}

func receive(from io.Reader, keep string) (r report, err error) {
	decoder := json.NewDecoder(from)
	if err = decoder.Decode(&r); err == nil && keep != "" && r.Error == "" && r.Usage.Succeeded() {
		err = unpack(io.MultiReader(decoder.Buffered(), from), keep)
	}
	return r, err
}

// files are those that one run opens. The first failure is kept in err.
type files struct {
	all []*os.File
	err error
}

func (f *files) open(path string, flag int) *os.File {
	file, err := os.OpenFile(path, flag, 0o600)
	f.all, f.err = append(f.all, file), errors.Join(f.err, err)
	return file
}

func (f *files) pipe() (r, w *os.File) {
	r, w, err := os.Pipe()
	f.all, f.err = append(f.all, r, w), errors.Join(f.err, err)
	return r, w
}

func (f *files) close() {
	for _, file := range f.all {
		_ = file.Close()
	}
}
