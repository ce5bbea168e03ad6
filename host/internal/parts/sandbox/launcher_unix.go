//go:build unix

package sandbox

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
)

// Launch returns at once unless this process was started as the launcher. Then
// it runs the program each time that it is ordered to, and exits when the host hangs up.
func Launch() {
	if len(os.Args) != 2 || os.Args[1] != LaunchCommand {
		return
	}
	if err := serve(channel{channelFD}); err != nil {
		fmt.Fprintln(os.Stderr, "launcher:", err)
		os.Exit(1)
	}
	os.Exit(0)
}

// A job is a run that the launcher has been ordered to make.
type job struct {
	ctx     context.Context // ends when the run must stop
	waited  *atomic.Int64   // the nanoseconds that its partner has waited; nil if it has none
	args    []string
	streams []int
	keep    *os.File // nil unless the setup keeps files
	cgroup  *os.File // nil unless the setup has cgroups
}

func serve(c channel) error {
	runtime.LockOSThread() // a program's tracer is one thread
	closeInheritedOnExec()
	var s setup
	if _, err := c.receive(&s); err != nil {
		return err
	}
	for _, words := range [][]string{s.Command, s.Env} {
		for i := range words {
			words[i] = strings.ReplaceAll(words[i], DirPlaceholder, s.Dir)
		}
	}
	s.protectLauncher()
	jobs := make(chan job)
	go s.takeOrders(c, jobs)
	cells := s.newCellMaker()
	for j := range jobs {
		r, err := s.execute(j, cells)
		if err != nil {
			r.Error = err.Error()
		}
		if err := c.send(r); err != nil {
			return err
		}
	}
	return nil
}

// closeInheritedOnExec keeps the launcher's descriptors from the program, and any that the host's own parent leaked.
func closeInheritedOnExec() {
	descriptors, _ := os.ReadDir("/dev/fd")
	for _, entry := range descriptors {
		if fd, err := strconv.Atoi(entry.Name()); err == nil && fd >= channelFD {
			syscall.CloseOnExec(fd)
		}
	}
}

func (s *setup) takeOrders(c channel, jobs chan<- job) {
	defer close(jobs)
	stopLatest := func() {}
	waited := new(atomic.Int64)
	for {
		var o order
		descriptors, err := c.receive(&o)
		if o.Waited > 0 {
			waited.Store(int64(o.Waited))
			continue
		}
		stopLatest() // whatever else came: a run has ended before the next is ordered
		if err != nil {
			return
		}
		if o.Stop {
			continue
		}
		ctx, stop := context.WithCancel(context.Background())
		stopLatest = stop
		j := job{ctx: ctx, args: o.Args, streams: descriptors[:3]}
		if o.HasPartner {
			waited = new(atomic.Int64)
			j.waited = waited
		}
		if s.Keep {
			j.keep = os.NewFile(uintptr(descriptors[3]), "kept files")
		}
		if s.HasCgroup {
			j.cgroup = os.NewFile(uintptr(descriptors[len(descriptors)-1]), "cgroup")
		}
		jobs <- j
	}
}

func (s *setup) execute(j job, cells *cellMaker) (report, error) {
	defer j.keep.Close()
	defer j.cgroup.Close()
	c, err := cells.take()
	if err != nil {
		closeAll(j.streams...)
		return report{}, fmt.Errorf("the program's folders cannot be made: %w", err)
	}
	defer c.discard()
	p, err := s.start(j, c)
	closeAll(j.streams...)
	if err == nil {
		cells.prepareNext()
		var r report
		if r, err = watchUntilEnd(j, p, s.Limits); err == nil {
			return s.complete(r, j, c)
		}
	}
	return report{}, fmt.Errorf("%s cannot be run: %w", s.Command[0], err)
}

// complete adds what is known only once every process has ended.
func (s *setup) complete(r report, j job, c *cell) (report, error) {
	r.Written = c.written()
	if !r.Usage.Succeeded() {
		r.Usage.HostLimit = hostLimitInTheWay(s.Limits, r.Usage)
	} else if s.Keep {
		return r, s.pack(j.keep, c.workDir)
	}
	return r, nil
}

// fill copies the program's files to its working directory, which is at dir for the launcher.
func (s *setup) fill(dir string) error {
	for _, files := range s.Copy {
		if err := os.CopyFS(dir, os.DirFS(files)); err != nil {
			return err
		}
	}
	return nil
}
