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

// setUpChecker finds the pool of the problem's checker, which for an interactive problem is its interactor.
func (j *Judge) setUpChecker(p *Problem) (setup checkerSetup, err error) {
	setup.args = p.Checker.Args
	if p.Checker.Program != "" {
		if setup.args, err = j.buildForBridge(p); err != nil {
			return checkerSetup{}, err
		}
	}
	poolOf := j.supervisor.Pool
	if p.Interactive {
		poolOf = j.supervisor.Interactors
	}
	setup.pool = poolOf(p.Checker.Plugin, setup.args, p.Limits.ValidationMemory)
	p.pool.Store(setup.pool)
	return setup, nil
}

// buildForBridge builds the package's own programs, and returns the arguments that make the bridge run them.
func (j *Judge) buildForBridge(p *Problem) ([]string, error) {
	c := p.Checker
	args := []string{"protocol=" + c.Protocol, fmt.Sprint("points_out_of=", c.PointsOutOf), fmt.Sprint("output_limit=", p.Limits.ValidationOutput)}
	if p.Policy.RejectionsMayScore {
		args = append(args, "rejected_score=ignore")
	}
	for _, program := range []struct{ role, path, option string }{{"checker", c.Program, "command="}, {"interactor", c.Interactor, "interactor="}} {
		if program.path == "" {
			continue
		}
		built, err := j.BuildTrusted(j.ctx, p, program.path)
		if err != nil {
			return nil, fmt.Errorf("the %s %s cannot be built: %w", program.role, program.path, err)
		}
		for _, word := range built.Command {
			args = append(args, program.option+word)
		}
	}
	return args, nil
}

// argsFor returns the checker's arguments for one case.
func (s checkerSetup) argsFor(p *Problem, c *problem.Case) []string {
	args := s.args
	if c.FeedbackDir != "" {
		args = slices.Concat(args, []string{"feedback=" + c.FeedbackDir})
	}
	if c.NewAnswer != "" {
		args = slices.Concat(args, []string{"new_answer=" + c.NewAnswer})
	}
	if p.Checker.Protocol == "kattis" && p.Policy.ValidatorSeesSubmission {
		args = slices.Concat(args, []string{"submission=" + c.SubmissionDir})
	}
	if p.Checker.Program != "" {
		args = slices.Concat(args, []string{"scores=" + string(c.OwnScore), "--"}, p.Checker.Args)
	}
	if len(c.ValidatorArgs) > 0 {
		args = slices.Concat(args, c.ValidatorArgs)
	}
	return args
}
