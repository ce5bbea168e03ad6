// Package runner is the one place that starts foreign code, plugins aside.
//
// [Runner.Run] takes a compiler or a submission to the sandbox: it waits for a
// core, and hides the judge's own folders. [Runner.RunTrusted] starts a
// package's own build script or validator, with the host's environment.
package runner

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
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
	why := r.config.Sandbox.Unconfined()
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

// Run runs a compiler or a program when a core is free. An error is never the program's fault.
func (r *Runner) Run(ctx context.Context, spec sandbox.Spec) (sandbox.Usage, error) {
	if err := r.Ready(); err != nil {
		return sandbox.Usage{}, err
	}
	select {
	case r.cores <- struct{}{}:
		defer func() { <-r.cores }()
	case <-ctx.Done():
		return sandbox.Usage{}, context.Cause(ctx)
	}
	spec.Hide = slices.Concat(spec.Hide, r.config.Private())
	return r.config.Sandbox.Run(ctx, spec)
}
