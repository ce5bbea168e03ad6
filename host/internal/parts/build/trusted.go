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

// A TrustedProgram is a program of the jury's, ready to run.
type TrustedProgram struct {
	Command []string
	// Dir holds its files. Its name changes whenever they, or the compiler, do.
	Dir string
}

// TrustedSource reads the package's own program at name.
func TrustedSource(tree problem.Tree, name string) (Source, error) {
	files, err := tree.ReadValidator(name)
	if tree.IsDir(name) {
		return Source{Files: files}, err
	}
	return Source{Files: files, Main: path.Base(name)}, err
}

// Trusted builds a program of the jury's. It is a source file, an executable, or
// a folder of sources or with the scripts build and run.
func (b *Builder) Trusted(ctx context.Context, s Source, limits problem.Limits, languages lang.Table) (TrustedProgram, error) {
	_, hasBuild := s.Files["build"]
	_, hasRun := s.Files["run"]
	if hasBuild || hasRun {
		return b.scripted(ctx, s.Files, "run")
	}
	start, startFiles := s.Main, map[string][]byte{s.Main: s.Files[s.Main]}
	if s.Main == "" {
		startFiles = s.Files
	}
	if names := slices.Collect(maps.Keys(startFiles)); len(names) == 1 {
		start = names[0]
	}
	l, err := languages.Of(startFiles)
	if mayStartItself := start != "" && (err != nil || l.Script); mayStartItself && isExecutable(start, s.Files[start]) {
		return b.scripted(ctx, s.Files, start)
	}
	if err != nil {
		return TrustedProgram{}, err
	}
	s.Language = l
	tools, err := l.Toolchain()
	if err != nil {
		return TrustedProgram{}, err
	}
	dir, err := b.Cache.Get(ctx, validatorsDir, []any{s, tools.Stamp}, func(dir string) error {
		if err := writeFiles(dir, s.Files, 0o644); err != nil || len(l.Compile) == 0 {
			return err
		}
		return b.runIn(ctx, dir, s.expand(l.Compile, tools, limits.CompileMemory))
	})
	memory := limits.ValidationMemory
	return TrustedProgram{Command: inDir(s.expand(reserveLess(l.Run, memory), tools, memory), dir), Dir: dir}, err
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

// scripted makes every file executable, since archives and embedded packages lose that bit.
func (b *Builder) scripted(ctx context.Context, files map[string][]byte, entry string) (TrustedProgram, error) {
	for _, name := range []string{"build", entry} {
		if script := files[name]; isScript(script) { // as Windows saves it, a script cannot start
			files[name] = bytes.ReplaceAll(bytes.TrimPrefix(script, []byte("\ufeff")), []byte("\r\n"), []byte("\n"))
		}
	}
	dir, err := b.Cache.Get(ctx, validatorsDir, files, func(dir string) error {
		if err := writeFiles(dir, files, 0o755); err != nil {
			return err
		}
		if _, hasBuild := files["build"]; hasBuild {
			if err := b.runIn(ctx, dir, commandFor(filepath.Join(dir, "build"))); err != nil {
				return err
			}
		}
		if err := os.Chmod(filepath.Join(dir, entry), 0o755); err != nil {
			return errors.New("its build script left no file named run")
		}
		return nil
	})
	return TrustedProgram{Command: commandFor(filepath.Join(dir, entry)), Dir: dir}, err
}

func isScript(content []byte) bool { return len(content) > 0 && bytes.IndexByte(content, 0) < 0 }

// commandFor gives a script without a #! line to the shell, as a shell would.
func commandFor(file string) []string {
	if content, err := os.ReadFile(file); err == nil && isScript(content) && !bytes.HasPrefix(content, []byte("#!")) {
		return []string{"/bin/sh", file}
	}
	return []string{file}
}

func inDir(words []string, dir string) []string {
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
	return fmt.Errorf("%s failed (%s):\n%s", filepath.Base(command[0]), exit.State, checker.Printable(exit.Output, 4096))
}
