// Package runner is the one place that starts a package's or a contestant's code. Plugins, and the
// operator's own tools such as pandoc, are started by the packages that need them.
//
// [Runner.Open] takes a compiler or a submission to the sandbox, where the judge's
// own folders are hidden, and each run waits for a core. [Runner.RunTrusted] starts a
// package's own build script or validator, with the host's environment. An uploaded
// package's programs go to the sandbox, and [Runner.Confine] jails the plugin that runs its checker.
package runner

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/go-hclog"

	"github.com/arbiter/arbiter/host/internal/parts/sandbox"
)

// ErrUnconfined means that a program was not run, because it could not be confined.
var ErrUnconfined = errors.New("programs are refused, because they cannot be confined here")

// Config is what a Runner works with.
type Config struct {
	Sandbox *sandbox.Sandbox
	Log     hclog.Logger
	// Private returns the folders that no program may see.
	Private func() []string
	// RequireConfinement refuses programs that would run with plain limits only.
	RequireConfinement bool
}

// A Runner is safe for concurrent use.
type Runner struct {
	config   Config
	cores    chan struct{} // holds a token for each program that is running
	warnOnce sync.Once
}

// New returns a Runner that runs one program a core.
func New(config Config) *Runner {
	return &Runner{config: config, cores: make(chan struct{}, runtime.GOMAXPROCS(0))}
}

// Cores returns how many programs can run at once.
func (r *Runner) Cores() int { return cap(r.cores) }

// Ready returns ErrUnconfined if this machine may run no programs.
func (r *Runner) Ready() error {
	why := r.config.Sandbox.Abilities().Unconfined
	if why == nil {
		return nil
	}
	if r.config.RequireConfinement || runtime.GOOS == "windows" {
		return fmt.Errorf("%w: %w", ErrUnconfined, why)
	}
	r.warnOnce.Do(func() {
		r.config.Log.Warn("programs run with plain limits and are not confined; see arbiter doctor", "reason", why)
	})
	return nil
}

// A Program is one that is ready to run, any number of times. It must be closed.
type Program struct {
	runner *Runner
	box    *sandbox.Box
}

// Open gives a program its box in the sandbox.
func (r *Runner) Open(spec sandbox.Spec) (*Program, error) {
	spec.Hide = slices.Concat(spec.Hide, r.config.Private())
	box, err := r.config.Sandbox.Open(spec)
	if err == nil {
		err = r.Ready()
	}
	if err != nil {
		return nil, err
	}
	return &Program{runner: r, box: box}, nil
}

// Confine changes a command to run in a jail, where the judge's own folders are hidden.
func (r *Runner) Confine(cmd *exec.Cmd, jail sandbox.Jail) error {
	if err := r.Ready(); err != nil {
		return err
	}
	jail.Hide = r.config.Private()
	return r.config.Sandbox.Confine(cmd, jail)
}

// Run runs the program when a core is free. An error is never the program's fault.
func (p *Program) Run(ctx context.Context, run sandbox.Run) (usage sandbox.Usage, err error) {
	err = p.WithCore(ctx, func(box *sandbox.Box) error {
		usage, err = box.Run(ctx, run)
		return err
	})
	return usage, err
}

// WithCore waits for a core, and holds it during work. A program and its interactor
// take turns, so they share one, and neither is started while the other cannot be.
func (p *Program) WithCore(ctx context.Context, work func(*sandbox.Box) error) error {
	select {
	case p.runner.cores <- struct{}{}:
		defer func() { <-p.runner.cores }()
		return work(p.box)
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// Close ends the program's box.
func (p *Program) Close() { p.box.Close() }

// Run runs a program once, with no input, as a compiler is. All that it prints is in the usage's Stderr.
func (r *Runner) Run(ctx context.Context, spec sandbox.Spec) (sandbox.Usage, error) {
	program, err := r.Open(spec)
	if err != nil {
		return sandbox.Usage{}, err
	}
	defer program.Close()
	usage, err := program.Run(ctx, sandbox.Run{})
	usage.Stderr = strings.TrimSpace(usage.Stderr)
	return usage, err
}
