package supervisor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/hashicorp/go-hclog"

	"github.com/arbiter/arbiter/host/internal/base/logging"
)

// runtimeAllowance is added to a checker's memory for what its runtime reserves.
const runtimeAllowance = 256 << 20

// A child is go-plugin's runner for one process. The stock runner gives the
// plugin the host's standard input, kills only the leader of its processes, and
// lets go-plugin parse its output, which can panic the host or block the plugin.
// Here go-plugin sees nothing but the handshake line.
type child struct {
	log       hclog.Logger
	memory    int64
	jail      *Jail // may be nil
	relay     *relay
	cmd       *exec.Cmd
	dir       string
	handshake *handshake
	exited    chan struct{}

	mu     sync.Mutex
	group  group
	killed bool // also set before the start, which it then prevents
}

func newChild(log hclog.Logger, key poolKey) *child {
	r := &relay{log: log.Named("plugin")}
	return &child{log: log, memory: key.memory, jail: key.jail, relay: r, handshake: newHandshake(r), exited: make(chan struct{})}
}

// inherited lists the only variables that reach a plugin from the host, whose environment may hold secrets.
var inherited = []string{"PATH", "HOME", "LANG", "LC_ALL", "TZ", "SYSTEMROOT", "PATHEXT", "PYENV_VERSION", "JAVA_HOME", "GOCOVERDIR"}

func (c *child) prepare(command Command, env []string, dir string) {
	for _, name := range inherited {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	c.dir = dir
	c.cmd = exec.Command(command.Path, command.Args()...)
	c.cmd.Env = slices.Concat(env, []string{"TMPDIR=" + dir, "TMP=" + dir, "ARBITER_LOG_LEVEL=" + c.log.GetLevel().String()})
}

func (c *child) Start(context.Context) error {
	stdout, stdoutEnd, stdoutErr := os.Pipe()
	stderr, stderrEnd, stderrErr := os.Pipe()
	defer stdoutEnd.Close()
	defer stderrEnd.Close()
	c.cmd.Stdout = stdoutEnd
	c.cmd.Stderr = stderrEnd
	c.mu.Lock()
	defer c.mu.Unlock()
	err := errors.Join(stdoutErr, stderrErr)
	if c.killed {
		err = ErrClosed
	}
	if err == nil {
		c.group, err = startGroup(c.cmd, c.memory, c.confine)
	}
	if err != nil {
		_ = stdout.Close()
		_ = stderr.Close()
		return err
	}
	go c.watch(stdout, stderr)
	return nil
}

func (c *child) confine() error {
	if c.jail == nil {
		return nil
	}
	return c.jail.confine(c.cmd, c.dir, c.memory)
}

// watch relays the process's output, and cleans up after it.
func (c *child) watch(stdout, stderr *os.File) {
	var relays sync.WaitGroup
	relays.Go(func() { c.handshake.read(stdout) })
	relays.Go(func() { c.relay.copy(stderr, "stderr") })
	_ = c.cmd.Wait()
	c.killGroup() // its children
	// One that left the group may still hold the pipes.
	stopReadingSoon(stdout, stderr)
	relays.Wait()
	_ = stdout.Close()
	_ = stderr.Close()
	c.log.Info("plugin exited", logging.PID, c.cmd.Process.Pid, "status", c.cmd.ProcessState.String())
	close(c.exited)
}

func (c *child) killGroup() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.hasStarted() && !c.killed {
		c.group.kill()
	}
	c.killed = true
}

func (c *child) hasStarted() bool { return c.cmd != nil && c.cmd.Process != nil }

func (c *child) refusal() error { return c.handshake.refusal() }

func (c *child) Wait(context.Context) error {
	<-c.exited
	return nil
}

// Kill is called by go-plugin when a start fails. The process may be ending by
// itself, and its own exit status says more than a kill would.
func (c *child) Kill(context.Context) error { return nil }

func (c *child) ID() string {
	if !c.hasStarted() {
		return ""
	}
	return strconv.Itoa(c.cmd.Process.Pid)
}

func (c *child) Name() string                    { return c.cmd.Path }
func (c *child) Diagnose(context.Context) string { return "" }
func (c *child) Stdout() io.ReadCloser           { return c.handshake.forPlugin }
func (c *child) Stderr() io.ReadCloser           { return io.NopCloser(strings.NewReader("")) }

func (c *child) HostToPlugin(network, address string) (string, string, error) {
	return network, address, nil
}

func (c *child) PluginToHost(network, address string) (string, string, error) {
	if network != "unix" && !strings.HasPrefix(address, "127.0.0.1:") {
		return "", "", fmt.Errorf("it listens on %q, which is neither a Unix socket nor loopback", address)
	}
	return network, address, nil
}
