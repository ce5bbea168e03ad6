package problem

import (
	"bytes"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
)

// ReadText returns a source or a statement, with the constants filled in.
func (t Tree) ReadText(name string) ([]byte, error) {
	text, err := fs.ReadFile(t.Files, name)
	return t.Constants.Fill(text), err
}

// ReadProgram returns the files of the program at name, which is a file or a
// folder, by their paths within it.
func (t Tree) ReadProgram(name string) (map[string][]byte, error) {
	if t.IsDir(name) {
		return t.ReadFrom(name, name)
	}
	return t.ReadFrom(path.Dir(name), name)
}

// ReadFrom returns the files at and below names, by their paths from the folder dir.
func (t Tree) ReadFrom(dir string, names ...string) (map[string][]byte, error) {
	files := map[string][]byte{}
	for _, name := range names {
		err := t.Walk(name, func(file string, _ fs.FileInfo) (err error) {
			files[strings.TrimPrefix(file, dir+"/")], err = t.ReadText(file)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// ReadValidator is ReadProgram for a program of the jury's, with what a lone source needs from beside it.
func (t Tree) ReadValidator(name string) (map[string][]byte, error) {
	files, err := t.ReadProgram(name)
	switch extension := strings.ToLower(path.Ext(name)); {
	case err != nil || t.IsDir(name):
	case strings.HasPrefix(extension, ".c"):
		err = t.addHeaders(files, path.Dir(name))
	case extension == ".py":
		err = t.addImports(files, path.Dir(name), files[path.Base(name)])
	}
	return files, err
}

// addHeaders adds those that lie in dir, in HeaderDir or at the package's top, such as testlib.h.
func (t Tree) addHeaders(files map[string][]byte, dir string) (err error) {
	for _, header := range slices.Concat(t.List("."), t.List(t.HeaderDir), t.List(dir)) {
		if extension := path.Ext(header); extension == ".h" || extension == ".hpp" {
			if files[path.Base(header)], err = t.ReadText(header); err != nil {
				return err
			}
		}
	}
	return nil
}

var (
	importLine = regexp.MustCompile(`(?m)(?:^|;)\s*(?:from\s+[\w.]+|import\s+[^;#\n]+)`)
	identifier = regexp.MustCompile(`\w+`)
)

// Imports returns the words of a Python source's import lines, among which are the modules that it needs.
func Imports(source []byte) []string {
	lines := bytes.Join(importLine.FindAll(source, -1), []byte("\n"))
	return identifier.FindAllString(string(lines), -1)
}

// addImports adds the modules in dir that a Python source names, and those that they name.
func (t Tree) addImports(files map[string][]byte, dir string, source []byte) error {
	for _, module := range Imports(source) {
		name := path.Join(dir, module)
		if !t.Exists(path.Join(name, "__init__.py")) {
			name += ".py"
		}
		if !t.Exists(name) {
			continue
		}
		imported, err := t.ReadFrom(dir, name)
		for file, text := range imported {
			if _, isAdded := files[file]; !isAdded && err == nil {
				files[file] = text
				err = t.addImports(files, dir, text)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}
