package judge

import (
	"context"
	"os"

	"github.com/arbiter/arbiter/host/internal/parts/runner"
)

// BuildTrusted builds the package's own program at name, and returns its command.
func (j *Judge) BuildTrusted(ctx context.Context, p *Problem, name string) ([]string, error) {
	languages, err := j.languages()
	if err != nil {
		return nil, err
	}
	ctx, cancel := j.Within(ctx)
	defer cancel()
	return awaited(j, func() ([]string, error) { return j.builder().Trusted(ctx, p.Problem, name, languages) })
}

// RunTrusted runs a package's own program in an empty folder, unless it is given one.
func (j *Judge) RunTrusted(ctx context.Context, program runner.Trusted) (runner.Exit, error) {
	ctx, cancel := j.Within(ctx)
	defer cancel()
	return awaited(j, func() (exit runner.Exit, err error) {
		if program.Dir == "" {
			if program.Dir, err = j.scratch.MkdirTemp("trusted"); err != nil {
				return exit, err
			}
			defer os.RemoveAll(program.Dir)
		}
		return j.runner.RunTrusted(ctx, program)
	})
}
