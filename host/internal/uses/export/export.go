// Package export writes a problem's checker, or the whole problem, for another judge.
package export

import (
	"debug/buildinfo"
	"debug/elf"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"

	"github.com/arbiter/arbiter/host/internal/base/scratch"
	"github.com/arbiter/arbiter/host/internal/engine/judge"
	"github.com/arbiter/arbiter/host/internal/model/problem"
	"github.com/arbiter/arbiter/shared/checkerrpc"
)

const module = "github.com/arbiter/arbiter"

// Options say what to export to, and where to find things.
type Options struct {
	To       string // kattis, testlib or cms
	Legacy   bool   // for kattis: write the legacy format, not 2025-09
	Checkers []judge.Checker
	Warn     func(string)
}

type exporter struct {
	Options
	problem *problem.Problem
	dir     string
}

// Write exports a problem into dir, and returns the path of what it wrote.
func Write(p *problem.Problem, dir string, options Options) (string, error) {
	if !slices.Contains([]string{"kattis", "testlib", "cms"}, options.To) {
		return "", fmt.Errorf("--to must be kattis, testlib or cms, not %q", options.To)
	}
	temporary, err := scratch.New(os.TempDir())
	if err != nil {
		return "", err
	}
	defer temporary.Remove() //nolint:errcheck // the next start sweeps it
	e := &exporter{Options: options, problem: p, dir: dir}
	if options.To == "kattis" {
		staging, err := temporary.Path()
		if err != nil {
			return "", err
		}
		return dir, e.writePackage(staging)
	}
	// These protocols pass no arguments, so the package's own are built in too.
	for _, c := range p.Cases {
		if !slices.Equal(c.ValidatorArgs, p.Cases[0].ValidatorArgs) {
			return "", fmt.Errorf("%s and %s have different validator arguments, which one %s checker cannot hold", p.Cases[0].ID, c.ID, e.To)
		}
	}
	path := filepath.Join(dir, "checker")
	return path, e.writeChecker(path, nil, slices.Concat(p.Checker.Args, p.Cases[0].ValidatorArgs))
}

// writeChecker copies the checker's executable, with its protocol, flags and arguments built in.
func (e *exporter) writeChecker(path string, flags, args []string) error {
	c := e.problem.Checker
	if c.Program != "" {
		return fmt.Errorf("the checker of %s is its own %s program, %s; only checkers built on arbiter's SDK can be exported to another protocol", e.problem.Name, c.Protocol, c.Program)
	}
	i := slices.IndexFunc(e.Checkers, func(found judge.Checker) bool { return found.Name == c.Plugin })
	if i < 0 {
		return fmt.Errorf("there is no checker %s; name its folder with --plugins", c.Plugin)
	}
	found := e.Checkers[i]
	var builtIn []string
	if found.Builtin {
		builtIn = []string{checkerrpc.BuiltinCommand, found.Name}
	} else if !usesSDK(found.Path) {
		return fmt.Errorf("%s is not built on arbiter's Go SDK, so it cannot answer as a %s checker", found.Path, e.To)
	}
	builtIn = slices.Concat(builtIn, []string{"--as", e.To}, flags)
	for _, arg := range args {
		builtIn = append(builtIn, "--arg", arg)
	}
	if !isStatic(found.Path) {
		e.Warn("the checker is not a static Linux executable, so it may not start on the other judge; build it on Linux with CGO_ENABLED=0")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return checkerrpc.Export(path, found.Path, append(builtIn, "--"))
}

func usesSDK(path string) bool {
	info, err := buildinfo.ReadFile(path)
	return err == nil && (info.Main.Path == module || slices.ContainsFunc(info.Deps, func(m *debug.Module) bool { return m.Path == module }))
}

func isStatic(path string) bool {
	file, err := elf.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return !slices.ContainsFunc(file.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP })
}
