package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/arbiter/arbiter/host/internal/parts/lang"
)

const (
	headersDir = "headers"
	// failedHeadersDir notes the headers that could not be made, so that not every submission waits to learn it.
	failedHeadersDir = "failed-headers"
	retryHeaderEvery = time.Hour

	headerSource = "precompiled.h"
	headerOutput = "precompiled.gch"

	// aboveHeader is what may stand above an include that g++ takes precompiled. It
	// looks at the macros itself, and reads the real header if one bears on it.
	aboveHeader = `\s|//.*\n|/\*(?:[^*]|\*+[^*/])*\*+/|#[ \t]*(?:define|undef|line|if|ifdef|ifndef|elif|else|endif)\b.*\n`
)

// blamesHeader matches the failures that a damaged precompiled header, or its size, can cause.
var blamesHeader = regexp.MustCompile(`PCH|precompiled header|internal compiler error|^the compiler (used|was ended)`)

// compileWithHeader compiles with the language's precompiled header, where that can be had and can help.
func (b *Builder) compileWithHeader(ctx context.Context, c compilation) error {
	if !c.source.beginsWithHeader() {
		return b.compile(ctx, c)
	}
	header, err := b.header(ctx, c.source.Language, c.tools)
	if err != nil {
		return b.compile(ctx, c)
	}
	defer header.Release()
	faster := c
	faster.headers = header.Dir
	err = b.compile(ctx, faster)
	failure, failed := errors.AsType[*CompileError](err)
	if !failed {
		return err
	}
	// Without the header the compiler may succeed, and its message names none of the judge's folders.
	involvesHeader := blamesHeader.MatchString(failure.Message) || strings.Contains(failure.Message, header.Dir)
	if involvesHeader || failure.hostLimit != "" {
		return b.compile(ctx, c)
	}
	return err
}

// beginsWithHeader reports whether a file includes the language's header before any code or pragma.
func (s Source) beginsWithHeader() bool {
	header := s.Language.PrecompiledHeader
	if header == "" {
		return false
	}
	include := regexp.MustCompile(`\A(?:` + aboveHeader + `)*#[ \t]*include[ \t]*[<"]` + regexp.QuoteMeta(header) + `[>"]`)
	return slices.ContainsFunc(s.sources(), func(name string) bool { return include.Match(s.Files[name]) })
}

// header returns a folder in which the compiler finds the language's header precompiled.
func (b *Builder) header(ctx context.Context, l *lang.Language, tools *lang.Toolchain) (*Entry, error) {
	key := []any{l.PrecompiledHeader, l.Compile, l.Env, tools.Stamp}
	return b.Cache.Hold(ctx, headersDir, key, func(dir string) error {
		thisHour := func() any { return []any{key, time.Now().Truncate(retryHeaderEvery).Unix()} }
		if b.Cache.has(failedHeadersDir, thisHour()) {
			return errors.New("the header could not be made a short while ago")
		}
		err := b.precompile(ctx, l, tools, dir)
		if err == nil || ctx.Err() != nil {
			return err
		}
		_ = os.RemoveAll(dir) // the note needs room
		if note, err := b.Cache.Hold(ctx, failedHeadersDir, thisHour(), func(string) error { return nil }); err == nil {
			note.Release()
		}
		return err
	})
}

func (b *Builder) precompile(ctx context.Context, l *lang.Language, tools *lang.Toolchain, dir string) error {
	text := fmt.Sprintf("#ifdef __clang__\n#error clang does not look for precompiled headers\n#endif\n#include <%s>\n", l.PrecompiledHeader)
	c := ownCompilation(l, tools, headerSource, text)
	c.command = headerCommand(l.Compile)
	c.keep = dir
	if err := b.compile(ctx, c); err != nil {
		return err
	}
	// g++ opens a second include of the header as a plain file in the folder where it found the first.
	forward := fmt.Sprintf("#pragma GCC system_header\n#include_next <%s>\n", l.PrecompiledHeader)
	if err := writeFiles(dir, map[string][]byte{l.PrecompiledHeader: []byte(forward)}, 0o644); err != nil {
		return err
	}
	return os.Rename(filepath.Join(dir, headerOutput), filepath.Join(dir, filepath.FromSlash(l.PrecompiledHeader)+".gch"))
}

// headerCommand keeps a compile command's flags, but for its files and those that would make it link.
func headerCommand(compile []string) []string {
	var command []string
	for i, word := range compile {
		isOutput := word == "-o" || i > 0 && compile[i-1] == "-o"
		isInput := word == "{sources}" || word == "{main}"
		isForLinker := strings.HasPrefix(word, "-l") || strings.HasPrefix(word, "-Wl,")
		if !isOutput && !isInput && !isForLinker {
			command = append(command, word)
		}
	}
	return append(command, "-o", headerOutput, headerSource)
}
