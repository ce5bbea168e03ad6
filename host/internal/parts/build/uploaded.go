package build

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/arbiter/arbiter/host/internal/model/problem"
	"github.com/arbiter/arbiter/host/internal/parts/lang"
	"github.com/arbiter/arbiter/host/internal/parts/sandbox"
)

const uploadedDir = "uploaded"

// Uploaded is Trusted for a package that nobody vouches for. It builds in the
// sandbox, as for a submission, and keeps only the regular files that the build leaves.
func (b *Builder) Uploaded(ctx context.Context, s Source, limits problem.Limits, languages lang.Table) (JuryProgram, error) {
	if script := s.startScript(languages); script != "" {
		return b.uploadedScript(ctx, s.Files, script, allTools(languages))
	}
	s, tools, err := s.withToolchain(languages)
	if err != nil {
		return JuryProgram{}, err
	}
	entry, err := b.Cache.Hold(ctx, uploadedDir, []any{s, tools.Stamp}, func(dir string) error {
		if len(s.Language.Compile) == 0 {
			return writeFiles(dir, s.Files, 0o644)
		}
		return b.compileSubmission(ctx, compilation{source: s, tools: tools, time: trustedBuildTime, memory: ownCompileMemory, keep: dir})
	})
	if err != nil {
		return JuryProgram{}, err
	}
	spec := s.validatorSpec(tools, limits)
	spec.Files = []string{entry.Dir}
	return JuryProgram{Command: inDir(spec.Command, entry.Dir), Entry: entry, Spec: spec}, nil
}

func (b *Builder) uploadedScript(ctx context.Context, files map[string][]byte, start string, tools sandbox.Spec) (JuryProgram, error) {
	program, err := b.scripted(ctx, uploadedDir, files, start, func(ctx context.Context, dir string, command []string) error {
		c := compilation{time: trustedBuildTime, memory: ownCompileMemory}
		spec := tools
		spec.Command, spec.Limits = command, c.limits()
		spec.Files, spec.Writable, spec.Keep = []string{dir}, true, dir
		usage, err := b.Runner.Run(ctx, spec)
		if err != nil || usage.Succeeded() {
			return err
		}
		return errors.New("its build script failed:\n" + c.describeFailure(usage))
	})
	if err == nil {
		program.Spec.Env, program.Spec.Tools, program.Spec.Files = tools.Env, tools.Tools, []string{program.Dir}
	}
	return program, err
}

// allTools opens the tools of every language to a script, which may call any.
func allTools(languages lang.Table) (spec sandbox.Spec) {
	path := []string{"/usr/local/bin", "/usr/bin", "/bin"}
	for _, l := range languages {
		if tools, err := l.Toolchain(); err == nil {
			spec.Tools = append(spec.Tools, tools.Reads...)
			path = append(path, strings.Split(tools.Path, string(os.PathListSeparator))...)
		}
	}
	spec.Tools = slices.Compact(slices.Sorted(slices.Values(spec.Tools)))
	spec.Env = []string{"PATH=" + strings.Join(path, string(os.PathListSeparator))}
	return spec
}
