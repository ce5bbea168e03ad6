// Package scaffold writes the starting point of a new checker or problem.
package scaffold

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"

	"github.com/google/uuid"
)

const module = "github.com/arbiter/arbiter"

// A template's name ends in .tmpl if Go's tools would otherwise take it for part of this module.
//
//go:embed templates
var templates embed.FS

// Problem makes the folder dir with a package in it.
func Problem(dir string) error {
	if name := filepath.Base(dir); !regexp.MustCompile(`^[a-z0-9]+$`).MatchString(name) {
		return fmt.Errorf("the package format allows only lower-case letters and digits in a problem's name, not %q", name)
	}
	return write("problem", dir)
}

// Checker makes the folder dir with a Go module in it, and returns the checker's
// name. sdk is a clone of arbiter; if it is empty, one is looked for.
func Checker(dir, sdk string) (name string, err error) {
	name = filepath.Base(dir)
	if !regexp.MustCompile(`^[A-Za-z0-9][\w-]*$`).MatchString(name) {
		return "", fmt.Errorf("a checker's name has only letters, digits, - and _, not %q", name)
	}
	if sdk, err = findSDK(sdk); err != nil {
		return "", err
	}
	// With arbiter's own requirements and sums, the module builds without go mod tidy.
	requirements, modErr := os.ReadFile(filepath.Join(sdk, "go.mod"))
	sums, sumErr := os.ReadFile(filepath.Join(sdk, "go.sum"))
	if err := errors.Join(modErr, sumErr); err != nil {
		return "", err
	}
	if err := write("checker", dir); err != nil {
		return "", err
	}
	goMod := strings.Replace(string(requirements), module, "arbiter-checker-"+name, 1) +
		fmt.Sprintf("\nrequire %s v0.0.0\n\nreplace %[1]s => %s\n", module, strconv.Quote(filepath.ToSlash(sdk)))
	return name, errors.Join(os.WriteFile(filepath.Join(dir, "go.mod"), []byte(goMod), 0o644), os.WriteFile(filepath.Join(dir, "go.sum"), sums, 0o644))
}

// findSDK looks above this file's source, and above the working directory.
func findSDK(given string) (string, error) {
	isClone := func(dir string) bool {
		goMod, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
		fields := strings.Fields(string(goMod))
		return len(fields) > 1 && fields[1] == module
	}
	if given != "" {
		if !isClone(given) {
			return "", fmt.Errorf("--sdk %s is not a clone of arbiter", given)
		}
		return filepath.Abs(given)
	}
	_, source, _, _ := runtime.Caller(0)
	here, _ := os.Getwd()
	for _, dir := range []string{source, here} {
		for ; filepath.IsAbs(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if isClone(dir) {
				return dir, nil
			}
		}
	}
	return "", errors.New("arbiter's module is not published, so name a clone of it with --sdk PATH")
}

func write(kind, dir string) error {
	if err := os.Mkdir(dir, 0o755); errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already", dir)
	} else if err != nil {
		return err
	}
	fill := strings.NewReplacer("{{name}}", filepath.Base(dir), "{{uuid}}", uuid.NewString())
	root := "templates/" + kind
	return fs.WalkDir(templates, root, func(name string, entry fs.DirEntry, err error) error {
		target := filepath.Join(dir, strings.TrimSuffix(strings.TrimPrefix(name, root), ".tmpl"))
		if err != nil || entry.IsDir() {
			return errors.Join(err, os.MkdirAll(target, 0o755))
		}
		content, err := templates.ReadFile(name)
		if err != nil {
			return err
		}
		return os.WriteFile(target, []byte(fill.Replace(string(content))), 0o644)
	})
}
