package build

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/arbiter/arbiter/host/internal/model/problem"
	"github.com/arbiter/arbiter/host/internal/parts/lang"
	"github.com/arbiter/arbiter/host/internal/parts/runner"
	"github.com/arbiter/arbiter/host/internal/parts/sandbox"
	"github.com/arbiter/arbiter/shared/checker"
)

const (
	validatorsDir    = "validators"
	trustedBuildTime = 5 * time.Minute
)

// A JuryProgram is a program of the jury's, ready to run. It stays in the cache until it is released.
type JuryProgram struct {
	Command []string
	// The entry's folder holds its files. Its name changes whenever they, or the compiler, do.
	*Entry
	// Spec starts it in the sandbox, and lacks only its limits. It is set if the program was built there.
	Spec sandbox.Spec
}

// JurySource reads the package's own program at name.
func JurySource(tree problem.Tree, name string) (Source, error) {
	files, err := tree.ReadValidator(name)
	if tree.IsDir(name) {
		return Source{Files: files}, err
	}
	return Source{Files: files, Main: path.Base(name)}, err
}

// Trusted builds a program of the jury's. It is a source file, an executable, or
// a folder of sources or with the scripts build and run.
func (b *Builder) Trusted(ctx context.Context, s Source, limits problem.Limits, languages lang.Table) (JuryProgram, error) {
	if script := s.startScript(languages); script != "" {
		return b.scripted(ctx, validatorsDir, s.Files, script, b.runIn)
	}
	s, tools, err := s.withToolchain(languages)
	if err != nil {
		return JuryProgram{}, err
	}
	entry, err := b.Cache.Hold(ctx, validatorsDir, []any{s, tools.Stamp}, func(dir string) error {
		if err := writeFiles(dir, s.Files, 0o644); err != nil || len(s.Language.Compile) == 0 {
			return err
		}
		return b.runIn(ctx, dir, s.expand(s.Language.Compile, tools, limits.CompileMemory))
	})
	if err != nil {
		return JuryProgram{}, err
	}
	return JuryProgram{Command: inDir(s.validatorSpec(tools, limits).Command, entry.Dir), Entry: entry}, nil
}

// startFiles are those that tell a jury's program's language: its main file, if that is known.
func (s Source) startFiles() map[string][]byte {
	if s.Main == "" {
		return s.Files
	}
	return map[string][]byte{s.Main: s.Files[s.Main]}
}

// startScript returns the script or executable by which a jury's program starts itself, or "" if it needs a language's tools.
func (s Source) startScript(languages lang.Table) string {
	_, hasBuild := s.Files["build"]
	_, hasRun := s.Files["run"]
	if hasBuild || hasRun {
		return "run"
	}
	names := slices.Collect(maps.Keys(s.startFiles()))
	l, err := languages.Of(s.startFiles())
	if mayStartItself := len(names) == 1 && (err != nil || l.Script); mayStartItself && isExecutable(names[0], s.Files[names[0]]) {
		return names[0]
	}
	return ""
}

func (s Source) withToolchain(languages lang.Table) (_ Source, tools *lang.Toolchain, err error) {
	if s.Language, err = languages.Of(s.startFiles()); err == nil {
		tools, err = s.Language.Toolchain()
	}
	return s, tools, err
}

func (s Source) validatorSpec(tools *lang.Toolchain, limits problem.Limits) sandbox.Spec {
	return s.spec(reserveLess(s.Language.Run, limits.ValidationMemory), tools, limits.ValidationMemory)
}

// reserveLess fills in the sizes that a runtime reserves at its start. A checker's limit counts
// those whether or not they are used, and Java reserves a stack for each of eight threads.
func reserveLess(words []string, limit int64) []string {
	memory := limit >> 20
	sizes := strings.NewReplacer("{stack}", fmt.Sprint(min(max(memory/32, 1), 64)), "{soft_heap}", fmt.Sprint(max(memory*3/4, 4)))
	words = slices.Clone(words)
	for i := range words {
		words[i] = sizes.Replace(words[i])
	}
	return words
}

func isExecutable(name string, content []byte) bool {
	if path.Ext(name) == ".sh" {
		return true
	}
	return slices.ContainsFunc([]string{"#!", "\x7fELF", "MZ", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"}, func(magic string) bool {
		return bytes.HasPrefix(content, []byte(magic))
	})
}

// A scriptRunner runs a build script's command, and leaves what that makes in dir.
type scriptRunner func(ctx context.Context, dir string, command []string) error

// scripted makes every file executable, since archives and embedded packages lose that bit.
func (b *Builder) scripted(ctx context.Context, kind string, files map[string][]byte, start string, run scriptRunner) (JuryProgram, error) {
	for _, name := range []string{"build", start} {
		if script := files[name]; isScript(script) { // as Windows saves it, a script cannot start
			files[name] = bytes.ReplaceAll(bytes.TrimPrefix(script, []byte("\ufeff")), []byte("\r\n"), []byte("\n"))
		}
	}
	entry, err := b.Cache.Hold(ctx, kind, files, func(dir string) error {
		if err := writeFiles(dir, files, 0o755); err != nil {
			return err
		}
		if _, hasBuild := files["build"]; hasBuild {
			if err := run(ctx, dir, commandFor(dir, "build")); err != nil {
				return err
			}
		}
		if err := os.Chmod(filepath.Join(dir, start), 0o755); err != nil {
			return errors.New("its build script left no file named run")
		}
		return nil
	})
	if err != nil {
		return JuryProgram{}, err
	}
	command := commandFor(entry.Dir, start)
	return JuryProgram{Command: inDir(command, entry.Dir), Entry: entry, Spec: sandbox.Spec{Command: command}}, nil
}

func isScript(content []byte) bool { return len(content) > 0 && bytes.IndexByte(content, 0) < 0 }

// commandFor gives a script without a #! line to the shell, as a shell would.
func commandFor(dir, name string) []string {
	file := filepath.Join(sandbox.DirPlaceholder, name)
	if content, err := os.ReadFile(filepath.Join(dir, name)); err == nil && isScript(content) && !bytes.HasPrefix(content, []byte("#!")) {
		return []string{"/bin/sh", file}
	}
	return []string{file}
}

func inDir(words []string, dir string) []string {
	words = slices.Clone(words)
	for i := range words {
		words[i] = strings.ReplaceAll(words[i], sandbox.DirPlaceholder, dir)
	}
	return words
}

func (b *Builder) runIn(ctx context.Context, dir string, command []string) error {
	exit, err := b.Runner.RunTrusted(ctx, runner.Trusted{Command: inDir(command, dir), Dir: dir, Timeout: trustedBuildTime})
	if err != nil || exit.State.Success() {
		return err
	}
	if exit.Killed != nil {
		return fmt.Errorf("%s failed: %w", filepath.Base(command[0]), exit.Killed)
	}
	return fmt.Errorf("%s failed (%s):\n%s", filepath.Base(command[0]), exit.State, checker.Printable(exit.Output, 4096))
}
