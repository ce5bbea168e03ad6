package sandbox

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
)

const (
	jailDisk      = 512 << 20 // of /tmp, and of any one file
	jailProcesses = 1024
)

func (s *Sandbox) confine(cmd *exec.Cmd, jail Jail, m mode) error {
	temporary, err := s.scratch.Path()
	if err != nil {
		return err
	}
	filter, err := filterPipe()
	if err != nil {
		return err
	}
	executable, err := os.Open(cmd.Path)
	if err != nil {
		return errors.Join(err, filter.Close())
	}
	args := slices.Concat([]string{m.bwrap}, isolation, []string{"--unshare-cgroup-try"}, devices)
	if !m.dropRoot {
		args = append(args, "--unshare-user")
	}
	if m.BoundsDisk {
		args = append(args, "--size", strconv.Itoa(jailDisk))
	}
	args = append(args, "--tmpfs", "/tmp")
	args = append(args, readOnlyMounts(jail.Read, append(slices.Clip(jail.Hide), temporary))...)
	for _, dir := range jail.Write {
		args = append(args, "--bind", dir, dir)
	}
	args = append(args, "--remount-ro", "/proc") // root owns the kernel's settings there, even without its capabilities
	cmd.Path = m.bwrap
	cmd.Args = slices.Concat(args, sealing, []string{"--chdir", "/tmp"}, withLimits(jail.Memory), []string{ownExecutable}, cmd.Args[1:])
	cmd.Env = slices.Concat(cmd.Env, jail.Env, []string{"HOME=/tmp", "TMPDIR=/tmp", "TMP=/tmp"})
	cmd.ExtraFiles = append(cmd.ExtraFiles, executable, filter)
	return nil
}

// withLimits returns the start of a command that sets resource limits. Set from outside, they
// would come too late for what bubblewrap has forked. Shells differ in their letter for processes.
func withLimits(memory int64) []string {
	const script = `ulimit -d %d && ulimit -f %d && { ulimit -u %[3]d || ulimit -p %[3]d; } 2>/dev/null; exec "$@"`
	return []string{"/bin/sh", "-c", fmt.Sprintf(script, memory>>10, jailDisk/512, jailProcesses), "sh"}
}
