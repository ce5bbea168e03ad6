package problem

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/arbiter/arbiter/host/internal/base/scratch"
)

// Why Open fails.
var (
	ErrNotFound = errors.New("unknown problem")
	ErrBroken   = errors.New("cannot load the problem")
)

var archiveExtensions = []string{".zip", ".kpp"}

// A Library finds packages by name or path.
type Library struct {
	Dirs    []string // searched first
	Bundled fs.FS
	Scratch *scratch.Dir // where archives are unpacked
	// Snapshot makes a private copy of each folder, so that later edits do not
	// reach a loaded problem.
	Snapshot bool
}

// IsName reports whether ref is looked up by name, and is not a path.
func IsName(ref string) bool {
	return ref != "" && ref != "." && ref != ".." && !strings.ContainsAny(ref, `/\`) && !isArchive(ref)
}

func isArchive(name string) bool {
	return slices.Contains(archiveExtensions, strings.ToLower(filepath.Ext(name)))
}

func hasConfig(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, configFile))
	return err == nil
}

// Open loads the package that ref names.
func (lib *Library) Open(ref string) (*Problem, error) {
	p, err := lib.open(ref)
	if err != nil && !errors.Is(err, ErrNotFound) {
		err = fmt.Errorf("%w %s: %w", ErrBroken, ref, err)
	}
	return p, err
}

func (lib *Library) open(ref string) (*Problem, error) {
	if !IsName(ref) {
		if _, err := os.Stat(ref); errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%w %q: there is no such folder or archive", ErrNotFound, ref)
		}
		return lib.openPath(ref)
	}
	for _, dir := range lib.Dirs {
		for _, extension := range slices.Concat([]string{""}, archiveExtensions) {
			path := filepath.Join(dir, ref+extension)
			if info, err := os.Stat(path); err == nil && (hasConfig(path) || extension != "" && !info.IsDir()) {
				return lib.openPath(path)
			}
		}
	}
	if _, err := fs.Stat(lib.Bundled, ref+"/"+configFile); err == nil {
		files, err := fs.Sub(lib.Bundled, ref)
		if err != nil {
			return nil, err
		}
		return Load(ref, files, "")
	}
	if hasConfig(ref) {
		return nil, fmt.Errorf("%w %q; for the folder of that name, write ./%s", ErrNotFound, ref, ref)
	}
	if info, err := os.Stat(ref); err == nil && info.Mode().IsRegular() {
		return nil, fmt.Errorf("%w %q: it is a file, and a problem's name such as anytour must come first", ErrNotFound, ref)
	}
	return nil, fmt.Errorf("%w %q; arbiter list shows those that there are", ErrNotFound, ref)
}

func (lib *Library) openPath(path string) (*Problem, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	name := filepath.Base(path)
	if info, err := os.Stat(path); err != nil {
		return nil, err
	} else if info.IsDir() {
		p, err := loadFolder(name, path)
		if err != nil || !lib.Snapshot {
			return p, err
		}
		return lib.loadCopy(name, func(dir string) (string, error) { return dir, p.CopyAllExcept(dir) })
	}
	if !isArchive(name) {
		return nil, errors.New("it is neither a folder nor a .zip or .kpp archive")
	}
	return lib.loadCopy(strings.TrimSuffix(name, filepath.Ext(name)), func(dir string) (string, error) { return unpack(path, dir) })
}

// loadCopy loads what fill puts into a new scratch folder.
func (lib *Library) loadCopy(name string, fill func(dir string) (root string, err error)) (*Problem, error) {
	dir, err := lib.Scratch.MkdirTemp("problem")
	if err != nil {
		return nil, err
	}
	var p *Problem
	root, err := fill(dir)
	if err == nil {
		p, err = loadFolder(name, root)
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	p.copied = dir
	return p, nil
}

func loadFolder(name, dir string) (*Problem, error) {
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return nil, err
	}
	return Load(name, os.DirFS(dir), dir)
}

// Discard frees the scratch copy of a problem that nothing uses.
func (p *Problem) Discard() {
	if p.copied != "" {
		_ = os.RemoveAll(p.copied)
	}
}

// Names lists the problems that Open finds by name.
func (lib *Library) Names() []string {
	names := map[string]bool{}
	bundled, _ := fs.Glob(lib.Bundled, "*/"+configFile)
	for _, config := range bundled {
		names[strings.TrimSuffix(config, "/"+configFile)] = true
	}
	for _, dir := range lib.Dirs {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			switch name := entry.Name(); {
			case isIgnored(name):
			case slices.Contains(archiveExtensions, filepath.Ext(name)):
				names[strings.TrimSuffix(name, filepath.Ext(name))] = true
			case hasConfig(filepath.Join(dir, name)):
				names[name] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(names))
}
