package sandbox

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// systemPaths are what compilers and runtimes need of the host, read-only.
var systemPaths = []string{"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives", "/etc/ld.so.cache", "/etc/java*", "/etc/ssl/openssl.cnf"}

// readOnlyMounts returns bubblewrap's arguments that show the system and the
// tools, and cover the private folders within them.
func readOnlyMounts(tools, private []string) (args []string) {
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
	hidden := mountsToHide(private, slices.Concat(shown, tools))
	for _, tool := range tools {
		if !isInside(tool, shown) || isInside(tool, hidden) { // a toolchain inside a private folder must stay usable
			shown = append(shown, tool)
		}
	}
	// Sorted, each mount comes after those above it.
	for _, path := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(shown, hidden)))) {
		if slices.Contains(shown, path) {
			// --dir makes the folders above it open to all, which a bind would not.
			args = append(args, "--dir", filepath.Dir(path), "--ro-bind-try", path, path)
		} else {
			args = append(args, "--dir", filepath.Dir(path), "--tmpfs", path)
		}
	}
	for _, path := range hidden {
		args = append(args, "--remount-ro", path)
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
			if err == nil && source != dir && isInside(dir, []string{source}) {
				mounts = append(mounts, filepath.Join(mount, strings.TrimPrefix(dir, source)))
			}
		}
	}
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
