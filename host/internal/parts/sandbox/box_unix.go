//go:build unix

package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/arbiter/arbiter/host/internal/base/scratch"
)

// launchSlack is the time that a launcher may take beyond the program's own.
const launchSlack = 30 * time.Second

// A launcherProcess is a launcher as the host sees it.
type launcherProcess struct {
	cmd     *exec.Cmd
	channel channel
	said    excerpt // on its own standard error, or bubblewrap's
	private string  // an unconfined program's folder
}

// Run runs the program once. An error is never the program's fault.
func (b *Box) Run(ctx context.Context, run Run) (Usage, error) {
	if b.launcher == nil {
		if err := b.startLauncher(); err != nil {
			return Usage{}, fmt.Errorf("the sandbox cannot be started: %w", err)
		}
	}
	usage, err := b.converse(ctx, run)
	if err != nil || !b.mode.HasCells {
		b.Close()
	}
	if ctx.Err() != nil {
		b.Close()
		return Usage{}, context.Cause(ctx)
	}
	return usage, err
}

// Close ends the launcher and whatever it has started, and waits for that.
func (b *Box) Close() {
	if b.launcher != nil {
		b.launcher.end()
		b.launcher = nil
	}
}

func (b *Box) startLauncher() error {
	if b.sandbox.launcher == "" {
		return errors.New("this program cannot run submissions, because it did not call host.Init")
	}
	l := &launcherProcess{}
	s := setup{
		Command: b.spec.Command, Keep: b.spec.Keep != "", KeepAll: b.spec.KeepAll, KeepOnly: b.spec.KeepOnly, Limits: b.spec.Limits,
		HasCgroup: b.mode.cgroups != "",
	}
	var err error
	temporary := "/tmp"
	if b.mode.bwrap != "" {
		l.cmd, err = b.confine(&s)
	} else {
		l.private, err = b.sandbox.scratch.MkdirTemp("plain")
		l.cmd = exec.Command(b.sandbox.launcher, LaunchCommand)
		temporary = l.private
		s.Dir = filepath.Join(l.private, "work")
		s.Copy = b.spec.Files
	}
	if err != nil {
		return err
	}
	s.Env = append([]string{"HOME=" + temporary, "TMPDIR=" + temporary, "LANG=C.UTF-8"}, b.spec.Env...)
	if err := l.start(); err != nil {
		return err
	}
	b.launcher = l
	_ = l.channel.send(s) // a launcher that has died shows at the first run
	return nil
}

func (l *launcherProcess) start() error {
	defer func() {
		for _, file := range l.cmd.ExtraFiles {
			_ = file.Close()
		}
	}()
	own, other, err := newPair(socketPair)
	if err != nil {
		return err
	}
	l.channel = channel{own}
	l.cmd.ExtraFiles = append([]*os.File{os.NewFile(uintptr(other), "channel")}, l.cmd.ExtraFiles...)
	// A thread each for orders, waiting and the next cell. A small heap is quick to fork.
	l.cmd.Env = []string{"GOMAXPROCS=3", "GOGC=25"}
	l.cmd.Stderr = &l.said
	l.cmd.WaitDelay = time.Second
	l.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // Ctrl-C is the host's to handle
	if err := l.cmd.Start(); err != nil {
		closeAll(own)
		return err
	}
	return nil
}

// hangUp makes the launcher kill its program and exit. The host can still read what it has sent.
func (l *launcherProcess) hangUp() { _ = unix.Shutdown(l.channel.fd, unix.SHUT_WR) }

func (l *launcherProcess) kill() { _ = l.cmd.Process.Kill() }

func (l *launcherProcess) wait() {
	if l.cmd.ProcessState == nil {
		l.hangUp()
		defer time.AfterFunc(launchSlack, l.kill).Stop()
		_ = l.cmd.Wait()
	}
}

func (l *launcherProcess) end() {
	l.wait()
	closeAll(l.channel.fd)
	if l.private != "" {
		_ = scratch.RemoveAll(l.private)
	}
}

// failure says why the launcher sent no report.
func (l *launcherProcess) failure() error {
	l.wait()
	return fmt.Errorf("the sandbox failed (%s): %s", l.cmd.ProcessState, &l.said)
}

// converse gives the launcher one order, and takes the program's output until the report comes.
func (b *Box) converse(ctx context.Context, run Run) (Usage, error) {
	l := b.launcher
	streams, err := b.openStreams(run)
	defer streams.close()
	if err != nil {
		return Usage{}, err
	}
	_ = l.channel.send(order{Args: run.Args, HasPartner: run.Link != nil}, streams.forLauncher...) // a launcher that has died shows below
	streams.handOver()
	if run.Link != nil {
		defer l.follow(run.Link)()
	}

	hungUp := make(chan struct{})
	disarm := context.AfterFunc(ctx, func() {
		l.hangUp()
		close(hungUp)
	})
	defer func() {
		if !disarm() {
			<-hungUp // or it might shut a descriptor that has been used again
		}
	}()
	defer time.AfterFunc(b.spec.Limits.giveUp()+launchSlack, l.kill).Stop()

	outputErr := streams.drainUntilReadable(l.channel.fd, func() { _ = l.channel.send(order{Stop: true}) })
	var r report
	if _, err := l.channel.receive(&r); err != nil {
		return Usage{}, l.failure()
	}
	if err := cmp.Or(outputErr, streams.awaitKept()); err != nil {
		return Usage{}, err
	}
	if r.Error != "" {
		return Usage{}, errors.New(r.Error)
	}
	if r.TooBusy {
		return Usage{}, fmt.Errorf("%w: in %v it got %v on a core", ErrTooBusy, b.spec.Limits.giveUp(), r.Usage.CPU.Round(time.Millisecond))
	}
	r.Usage.Stderr = streams.stderr.String()
	r.Usage.StderrSize = streams.stderr.size
	if r.Usage.Exceeded != MemoryLimit && streams.exceedsLimit(r.Written) {
		r.Usage.Exceeded = OutputLimit
	}
	return r.Usage, nil
}

// follow passes a link's words on to the launcher, until end is called.
func (l *launcherProcess) follow(link *Link) (end func()) {
	ended := make(chan struct{})
	var following sync.WaitGroup
	following.Go(func() {
		for {
			select {
			case waited := <-link.Waited:
				if waited > 0 {
					_ = l.channel.send(order{Waited: waited})
				}
			case <-link.Stop:
				_ = l.channel.send(order{Stop: true})
				return
			case <-ended:
				return
			}
		}
	})
	return func() {
		close(ended)
		following.Wait() // or a late word would reach the next run
	}
}
