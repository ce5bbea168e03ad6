package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/arbiter/arbiter/host/internal/base/scratch"
	"github.com/arbiter/arbiter/host/internal/model/problem"
	"github.com/arbiter/arbiter/host/internal/parts/lang"
	"github.com/arbiter/arbiter/host/internal/parts/runner"
	"github.com/arbiter/arbiter/host/internal/parts/sandbox"
)

const (
	compilerDisk      = 512 << 20
	compilerFile      = 256 << 20
	compilerProcesses = 256
	warmUpTime        = 5 * time.Minute
)

// A Builder builds programs.
type Builder struct {
	Cache   *Cache
	Scratch *scratch.Dir
	Runner  *runner.Runner
}

// A CompileError is the fault of the source.
type CompileError struct{ Message string }

func (e *CompileError) Error() string { return e.Message }

// Submission compiles s for p, and returns how to run it. The Spec lacks only
// its streams and limits.
func (b *Builder) Submission(ctx context.Context, p *problem.Problem, s Source) (sandbox.Spec, error) {
	tools, err := s.Language.Toolchain()
	if err != nil {
		return sandbox.Spec{}, err
	}
	key := []any{s, tools.Stamp, p.Limits.CompileTime, p.Limits.CompileMemory}
	dir, err := b.Cache.Get(ctx, programsDir, key, func(dir string) error {
		if len(s.Language.Compile) == 0 {
			return writeFiles(dir, s.Files, 0o644)
		}
		spec := s.spec(s.Language.Compile, tools, p.Limits.CompileMemory)
		spec.Keep, spec.Hide = dir, []string{p.Dir}
		if s.Language.WarmUp {
			warm, err := b.compileSample(ctx, s.Language, tools)
			if err != nil {
				return err
			}
			spec.Files = []string{warm}
		}
		err := b.compile(ctx, s, spec, p.Limits.CompileTime, p.Limits.CompileMemory)
		if _, blamed := errors.AsType[*CompileError](err); blamed && s.Language.Sample != "" {
			if _, broken := b.compileSample(ctx, s.Language, tools); broken != nil {
				return broken
			}
		}
		return err
	})
	spec := s.spec(s.Language.Run, tools, p.Limits.Memory)
	spec.Files, spec.Hide = []string{dir}, []string{p.Dir}
	return spec, err
}

func (s Source) spec(command []string, tools *lang.Toolchain, memory int64) sandbox.Spec {
	return sandbox.Spec{
		Command: s.expand(command, tools, memory),
		Env:     append(s.expand(s.Language.Env, tools, memory), "PATH="+tools.Path),
		Tools:   tools.Reads,
	}
}

// compileSample compiles the language's own sample once, which shows that the
// compiler works. It returns a folder with the hidden folders that this left,
// such as a cache. Compilations get private copies, so none can spoil another.
func (b *Builder) compileSample(ctx context.Context, l *lang.Language, tools *lang.Toolchain) (string, error) {
	const memory = 2 << 30
	return b.Cache.Get(ctx, "toolchains", []any{l, tools.Stamp}, func(dir string) error {
		s := Source{Language: l, Files: map[string][]byte{l.File: []byte(l.Sample)}}
		spec := s.spec(l.Compile, tools, memory)
		spec.Keep, spec.KeepAll = dir, true
		if err := b.compile(ctx, s, spec, warmUpTime, memory); err != nil {
			return fmt.Errorf("the compiler of %s does not work\n%s", l.Name, err.Error())
		}
		entries, err := os.ReadDir(dir)
		for _, entry := range entries {
			if entry.Name()[0] != '.' && err == nil {
				err = os.RemoveAll(dir + "/" + entry.Name())
			}
		}
		return err
	})
}

func (b *Builder) compile(ctx context.Context, s Source, spec sandbox.Spec, limit time.Duration, memory int64) error {
	sources, err := b.Scratch.MkdirTemp("source")
	if err != nil {
		return err
	}
	defer os.RemoveAll(sources)
	if err := writeFiles(sources, s.Files, 0o644); err != nil {
		return err
	}
	spec.Files, spec.Writable = append(spec.Files, sources), true
	spec.Limits = sandbox.Limits{
		CPU: limit, Wall: 2 * limit, Memory: memory, Output: compilerFile, Disk: compilerDisk, Processes: compilerProcesses,
	}
	usage, err := b.Runner.Run(ctx, spec)
	switch {
	case err != nil || usage.Succeeded():
		return err
	case usage.Exceeded == sandbox.MemoryLimit:
		return &CompileError{fmt.Sprintf("the compiler used more than %d MiB", memory>>20)}
	case usage.Exceeded == sandbox.CPULimit || usage.Exceeded == sandbox.WallLimit:
		return &CompileError{fmt.Sprintf("the compiler took more than %v", limit)}
	case usage.Exceeded != "":
		return &CompileError{fmt.Sprintf("the compiler passed its limit on %s\n%s", usage.Exceeded, usage.Stderr)}
	}
	return &CompileError{usage.Stderr}
}
