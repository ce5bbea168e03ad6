// Package host is arbiter for Go programs. A [Judge] loads problems, keeps
// their checkers alive as plugin processes, and judges outputs and programs.
//
// A program that embeds it begins with one call, which lets the judge start
// that same executable as a built-in checker or as the sandbox's launcher:
//
//	func main() {
//		host.Init(builtin.Checkers())
//		...
//	}
//
// A contestant's fault is a verdict. A fault of a checker, a compiler or the
// test data is a [Result] with the verdict [JE]. An error means that the request
// itself was wrong, or that its context ended.
package host

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/hashicorp/go-hclog"

	"github.com/arbiter/arbiter/host/internal/base/scratch"
	"github.com/arbiter/arbiter/host/internal/model/problem"
	"github.com/arbiter/arbiter/host/internal/parts/build"
	"github.com/arbiter/arbiter/host/internal/parts/lang"
	"github.com/arbiter/arbiter/host/internal/parts/sandbox"
	"github.com/arbiter/arbiter/host/internal/parts/supervisor"
	"github.com/arbiter/arbiter/problems"
	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/checkerrpc"
)

// Errors for requests that cannot be judged. Test for them with [errors.Is].
var (
	ErrBadRequest      = errors.New("bad request")
	ErrUnknownProblem  = problem.ErrNotFound
	ErrBrokenProblem   = problem.ErrBroken
	ErrUnknownCase     = errors.New("unknown case")
	ErrUnknownLanguage = lang.ErrUnknown
	ErrClosed          = supervisor.ErrClosed
)

// self is what Init learnt. Without it this executable is never started again,
// since it would run its own main.
var self supervisor.Finder

// Init must come first in main, or in TestMain. If a judge started this process
// as one of the checkers, or as the sandbox's launcher, Init does that work and
// exits. Otherwise it makes the checkers the built-in ones, and returns.
func Init(checkers map[string]checker.Validator) {
	sandbox.Launch()
	checkerrpc.ServeBuiltin(checkers)
	if path, err := os.Executable(); err == nil {
		self = supervisor.Finder{Self: path, Builtins: slices.Sorted(maps.Keys(checkers))}
	}
}

// Options configure a [Judge]. The zero value serves the bundled problems.
type Options struct {
	// ProblemDirs hold packages, and are searched by name before the bundled ones.
	ProblemDirs []string
	// PluginDirs hold arbiter-checker-NAME executables, and are searched before
	// the built-in checkers and PATH.
	PluginDirs []string
	// CheckerTimeout, if set, replaces every problem's validation_time.
	CheckerTimeout time.Duration
	// Logger gets one record at level info for each verdict. Nil logs nothing.
	Logger hclog.Logger

	// LanguagesFile adds or replaces languages. By default it is
	// arbiter/languages.yaml in the user's configuration folder, if that exists.
	LanguagesFile string
	// CacheDir keeps compiled programs and derived time limits. By default it
	// is arbiter in the user's cache folder.
	CacheDir string
	// PrivateDirs are hidden from programs even where they lie inside a
	// toolchain's folder, as problems and the cache are.
	PrivateDirs []string
	// RequireConfinement makes a program JE where bubblewrap does not work,
	// in place of running it with plain limits.
	RequireConfinement bool
	// SnapshotProblems copies each package as it is loaded, so that edits
	// take effect only at [Judge.Reload].
	SnapshotProblems bool
}

// A Judge is safe for concurrent use, and fastest that way: concurrent checks
// share calls to the checker.
type Judge struct {
	options    Options
	log        hclog.Logger
	ctx        context.Context // ends at Close
	cancel     context.CancelFunc
	scratch    *scratch.Dir
	library    *problem.Library
	finder     supervisor.Finder
	supervisor *supervisor.Supervisor
	languages  func() (lang.Table, error)
	sandbox    *sandbox.Sandbox
	builder    func() *build.Builder
	cores      chan struct{} // holds a token for each program that is running
	warnOnce   sync.Once

	mu       sync.RWMutex
	problems map[string]*loaded
}

// Open returns a Judge, which must be closed. It starts no process until one is needed.
func Open(options Options) (*Judge, error) {
	if options.CheckerTimeout < 0 {
		return nil, fmt.Errorf("the checker timeout %v is negative", options.CheckerTimeout)
	}
	for _, dir := range slices.Concat(options.ProblemDirs, options.PluginDirs) {
		if _, err := os.ReadDir(dir); err != nil {
			return nil, fmt.Errorf("a folder of problems or plugins cannot be read: %w", err)
		}
	}
	j := &Judge{options: options, log: options.Logger, finder: self, cores: make(chan struct{}, runtime.GOMAXPROCS(0)), problems: map[string]*loaded{}}
	if j.log == nil {
		j.log = hclog.New(&hclog.LoggerOptions{Level: hclog.Off})
	}
	j.finder.Dirs = options.PluginDirs
	var err error
	if j.scratch, err = scratch.New(os.TempDir()); err != nil {
		return nil, err
	}
	if j.supervisor, err = supervisor.New(j.finder, j.scratch, j.log); err != nil {
		return nil, errors.Join(err, j.scratch.Remove())
	}
	j.ctx, j.cancel = context.WithCancel(context.Background())
	j.library = &problem.Library{Dirs: options.ProblemDirs, Bundled: problems.FS, Scratch: j.scratch, Snapshot: options.SnapshotProblems}
	j.languages = sync.OnceValues(func() (lang.Table, error) { return lang.Load(options.LanguagesFile) })
	j.sandbox = sandbox.New(self.Self, j.scratch)
	j.builder = sync.OnceValue(func() *build.Builder {
		return &build.Builder{Cache: &build.Cache{Dir: j.cacheDir()}, Scratch: j.scratch, Run: j.runConfined}
	})
	return j, nil
}

// cacheDir falls back to a folder that lasts as long as the judge, for users without a home.
func (j *Judge) cacheDir() string {
	dir := j.options.CacheDir
	var err error
	if dir == "" {
		dir, err = os.UserCacheDir()
		dir = filepath.Join(dir, "arbiter")
	}
	if err == nil {
		dir, err = filepath.Abs(dir)
	}
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err != nil {
		j.log.Warn("there is no cache, so programs are compiled anew each time", "error", err)
		dir, _ = j.scratch.MkdirTemp("cache")
	}
	return dir
}

// Close ends every process that the judge started and removes its temporary
// files. Calls that are under way return [ErrClosed].
func (j *Judge) Close() error {
	j.cancel()
	return errors.Join(j.supervisor.Close(), j.scratch.Remove())
}

// within returns a context that also ends when the judge is closed.
func (j *Judge) within(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	detach := context.AfterFunc(j.ctx, func() { cancel(ErrClosed) })
	return ctx, func() {
		detach()
		cancel(nil)
	}
}
