//go:build !linux

package sandbox

import (
	"errors"
	"os/exec"
)

func (*Sandbox) confine(*exec.Cmd, Jail, mode) error { return errors.ErrUnsupported }
