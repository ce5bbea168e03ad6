package problem

import (
	"crypto/sha256"
	"encoding/hex"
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
	maxDepth      = 20       // links inside a package may form a circle
	maxRemembered = 64 << 10 // larger test data stays on disk
)

// isIgnored is true of the files that the format says to treat as absent.
func isIgnored(name string) bool {
	return name[0] == '.' || name[0] == '-' || name == "__pycache__" || name == "__MACOSX"
}

// isInPackage is false of ignored folders too, since the links in those are not checked.
func isInPackage(name string) bool {
	return name == "." || fs.ValidPath(name) && !slices.ContainsFunc(strings.Split(name, "/"), isIgnored)
}

// Programs returns the paths of the files and folders in dir, by name.
func (p *Problem) Programs(dir string) []string {
	entries, _ := fs.ReadDir(p.Files, dir)
	var paths []string
	for _, entry := range entries {
		if !isIgnored(entry.Name()) {
			paths = append(paths, path.Join(dir, entry.Name()))
		}
	}
	return paths
}

// Walk calls visit for each file at or below name, in order, following links.
func (p *Problem) Walk(name string, visit func(name string, info fs.FileInfo) error) error {
	info, err := fs.Stat(p.Files, name)
	switch {
	case err != nil:
		return err
	case strings.Count(name, "/") > maxDepth:
		return fmt.Errorf("%s: folders are nested too deep, or links form a circle", name)
	case info.Mode().IsRegular():
		return visit(name, info)
	case !info.IsDir():
		return fmt.Errorf("%s is neither a file nor a folder", name)
	}
	for _, child := range p.Programs(name) {
		if err := p.Walk(child, visit); err != nil {
			return err
		}
	}
	return nil
}

// ReadProgram returns the files of the program at name, which is a file or a
// folder, by their paths within it.
func (p *Problem) ReadProgram(name string) (map[string][]byte, error) {
	files := map[string][]byte{}
	err := p.Walk(name, func(file string, _ fs.FileInfo) (err error) {
		key, inFolder := strings.CutPrefix(file, name+"/")
		if !inFolder {
			key = path.Base(file)
		}
		files[key], err = fs.ReadFile(p.Files, file)
		return err
	})
	return files, err
}

// CopyTo writes the file or folder at name to target, with links resolved.
func (p *Problem) CopyTo(name, target string) error {
	return p.Walk(name, func(file string, info fs.FileInfo) error {
		within, err := filepath.Rel(filepath.FromSlash(name), filepath.FromSlash(file))
		if err != nil {
			return err
		}
		from, err := p.Files.Open(file)
		if err != nil {
			return err
		}
		defer from.Close()
		return writeFile(filepath.Join(target, within), from, info.Mode())
	})
}

// CopyAllExcept copies the package, but for some names at its top.
func (p *Problem) CopyAllExcept(target string, left ...string) error {
	for _, name := range append(p.Programs("."), timeLimitFile) {
		if !slices.Contains(left, name) && p.exists(name) {
			if err := p.CopyTo(name, filepath.Join(target, name)); err != nil {
				return err
			}
		}
	}
	return nil
}

// ReadValidator is ReadProgram for a validator. A lone source gets the headers
// that lie beside it or at the package's top, such as testlib.h.
func (p *Problem) ReadValidator(name string) (map[string][]byte, error) {
	files, err := p.ReadProgram(name)
	if err != nil || p.isDir(name) || !strings.HasPrefix(strings.ToLower(path.Ext(name)), ".c") {
		return files, err
	}
	for _, header := range slices.Concat(p.Programs("."), p.Programs(path.Dir(name))) {
		if extension := path.Ext(header); extension == ".h" || extension == ".hpp" {
			if files[path.Base(header)], err = fs.ReadFile(p.Files, header); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

func writeFile(name string, content io.Reader, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644|mode&0o111)
	if err != nil {
		return err
	}
	if _, err := io.Copy(file, content); err != nil {
		_ = file.Close()
		return err
	}
	return file.Close()
}

// Data returns a file of the jury as plain UTF-8, whatever its editor made of
// it: a byte-order mark in an answer would otherwise fail everyone.
func (p *Problem) Data(name string) (checker.Data, error) {
	file, err := p.Files.Open(name)
	if err != nil {
		return checker.Data{}, err
	}
	defer file.Close()
	if p.Dir != "" {
		data, err := checker.File(filepath.Join(p.Dir, filepath.FromSlash(name)))
		if err != nil {
			return data, err
		}
		start := make([]byte, 4)
		_, _ = data.ReadAt(start, 0)
		if data.Size() > maxRemembered && scan.Encoding(start) == "" {
			return data, nil
		}
	}
	content, err := io.ReadAll(scan.Decode(file))
	return checker.Bytes(content), err
}

// checkLinks refuses a package from which a link leads out.
func (l *loader) checkLinks() error {
	if l.Dir == "" {
		return nil
	}
	return fs.WalkDir(l.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name != "." && entry.IsDir() && isIgnored(entry.Name()):
			return fs.SkipDir
		case entry.Type()&fs.ModeSymlink == 0:
			return nil
		}
		target, err := filepath.EvalSymlinks(filepath.Join(l.Dir, name))
		if err != nil && isIgnored(entry.Name()) {
			return nil // an editor's lock
		} else if err != nil {
			return fmt.Errorf("%s is a link that leads nowhere", name)
		}
		if within, err := filepath.Rel(l.Dir, target); err != nil || !isInPackage(filepath.ToSlash(within)) {
			return fmt.Errorf("%s is a link that leaves the package", name)
		}
		return nil
	})
}

// forReaders are the folders that no result depends on.
var forReaders = []string{"statement", "problem_statement", "attachments", "solution", "generators"}

func (p *Problem) digest() (string, error) {
	hash := sha256.New()
	fmt.Fprintln(hash, p.Limits.Time) // it may come from a hidden file
	for _, name := range p.Programs(".") {
		if slices.Contains(forReaders, name) && !strings.HasPrefix(p.Checker.Program, name+"/") {
			continue
		}
		err := p.Walk(name, func(name string, info fs.FileInfo) error {
			file, err := p.Files.Open(name)
			if err != nil {
				return err
			}
			defer file.Close()
			fmt.Fprintf(hash, "%q %d\n", name, info.Size())
			_, err = io.Copy(hash, file)
			return err
		})
		if err != nil {
			return "", err
		}
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}

// Statement returns the path of the problem's statement, or "" if it has none.
// It prefers English to other languages, and Markdown to TeX to PDF.
func (p *Problem) Statement() string {
	for _, name := range []string{"problem.en", "problem", "problem.*"} {
		for _, format := range []string{".md", ".tex", ".pdf"} {
			if found, _ := fs.Glob(p.Files, "*statement/"+name+format); len(found) > 0 {
				return found[0]
			}
		}
	}
	return ""
}
