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

// Trusted builds the package's own program at name, and returns its command.
// The program is a source file, an executable, or a folder of sources or with
// the scripts build and run.
func (b *Builder) Trusted(ctx context.Context, p *problem.Problem, name string, languages lang.Table) ([]string, error) {
	files, err := p.ReadValidator(name)
	if err != nil {
		return nil, err
	}
	_, hasBuild := files["build"]
	_, hasRun := files["run"]
	if hasBuild || hasRun {
		return b.scripted(ctx, files, "run")
	}
	l, err := languages.Of(files)
	mayStartItself := len(files) == 1 && (err != nil || l.Script)
	if only := slices.Collect(maps.Keys(files)); mayStartItself && isExecutable(only[0], files[only[0]]) {
		return b.scripted(ctx, files, only[0])
	}
	if err != nil {
		return nil, err
	}
	tools, err := l.Toolchain()
	if err != nil {
		return nil, err
	}
	s := Source{Language: l, Files: files}
	dir, err := b.Cache.Get(ctx, validatorsDir, []any{s, tools.Stamp}, func(dir string) error {
		if err := writeFiles(dir, s.Files, 0o644); err != nil || len(l.Compile) == 0 {
			return err
		}
		return b.runIn(ctx, dir, s.expand(l.Compile, tools, p.Limits.CompileMemory))
	})
	memory := p.Limits.ValidationMemory
	return inDir(s.expand(reserveLess(l.Run, memory), tools, memory), dir), err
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
func (b *Builder) scripted(ctx context.Context, files map[string][]byte, entry string) ([]string, error) {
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
	if err != nil {
		return nil, err
	}
	return commandFor(filepath.Join(dir, entry)), nil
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
