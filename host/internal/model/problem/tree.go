package problem

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/scan"
)

const (
	// MaxDepth bounds the nesting of folders, since links inside a package may form a circle.
	MaxDepth = 20
	// maxInMemory is the largest test data that does not stay on disk.
	maxInMemory = 64 << 10
)

// A Tree is the files of a package.
type Tree struct {
	Files fs.FS
	Dir   string // where Files is on disk; empty if embedded
	// Hidden are the files at the top that belong to the package although [IsIgnored] is true of them.
	Hidden []string
}

// IsIgnored is true of the names that editors, archivers and version control leave in a package.
func IsIgnored(name string) bool {
	return name[0] == '.' || name[0] == '-' || name == "__pycache__" || name == "__MACOSX"
}

// IsInPackage is false of a path into an ignored folder too, since the links in those are not checked.
func IsInPackage(name string) bool {
	if name == "." {
		return true
	}
	return fs.ValidPath(name) && !slices.ContainsFunc(strings.Split(name, "/"), IsIgnored)
}

// Exists is also true of what cannot be read, so that reading it names the fault.
func (t Tree) Exists(name string) bool {
	_, err := fs.Stat(t.Files, name)
	return !errors.Is(err, fs.ErrNotExist)
}

// IsDir reports whether name is a folder.
func (t Tree) IsDir(name string) bool {
	info, err := fs.Stat(t.Files, name)
	return err == nil && info.IsDir()
}

// List returns the paths of the files and folders in dir, by name, but for those that are ignored.
func (t Tree) List(dir string) []string {
	entries, _ := fs.ReadDir(t.Files, dir)
	var paths []string
	for _, entry := range entries {
		if !IsIgnored(entry.Name()) {
			paths = append(paths, path.Join(dir, entry.Name()))
		}
	}
	return paths
}

// Walk calls visit for each file at or below name, in order, following links.
func (t Tree) Walk(name string, visit func(name string, info fs.FileInfo) error) error {
	info, err := fs.Stat(t.Files, name)
	switch {
	case err != nil:
		return err
	case strings.Count(name, "/") > MaxDepth:
		return fmt.Errorf("%s: folders are nested too deep, or links form a circle", name)
	case info.Mode().IsRegular():
		return visit(name, info)
	case !info.IsDir():
		return fmt.Errorf("%s is neither a file nor a folder", name)
	}
	for _, child := range t.List(name) {
		if err := t.Walk(child, visit); err != nil {
			return err
		}
	}
	return nil
}

// CheckLinks refuses a package from which a link leads out.
func (t Tree) CheckLinks() error {
	if t.Dir == "" {
		return nil
	}
	return fs.WalkDir(t.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name != "." && entry.IsDir() && IsIgnored(entry.Name()):
			return fs.SkipDir
		case entry.Type()&fs.ModeSymlink == 0:
			return nil
		}
		target, err := filepath.EvalSymlinks(filepath.Join(t.Dir, name))
		if err != nil && IsIgnored(entry.Name()) {
			return nil // an editor's lock
		} else if err != nil {
			return fmt.Errorf("%s is a link that leads nowhere", name)
		}
		if within, err := filepath.Rel(t.Dir, target); err != nil || !IsInPackage(filepath.ToSlash(within)) {
			return fmt.Errorf("%s is a link that leaves the package", name)
		}
		return nil
	})
}

// ReadProgram returns the files of the program at name, which is a file or a
// folder, by their paths within it.
func (t Tree) ReadProgram(name string) (map[string][]byte, error) {
	files := map[string][]byte{}
	err := t.Walk(name, func(file string, _ fs.FileInfo) (err error) {
		key, inFolder := strings.CutPrefix(file, name+"/")
		if !inFolder {
			key = path.Base(file)
		}
		files[key], err = fs.ReadFile(t.Files, file)
		return err
	})
	return files, err
}

// ReadValidator is ReadProgram for a validator. A lone C or C++ source gets the
// headers that lie beside it or at the package's top, such as testlib.h.
func (t Tree) ReadValidator(name string) (map[string][]byte, error) {
	files, err := t.ReadProgram(name)
	isLoneCSource := !t.IsDir(name) && strings.HasPrefix(strings.ToLower(path.Ext(name)), ".c")
	if err != nil || !isLoneCSource {
		return files, err
	}
	for _, header := range slices.Concat(t.List("."), t.List(path.Dir(name))) {
		if extension := path.Ext(header); extension == ".h" || extension == ".hpp" {
			if files[path.Base(header)], err = fs.ReadFile(t.Files, header); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

// Data returns a file of the jury. One with a byte-order mark comes as plain
// UTF-8, since the mark in an answer would otherwise fail everyone.
func (t Tree) Data(name string) (checker.Data, error) {
	file, err := t.Files.Open(name)
	if err != nil {
		return checker.Data{}, err
	}
	defer file.Close()
	if t.Dir != "" {
		data, err := checker.File(filepath.Join(t.Dir, filepath.FromSlash(name)))
		if err != nil {
			return data, err
		}
		start := make([]byte, 4)
		_, _ = data.ReadAt(start, 0)
		if data.Size() > maxInMemory && scan.Encoding(start) == "" {
			return data, nil
		}
	}
	content, err := io.ReadAll(scan.Decode(file))
	return checker.Bytes(content), err
}

// CopyTo writes the file or folder at name to target, with links resolved.
func (t Tree) CopyTo(name, target string) error {
	return t.Walk(name, func(file string, info fs.FileInfo) error {
		within, err := filepath.Rel(filepath.FromSlash(name), filepath.FromSlash(file))
		if err != nil {
			return err
		}
		from, err := t.Files.Open(file)
		if err != nil {
			return err
		}
		defer from.Close()
		return CreateFile(filepath.Join(target, within), from, info.Mode())
	})
}

// CopyAllExcept copies the package, but for some names at its top.
func (t Tree) CopyAllExcept(target string, excepted ...string) error {
	for _, name := range slices.Concat(t.List("."), t.Hidden) {
		if slices.Contains(excepted, name) || !t.Exists(name) {
			continue
		}
		if err := t.CopyTo(name, filepath.Join(target, name)); err != nil {
			return err
		}
	}
	return nil
}

// CreateFile writes a new file of a package, and the folders above it. Of mode it keeps only the executable bits.
func CreateFile(name string, content io.Reader, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644|mode&0o111)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}
