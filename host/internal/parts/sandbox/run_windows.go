package sandbox

import (
	"context"
	"errors"
)

var errWindows = errors.New("programs cannot be run on Windows; use WSL, or check their outputs with arbiter check")

func (s *Sandbox) probe() mode { return mode{whyNot: errWindows} }

// Run is not supported on Windows.
func (s *Sandbox) Run(context.Context, Spec) (Usage, error) { return Usage{}, errWindows }

// Launch has nothing to do on Windows.
func Launch() {}
