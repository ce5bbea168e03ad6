package supervisor

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/hashicorp/go-plugin"

	"github.com/arbiter/arbiter/host/internal/parts/sandbox"
)

// A Jail is where the processes of one pool are started.
type Jail struct {
	sandbox.Jail
	Confine func(*exec.Cmd, sandbox.Jail) error
}

// Jailed returns a pool of its own, whose processes run in a jail. It must be released.
func (s *Supervisor) Jailed(name string, memory int64, jail *Jail) *Pool {
	return s.pool(poolKey{checker: name, memory: memory, jail: jail})
}

// confine lets the plugin read the data that the host spools to dir, and write only its socket.
func (j *Jail) confine(cmd *exec.Cmd, dir string, memory int64) error {
	sockets := jailedSocketDir(dir)
	if err := os.Mkdir(sockets, 0o700); err != nil {
		return err
	}
	cmd.Env = append(cmd.Env, plugin.EnvUnixSocketDir+"="+sockets)
	jail := j.Jail
	jail.Read = append(slices.Clip(jail.Read), dir)
	jail.Write = append(slices.Clip(jail.Write), sockets)
	jail.Memory = memory + runtimeAllowance
	return j.Confine(cmd, jail)
}

// jailedSocketDir is removed once the host is connected, which is before any of a package's code runs.
// That code can then neither fill the host's disk through it, nor lead the host to another socket.
func jailedSocketDir(dir string) string { return filepath.Join(dir, "s") }
