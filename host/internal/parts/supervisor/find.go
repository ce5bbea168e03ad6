package supervisor

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/arbiter/arbiter/shared/checkerrpc"
)

// Prefix begins the name of every checker's executable.
const Prefix = "arbiter-checker-"

// A Finder looks for checkers: in Dirs, then among the built-ins, then on PATH.
type Finder struct {
	Dirs     []string
	Builtins []string
	Self     string // the executable that serves Builtins
}

// A Command starts a checker.
type Command struct {
	Name    string
	Path    string
	Builtin bool
}

// Args returns the arguments that make Path serve the checker.
func (c Command) Args() []string {
	if c.Builtin {
		return []string{checkerrpc.BuiltinCommand, c.Name}
	}
	return nil
}

// Find returns the command of a checker, or says where it looked.
func (f Finder) Find(name string) (Command, error) {
	for _, dir := range f.Dirs {
		path, err := filepath.Abs(filepath.Join(dir, Prefix+name))
		if err != nil {
			return Command{}, err
		}
		if found, err := exec.LookPath(path); err == nil {
			return Command{Name: name, Path: found}, nil
		}
		if _, err := os.Lstat(path); err == nil { // falling back would judge with another checker
			return Command{}, fmt.Errorf("%s is not an executable file", path)
		}
	}
	if slices.Contains(f.Builtins, name) {
		return Command{Name: name, Path: f.Self, Builtin: true}, nil
	}
	for _, dir := range pathDirs() {
		if found, err := exec.LookPath(filepath.Join(dir, Prefix+name)); err == nil {
			return Command{Name: name, Path: found}, nil
		}
	}
	places := append(slices.Clone(f.Dirs), "PATH")
	if len(f.Builtins) == 0 {
		return Command{}, fmt.Errorf("there is no %s in %s, and this program has no built-in checkers because it did not call host.Init",
			Prefix+name, strings.Join(places, " or "))
	}
	return Command{}, fmt.Errorf("there is no %s in %s, and the built-in checkers are %s; name its folder with --plugins",
		Prefix+name, strings.Join(places, " or "), strings.Join(f.Builtins, ", "))
}

// List returns every checker that Find would find, by name.
func (f Finder) List() []Command {
	names := map[string]bool{}
	for _, name := range f.Builtins {
		names[name] = true
	}
	for _, dir := range slices.Concat(f.Dirs, pathDirs()) {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if name, ok := strings.CutPrefix(entry.Name(), Prefix); ok {
				names[strings.TrimSuffix(name, ".exe")] = true
			}
		}
	}
	var commands []Command
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if command, err := f.Find(name); err == nil {
			commands = append(commands, command)
		}
	}
	return commands
}

// pathDirs leaves out relative entries, so that the working directory is never searched.
func pathDirs() []string {
	return slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool { return !filepath.IsAbs(dir) })
}
