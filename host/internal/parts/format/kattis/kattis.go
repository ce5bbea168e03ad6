// Package kattis loads the ICPC/Kattis problem package format, legacy and 2025-09.
//
// [Load] reads problem.yaml, finds the checker, reads the folders under data/,
// and arranges them into the groups that are scored. Real packages bend the
// rules, so what cannot change a verdict is a warning. What would change one and
// is not supported is refused by name.
package kattis

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/arbiter/arbiter/host/internal/base/memo"
	"github.com/arbiter/arbiter/host/internal/model/problem"
)

// The versions of the format, as Problem.Format has them.
const (
	Legacy  = "legacy"
	Current = "2025-09"
)

var policies = map[string]problem.Policy{
	Legacy:  {WritableFolder: true, NegativeScores: true, AcceptNeedsMaxScore: true},
	Current: {AllWritesAreOutput: true, PromisesCoverAllCases: true},
}

// forReaders are the folders that no result depends on.
var forReaders = []string{"statement", "problem_statement", "attachments", "solution", "generators"}

type loader struct {
	*problem.Problem
	config config
}

// IsPackage reports whether files has the format's problem.yaml at its top.
func IsPackage(files fs.FS) bool {
	_, err := fs.Stat(files, configFile)
	return err == nil
}

// Load reads the package in files. dir is where that is on disk, if anywhere.
func Load(name string, files fs.FS, dir string) (*problem.Problem, error) {
	tree := problem.Tree{Files: files, Dir: dir, Hidden: []string{timeLimitFile}}
	l := &loader{Problem: &problem.Problem{Name: name, Tree: tree}}
	for _, step := range []func() error{l.CheckLinks, l.readConfig, l.readChecker, l.matchKindToChecker, l.readTests, l.readSamples} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	l.Statement = l.findStatement()
	l.InputValidators = slices.Concat(l.List("input_validators"), l.List("input_format_validators"))
	l.Solutions = l.readSolutions
	l.Drivers = l.readDrivers
	l.Includes = l.readIncludes
	l.Digest = memo.Func(l.digest)
	return l.Problem, nil
}

func (l *loader) isLegacy() bool { return l.Format == Legacy }

func (l *loader) warn(format string, args ...any) {
	l.Warnings = append(l.Warnings, fmt.Sprintf(format, args...))
}

func unsupported(file, feature string) error {
	return fmt.Errorf("%s: %s is not supported, so arbiter will not judge this problem", file, feature)
}

// findStatement prefers English to other languages, and Markdown to TeX to PDF.
func (l *loader) findStatement() string {
	for _, name := range []string{"problem.en", "problem", "problem.*"} {
		for _, format := range []string{".md", ".tex", ".pdf"} {
			if found, _ := fs.Glob(l.Files, "*statement/"+name+format); len(found) > 0 {
				return found[0]
			}
		}
	}
	return ""
}

func (l *loader) digest() (string, error) {
	return l.DigestOf(slices.DeleteFunc(l.List("."), func(name string) bool {
		holdsChecker := strings.HasPrefix(l.Checker.Program, name+"/")
		holdsInteractor := strings.HasPrefix(l.Checker.Interactor+"/", name+"/")
		return slices.Contains(forReaders, name) && !holdsChecker && !holdsInteractor
	}))
}
