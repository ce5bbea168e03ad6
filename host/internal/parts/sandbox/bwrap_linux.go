package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const workDir = "/work"

// systemPaths are what compilers and runtimes need of the host, read-only.
var systemPaths = []string{"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives", "/etc/ld.so.cache", "/etc/java*", "/etc/ssl/openssl.cnf"}

// probe really starts bubblewrap, since nothing else tells whether namespaces are allowed.
func (s *Sandbox) probe() mode {
	bwrap, err := exec.LookPath("bwrap")
	if err != nil {
		return mode{whyNot: errors.New("bubblewrap (bwrap) is not installed")}
	}
	dir, err := s.scratch.MkdirTemp("probe")
	if err != nil {
		return mode{whyNot: err}
	}
	defer os.Remove(dir)
	trial := Spec{
		Command: []string{"/bin/sh", "-c", ":"}, Files: []string{dir}, Writable: true,
		Limits: Limits{CPU: 10 * time.Second, Wall: 20 * time.Second, Memory: 256 << 20, File: 1 << 20, Disk: 1 << 20, Processes: 16},
	}
	// Root in a container may lack the right to change users, and bubblewrap before 0.7 has no --size.
	var first error
	for _, dropRoot := range slices.Compact([]bool{os.Geteuid() == 0, false}) {
		for _, sized := range []bool{true, false} {
			m := mode{bwrap: bwrap, dropRoot: dropRoot, sizedTmpfs: sized}
			usage, err := s.run(context.Background(), m, trial)
			if err == nil && usage.Succeeded() {
				return m
			}
			if first == nil {
				first = errors.Join(err, fmt.Errorf("%s", usage.Stderr))
			}
		}
	}
	return mode{whyNot: fmt.Errorf("bubblewrap does not work here: %w", first)}
}

// confine returns the command that starts the launcher inside bubblewrap, and completes the order.
func (s *Sandbox) confine(m mode, spec Spec, o *order, opened *files) *exec.Cmd {
	o.Dir, o.Confined, o.DropRoot = workDir, true, m.dropRoot
	args := []string{
		"--unshare-ipc", "--unshare-pid", "--unshare-net", "--unshare-uts", "--unshare-cgroup-try",
		"--hostname", "arbiter", "--as-pid-1", "--die-with-parent", "--new-session", "--cap-drop", "ALL",
	}
	if m.dropRoot {
		for _, capability := range []string{"SETUID", "SETGID", "KILL", "SYS_PTRACE", "DAC_READ_SEARCH"} {
			args = append(args, "--cap-add", "CAP_"+capability)
		}
	} else {
		args = append(args, "--unshare-user")
	}
	tmpfs := func(path string, size int64) {
		if m.sizedTmpfs {
			args = append(args, "--size", strconv.FormatInt(size, 10))
		}
		args = append(args, "--perms", "0777", "--tmpfs", path)
	}
	args = append(args, "--proc", "/proc", "--dev", "/dev")
	tmpfs("/dev/shm", spec.Limits.Disk)
	tmpfs("/tmp", spec.Limits.Disk)
	if spec.Writable {
		tmpfs(workDir, spec.Limits.Disk+sizeOf(spec.Files))
		for i, dir := range spec.Files {
			o.Copy = append(o.Copy, "/files"+strconv.Itoa(i))
			args = append(args, "--ro-bind", dir, o.Copy[i])
		}
	} else {
		args = append(args, "--ro-bind", spec.Files[0], workDir)
	}
	args = append(args, readOnlyMounts(spec.Tools, spec.Hide)...)
	args = append(args, "--remount-ro", "/dev", "--remount-ro", "/")

	// The launcher is run from a descriptor: it holds the bundled problems' answers, so it has no path inside.
	extra := []*os.File{opened.open(s.launcher, os.O_RDONLY)}
	if filter := seccompFilter(); filter != nil {
		r, w := opened.pipe()
		_, _ = w.Write(filter) // it fits the pipe's buffer
		_ = w.Close()
		extra, args = append(extra, r), append(args, "--seccomp", strconv.Itoa(firstSpareFD+1))
	}
	cmd := exec.Command(m.bwrap, append(args, "/proc/self/fd/"+strconv.Itoa(firstSpareFD), LaunchCommand)...)
	cmd.Dir, cmd.Env, cmd.ExtraFiles = "/", []string{"GOMAXPROCS=1"}, extra
	return cmd
}

func readOnlyMounts(tools, hide []string) (args []string) {
	var shown []string
	for _, pattern := range systemPaths {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			if target, err := os.Readlink(path); err == nil && filepath.Dir(path) == "/" {
				args = append(args, "--symlink", target, path)
			} else {
				shown = append(shown, path)
			}
		}
	}
	for _, tool := range tools {
		if !isInside(tool, shown) {
			shown = append(shown, tool)
		}
	}
	for _, path := range shown {
		// --dir makes the folders above it open to all, which a bind would not.
		args = append(args, "--dir", filepath.Dir(path), "--ro-bind-try", path, path)
	}
	for _, path := range slices.Backward(mountsToHide(hide, shown)) {
		args = append(args, "--tmpfs", path, "--remount-ro", path)
	}
	return args
}

// mountsToHide returns, sorted, every place inside the sandbox at which one of
// the private folders would show. Paths are compared with their links resolved,
// since a folder that is shown under a link's name still brings its content along.
func mountsToHide(private, shown []string) []string {
	var mounts []string
	for _, dir := range private {
		dir, err := realPath(dir)
		if err != nil {
			continue // what does not exist cannot be read
		}
		for _, mount := range shown {
			source, err := realPath(mount)
			if err != nil || source == dir || !isInside(dir, []string{source}) {
				continue
			}
			mounts = append(mounts, filepath.Join(mount, strings.TrimPrefix(dir, source)))
		}
	}
	// A toolchain inside a private folder must stay usable.
	mounts = slices.DeleteFunc(mounts, func(mount string) bool {
		return slices.ContainsFunc(shown, func(tool string) bool { return isInside(tool, []string{mount}) })
	})
	slices.Sort(mounts)
	return slices.Compact(mounts)
}

func realPath(path string) (string, error) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil || filepath.IsAbs(path) {
		return path, err
	}
	// Not filepath.Abs, which would undo a leading ".." by a $PWD that may hold links.
	workingDir, err := syscall.Getwd()
	return filepath.Join(workingDir, path), err
}

func isInside(path string, dirs []string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool {
		within, err := filepath.Rel(dir, path)
		return err == nil && filepath.IsLocal(within)
	})
}

// sizeOf returns the room that copies of the folders take.
func sizeOf(dirs []string) (size int64) {
	for _, dir := range dirs {
		_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
			if err == nil {
				if info, err := entry.Info(); err == nil {
					size += info.Size() + int64(os.Getpagesize())
				}
			}
			return nil
		})
	}
	return size
}
