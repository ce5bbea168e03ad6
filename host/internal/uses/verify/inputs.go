package verify

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/arbiter/arbiter/host/internal/model/problem"
	"github.com/arbiter/arbiter/host/internal/parts/lang"
	"github.com/arbiter/arbiter/host/internal/parts/runner"
)

const inputValidatorTime = time.Minute

// inputs runs each input validator on every input that must be valid, and then
// sees that one of them refuses each that must not.
func (v *verification) inputs(ctx context.Context) error {
	p := v.problem
	unrefused := slices.Clone(p.InvalidInputs)
	allRan := true
	for _, name := range p.InputValidators {
		command, err := v.judge.BuildTrusted(ctx, p, name)
		if err != nil {
			allRan = false
			v.report(Finding{Subject: name, Status: statusOfFault(err), Message: err.Error()})
			continue
		}
		valid := slices.Concat(p.Cases, p.ValidOutputs, p.InvalidOutputs)
		finding := Finding{Subject: name, Status: Passed, Message: fmt.Sprintf("it accepts all %d inputs", len(valid))}
		for _, c := range valid {
			if err := v.validateInput(ctx, name, command, c); err != nil {
				finding.Status = Failed
				finding.Message = fmt.Sprintf("it refuses %s: %v", c.Input, err)
				break
			}
		}
		v.report(finding)
		unrefused = slices.DeleteFunc(unrefused, func(c *problem.Case) bool { return v.validateInput(ctx, name, command, c) != nil })
	}
	if allRan {
		for _, c := range unrefused {
			v.report(Finding{Subject: c.ID, Status: Failed, Message: "no input validator refuses it"})
		}
	}
	if len(unrefused) == 0 && len(p.InvalidInputs) > 0 {
		v.report(Finding{Subject: "invalid_input", Status: Passed, Message: fmt.Sprintf("all %d are refused", len(p.InvalidInputs))})
	}
	return nil
}

// statusOfFault tells what this machine lacks from what is wrong with the package.
func statusOfFault(err error) Status {
	if errors.Is(err, lang.ErrUnknown) || errors.Is(err, lang.ErrNotInstalled) {
		return Skipped
	}
	return Failed
}

func (v *verification) validateInput(ctx context.Context, name string, command []string, c *problem.Case) error {
	const valid = 42
	input, err := v.problem.Data(c.Input)
	if err != nil {
		return err
	}
	base := path.Base(name)
	own := c.InputValidatorArgs[strings.TrimSuffix(base, path.Ext(base))]
	if own == nil {
		own = c.InputValidatorArgs[base]
	}
	exit, err := v.judge.RunTrusted(ctx, runner.Trusted{
		Command: slices.Concat(command, c.InputValidatorArgs[""], own, c.ProgramArgs),
		Stdin:   input.Reader(),
		Timeout: inputValidatorTime,
	})
	if err != nil || exit.State.ExitCode() == valid {
		return err
	}
	return fmt.Errorf("%s, not 42\n%s", exit.State, exit.Output[max(0, len(exit.Output)-1000):])
}
