// Package problem loads packages in the ICPC/Kattis problem package format,
// legacy and 2025-09, from folders, archives or an embedded file system.
//
// Real packages bend the rules, so what cannot change a verdict is a warning.
// What would change one and is not supported is refused by name.
package problem

import (
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"time"

	"github.com/arbiter/arbiter/shared/checker"
)

// A Problem is a loaded package. Paths in it are slash-separated and relative to Files.
type Problem struct {
	Name  string // of its folder
	Title string
	Files fs.FS
	Dir   string // where Files is on disk; empty if embedded

	Legacy       bool
	Scoring      bool
	SubmitAnswer bool
	Limits       Limits
	Checker      Checker
	Languages    []string // empty if all are allowed
	MayWrite     bool     // programs may write in their working directory

	Root  *Group
	Cases []*Case // of data/sample and data/secret, in the order they run

	// The package's tests of its own validators.
	ValidOutputs, InvalidOutputs, InvalidInputs []*Case

	Warnings []string

	// Digest identifies everything in the package that can change a result.
	Digest func() (string, error)

	copied string // the scratch folder that holds Dir, if any
}

// Limits are a problem's limits. Sizes are in bytes.
type Limits struct {
	Time           time.Duration // 0 if it must be derived
	TimeMultiplier float64
	TimeResolution time.Duration

	Memory, Output, Code int64

	CompileTime   time.Duration
	CompileMemory int64

	ValidationTime                     time.Duration
	ValidationMemory, ValidationOutput int64
}

// A Checker says what judges the outputs: a plugin, or a program of the package behind the bridge.
type Checker struct {
	Plugin      string
	Args        []string
	Program     string
	Protocol    string
	PointsOutOf float64
}

// A Case is one test.
type Case struct {
	ID            string // its path under data/, without the extension
	Input, Answer string
	Output        string // an example of an output, if the package has one
	Description   string

	ProgramArgs        []string
	ValidatorArgs      []string
	InputValidatorArgs map[string][]string // by validator; under "" for all
	Open               bool                // contestants may see it

	// MaxScore is +Inf if unbounded. A case that has no score of its own counts 1.
	MaxScore                 float64
	AcceptScore, RejectScore float64
	OwnScore                 ScoreRule

	// Data returns the input and the answer. It remembers small ones.
	Data func() (TestData, error)
}

// TestData is the jury's half of a case.
type TestData struct{ Input, Answer checker.Data }

// A ScoreRule says what to make of a score that a Kattis validator writes.
type ScoreRule string

// The score rules, as the bridge names them.
const (
	ReadScore   ScoreRule = "read"
	IgnoreScore ScoreRule = "ignore"
	RefuseScore ScoreRule = "refuse"
)

// A Group is a folder of cases and groups, with the way their results add up.
type Group struct {
	ID       string // empty for data/ itself
	Items    []Item
	MaxScore float64 // +Inf if unbounded

	Aggregate    Aggregate
	StopOnReject bool
	Verdict      VerdictRule
	AcceptIfAny  bool
	Ignored      bool     // it runs, but counts for nothing in its parent
	Requires     []string // groups that must pass before it runs
}

// An Item is either a case or a group.
type Item struct {
	Case  *Case
	Group *Group
}

// An Aggregate is a way to make one score of many.
type Aggregate string

// The aggregates of both versions of the format.
const (
	Sum      Aggregate = "sum"
	Average  Aggregate = "avg"
	Min      Aggregate = "min"
	Max      Aggregate = "max"
	PassFail Aggregate = "pass-fail"
)

// A VerdictRule is a way to make one verdict of many.
type VerdictRule string

// The verdict modes of the legacy default grader.
const (
	FirstError   VerdictRule = "first_error"
	WorstError   VerdictRule = "worst_error"
	AlwaysAccept VerdictRule = "always_accept"
)

// Load reads the package in files. dir is where that is on disk, if anywhere.
func Load(name string, files fs.FS, dir string) (*Problem, error) {
	p := &Problem{Name: name, Files: files, Dir: dir}
	p.Digest = sync.OnceValues(p.digest)
	l := &loader{Problem: p}
	for _, step := range []func() error{l.checkLinks, l.readConfig, l.readChecker, l.readTests} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return p, nil
}

type loader struct {
	*Problem
	config config
}

func (l *loader) warn(format string, args ...any) {
	l.Warnings = append(l.Warnings, fmt.Sprintf(format, args...))
}

func unsupported(file, feature string) error {
	return fmt.Errorf("%s: %s is not supported, so arbiter will not judge this problem", file, feature)
}

func (p *Problem) exists(name string) bool {
	_, err := fs.Stat(p.Files, name)
	return !errors.Is(err, fs.ErrNotExist)
}

func (p *Problem) isDir(name string) bool {
	info, err := fs.Stat(p.Files, name)
	return err == nil && info.IsDir()
}
