package judge

import (
	"fmt"
	"slices"

	"github.com/arbiter/arbiter/host/internal/model/problem"
	"github.com/arbiter/arbiter/host/internal/parts/supervisor"
)

// checkerSetup is how a problem's checker is reached.
type checkerSetup struct {
	pool *supervisor.Pool
	args []string
}

// setUpChecker builds the package's own checker, if it has one, for the bridge to run.
func (j *Judge) setUpChecker(p *Problem) (checkerSetup, error) {
	c := p.Checker
	args := c.Args
	if c.Program != "" {
		command, err := j.BuildTrusted(j.ctx, p, c.Program)
		if err != nil {
			return checkerSetup{}, fmt.Errorf("the checker %s cannot be built: %w", c.Program, err)
		}
		args = []string{"protocol=" + c.Protocol, fmt.Sprint("points_out_of=", c.PointsOutOf), fmt.Sprint("output_limit=", p.Limits.ValidationOutput)}
		for _, word := range command {
			args = append(args, "command="+word)
		}
	}
	pool := j.supervisor.Pool(c.Plugin, args, p.Limits.ValidationMemory)
	p.pool.Store(pool)
	return checkerSetup{pool: pool, args: args}, nil
}

// argsFor returns the checker's arguments for one case.
func (s checkerSetup) argsFor(p *Problem, c *problem.Case) []string {
	args := s.args
	if p.Checker.Program != "" {
		args = slices.Concat(args, []string{"scores=" + string(c.OwnScore), "--"}, p.Checker.Args)
	}
	if len(c.ValidatorArgs) > 0 {
		args = slices.Concat(args, c.ValidatorArgs)
	}
	return args
}
