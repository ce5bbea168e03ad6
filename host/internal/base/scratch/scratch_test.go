//go:build unix

package scratch

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// TestMain lets this program stand in for another host.
func TestMain(m *testing.M) {
	if parent := os.Getenv("SCRATCH_TEST_PARENT"); parent != "" {
		if err := actAsHost(parent); err != nil {
			fmt.Println(err)
			os.Exit(1)
		}
		return
	}
	os.Exit(m.Run())
}

// actAsHost prints its folder and what a probe found, and lives until its input ends.
func actAsHost(parent string) error {
	dir, err := New(parent)
	if err != nil {
		return err
	}
	if os.Getenv("SCRATCH_TEST_NO_ROOM") != "" {
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1024, Max: 1024}); err != nil {
			return err
		}
	}
	if err := dir.Probe(); err != nil {
		return fmt.Errorf("probe: %w", err)
	}
	path, err := dir.Path()
	if err != nil {
		return err
	}
	fmt.Println(path)
	_, err = io.Copy(io.Discard, os.Stdin)
	return err
}

type otherHost struct {
	cmd    *exec.Cmd
	output *bufio.Reader
}

func startHost(t *testing.T, parent string, env ...string) otherHost {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	cmd := exec.Command(self)
	cmd.Env = append([]string{"SCRATCH_TEST_PARENT=" + parent}, env...)
	_, err = cmd.StdinPipe()
	must(t, err)
	output, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	host := otherHost{cmd, bufio.NewReader(output)}
	t.Cleanup(host.kill)
	return host
}

// report returns the host's folder, or its error.
func (h otherHost) report() string {
	line, _ := h.output.ReadString('\n')
	return strings.TrimSpace(line)
}

func (h otherHost) kill() {
	_ = h.cmd.Process.Kill()
	_ = h.cmd.Wait()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func newDir(t *testing.T, parent string) (dir *Dir, path string) {
	t.Helper()
	dir, err := New(parent)
	must(t, err)
	t.Cleanup(func() { _ = dir.Remove() })
	path, err = dir.Path()
	must(t, err)
	return dir, path
}

func TestSweep(t *testing.T) {
	t.Run("a host's folder stays until the host is killed", func(t *testing.T) {
		parent := t.TempDir()
		host := startHost(t, parent)
		path := host.report()
		newDir(t, parent)
		if !exists(path) {
			t.Fatalf("a living host's folder is gone: %s", path)
		}
		host.kill()
		newDir(t, parent)
		if exists(path) {
			t.Error("a dead host's folder is left")
		}
	})
	for _, c := range []struct {
		name, folder string
		stays        bool
	}{
		{"half removed, with no lock file", prefix + "123", false},
		{"a look-alike name", prefix + "ner", true},
		{"digits and more", prefix + "123.bak", true},
		{"the bare prefix", prefix, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			parent := t.TempDir()
			path := filepath.Join(parent, c.folder)
			must(t, os.MkdirAll(filepath.Join(path, "left"), 0o700))
			newDir(t, parent)
			if exists(path) != c.stays {
				t.Errorf("it exists: %v", exists(path))
			}
		})
	}
}

func TestHostsThatStartAtOnceKeepTheirFolders(t *testing.T) {
	parent := t.TempDir()
	var hosts []otherHost
	for range 24 {
		hosts = append(hosts, startHost(t, parent))
	}
	reports := map[string]bool{}
	for _, host := range hosts {
		reports[host.report()] = true
	}
	for report := range reports {
		if !exists(filepath.Join(report, lockName)) {
			t.Errorf("a host has no folder: %s", report)
		}
	}
	if len(reports) != len(hosts) {
		t.Errorf("%d hosts have %d folders", len(hosts), len(reports))
	}
}

func TestPath(t *testing.T) {
	t.Run("is made again under a new name", func(t *testing.T) {
		parent := filepath.Join(t.TempDir(), "tmp")
		must(t, os.Mkdir(parent, 0o700))
		dir, old := newDir(t, parent)
		must(t, os.RemoveAll(parent))
		made, err := dir.MkdirTemp("work")
		must(t, err)
		newDir(t, parent) // its sweep must find the new folder locked
		if !exists(made) || exists(old) {
			t.Errorf("%s was replaced by %s", old, made)
		}
	})
	t.Run("is not made again after Remove", func(t *testing.T) {
		dir, path := newDir(t, t.TempDir())
		must(t, dir.Remove())
		if _, err := dir.Path(); !errors.Is(err, errRemoved) || exists(path) {
			t.Errorf("got %v", err)
		}
	})
}

func TestProbe(t *testing.T) {
	t.Run("passes and leaves nothing", func(t *testing.T) {
		dir, path := newDir(t, t.TempDir())
		must(t, dir.Probe())
		if left, _ := os.ReadDir(path); len(left) != 1 {
			t.Errorf("only the lock should be left: %v", left)
		}
	})
	t.Run("fails when there is no room", func(t *testing.T) {
		if got := startHost(t, t.TempDir(), "SCRATCH_TEST_NO_ROOM=1").report(); !strings.HasPrefix(got, "probe: write") {
			t.Errorf("got %q", got)
		}
	})
	t.Run("fails when no folder can be made", func(t *testing.T) {
		parent := t.TempDir()
		dir, _ := newDir(t, parent)
		must(t, os.RemoveAll(parent))
		must(t, os.WriteFile(parent, nil, 0o600))
		if _, ok := errors.AsType[*fs.PathError](dir.Probe()); !ok {
			t.Errorf("got %v", dir.Probe())
		}
	})
}
