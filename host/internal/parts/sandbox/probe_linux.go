package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"time"
)

// probe really starts the sandbox, best mode first, since nothing else tells what is allowed here.
func (s *Sandbox) probe() (mode, error) {
	dir, err := s.scratch.MkdirTemp("probe")
	if err != nil {
		return mode{}, err
	}
	defer os.Remove(dir)
	m := s.bestConfinement(dir)
	if m.cgroups, m.NoCgroup = ownSubtree(); m.NoCgroup == nil {
		if err := s.try(m, dir); err != nil {
			m.NoCgroup = fmt.Errorf("a cgroup under %s does not work: %w", m.cgroups, err)
			m.cgroups = ""
		}
	}
	return m, nil
}

func (s *Sandbox) bestConfinement(dir string) mode {
	bwrap, err := exec.LookPath("bwrap")
	if err != nil {
		return mode{Abilities: Abilities{Unconfined: errors.New("bubblewrap (bwrap) is not installed")}}
	}
	isRoot := os.Geteuid() == 0
	for _, dropRoot := range slices.Compact([]bool{isRoot, false}) { // root in a container may lack the right to change users
		for _, abilities := range []Abilities{
			{HasCells: true, BoundsDisk: true},
			{BoundsDisk: true},
			{}, // bubblewrap before 0.7 has no --size
		} {
			abilities.StaysRoot = isRoot && !dropRoot
			m := mode{Abilities: abilities, bwrap: bwrap, dropRoot: dropRoot}
			if err = s.try(m, dir); err == nil {
				return m
			}
		}
	}
	return mode{Abilities: Abilities{Unconfined: fmt.Errorf("bubblewrap does not work here: %w", err)}}
}

func (s *Sandbox) try(m mode, dir string) error {
	box := &Box{sandbox: s, mode: m, spec: Spec{
		Command: []string{"/bin/sh", "-c", ":"}, Files: []string{dir}, Writable: true,
		Limits: Limits{CPU: 10 * time.Second, Wall: 20 * time.Second, Memory: 256 << 20, Output: 1 << 20, Disk: 1 << 20, Processes: 16},
	}}
	defer box.Close()
	usage, err := box.Run(context.Background(), Run{})
	if err == nil && !usage.Succeeded() {
		return fmt.Errorf("a shell failed in it: %s", usage.Stderr)
	}
	return err
}
