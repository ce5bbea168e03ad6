package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/arbiter/arbiter/host/internal/model/problem"
	"github.com/arbiter/arbiter/host/internal/parts/build"
	"github.com/arbiter/arbiter/host/internal/parts/lang"
	"github.com/arbiter/arbiter/host/internal/parts/sandbox"
	"github.com/arbiter/arbiter/shared/checker"
)

const (
	programDisk      = 64 << 20
	programProcesses = 64
)

var errUnconfined = errors.New("programs are refused, because they cannot be confined here")

// A Submission is a program to be judged.
type Submission struct {
	ID       string // for the log; optional
	Problem  string // a name or a path, as for [Judge.Problem]
	Source   []byte
	Filename string // its extension gives the language, unless Language is set
	Language string // a code that [Judge.Languages] lists, such as cpp

	AllCases bool             // runs even the cases that can no longer change the result
	Explain  bool             // asks for a figure of the case that decides, or else of the first
	Progress func(TestResult) // if set, is called after each case
}

// Run compiles a program and runs it on the problem's cases. However many calls
// are under way, no more programs run at once than there are cores.
func (j *Judge) Run(ctx context.Context, s Submission) (Result, error) {
	began := time.Now()
	p, err := j.load(s.Problem)
	if err != nil {
		return Result{}, err
	}
	if p.SubmitAnswer {
		return Result{}, fmt.Errorf("%w: %s takes an answer to check, not a program to run", ErrBadRequest, p.Name)
	}
	source, err := j.source(s.Language, map[string][]byte{baseName(s.Filename): s.Source})
	if err != nil {
		return Result{}, err
	}
	ctx, done := j.within(ctx)
	defer done()
	r := &run{judge: j, problem: p, source: source, allCases: s.AllCases, explain: s.Explain, progress: s.Progress}
	result, err := r.execute(ctx)
	if err == nil {
		j.logVerdict(ctx, &result, p.Checker.Plugin, s.ID, began)
	}
	return result, err
}

// LanguageOf returns the code of the language that [Judge.Run] would take s to be in.
func (j *Judge) LanguageOf(s Submission) (string, error) {
	source, err := j.source(s.Language, map[string][]byte{baseName(s.Filename): s.Source})
	if err != nil {
		return "", err
	}
	return source.Language.Code, nil
}

func baseName(filename string) string { return path.Base(strings.ReplaceAll(filename, `\`, "/")) }

func (j *Judge) source(language string, files map[string][]byte) (build.Source, error) {
	s := build.Source{Files: files}
	languages, err := j.languages()
	if err == nil && language != "" {
		s.Language, err = languages.Named(language)
	} else if err == nil {
		s.Language, err = languages.Of(files)
	}
	return s, err
}

// A run is one program on its way through a problem.
type run struct {
	judge             *Judge
	problem           *loaded
	source            build.Source
	timeLimit         time.Duration // 0 for the problem's own
	allCases, explain bool
	progress          func(TestResult)

	program     sandbox.Spec
	dir         string
	tests       []TestResult
	firstFigure *checker.Figure
	groups      []GroupResult
	failed      map[string]bool // groups in which not every case was accepted
}

// execute fails only if ctx ends or the judge is closed.
func (r *run) execute(ctx context.Context) (Result, error) {
	result := newResult(r.problem.Name, "", r.problem.Root.MaxScore)
	result.Language, r.tests, r.failed = r.source.Language.Code, []TestResult{}, map[string]bool{}
	err := r.prepare(ctx)
	defer os.RemoveAll(r.dir)
	if err == nil {
		var total tally
		if total, err = r.judgeGroup(ctx, r.problem.Root); err == nil {
			result = r.conclude(result, total)
		}
	}
	compileErr, isCompileErr := errors.AsType[*build.CompileError](err)
	switch interrupted := r.judge.interruption(ctx); {
	case err == nil:
	case interrupted != nil:
		return Result{}, interrupted
	case isCompileErr:
		result = result.decide(CE, 0, "compile_error", checker.Printable(compileErr.Message, maxText))
	case errors.Is(err, lang.ErrNotInstalled):
		result = result.judgeError("missing_compiler", err)
	case errors.Is(err, errUnconfined):
		result = result.judgeError("unconfined", err)
	default:
		result = result.judgeError("run_failed", err)
	}
	result.TimeLimitMS, result.Tests = r.timeLimit.Milliseconds(), r.tests
	return result, nil
}

func (r *run) prepare(ctx context.Context) (err error) {
	if runtime.GOOS == "windows" { // said first, or the user would install a compiler in vain
		return fmt.Errorf("%w: %w", errUnconfined, r.judge.sandbox.Unconfined())
	}
	p, language := r.problem, r.source.Language
	var size int64
	for _, content := range r.source.Files {
		size += int64(len(content))
	}
	if size > p.Limits.Code {
		return &build.CompileError{Message: fmt.Sprintf("the source is larger than the limit of %d KiB", p.Limits.Code>>10)}
	}
	if len(p.Languages) > 0 && !slices.Contains(p.Languages, language.Code) {
		return &build.CompileError{Message: fmt.Sprintf("this problem takes only %s, not %s", strings.Join(p.Languages, ", "), language.Code)}
	}
	source, err := r.source.ForProblem(p.Problem)
	if err != nil {
		return err
	}
	if r.program, err = r.judge.builder().Submission(ctx, p.Problem, source); err != nil {
		return err
	}
	if r.timeLimit == 0 {
		if r.timeLimit, err = p.timeLimit.get(ctx); err != nil {
			return fmt.Errorf("the time limit cannot be derived: %w", err)
		}
	}
	r.dir, err = r.judge.scratch.MkdirTemp("run")
	return err
}

func (r *run) judgeCase(ctx context.Context, c *problem.Case) (TestResult, error) {
	limits := r.problem.Limits
	spec := r.program
	spec.Command, spec.Writable = slices.Concat(spec.Command, c.ProgramArgs), r.problem.MayWrite
	spec.Stdin, spec.Stdout = filepath.Join(r.dir, "input"), filepath.Join(r.dir, "output")
	spec.Limits = sandbox.Limits{
		CPU: r.timeLimit, Wall: 2*r.timeLimit + time.Second, Memory: limits.Memory, File: limits.Output, Disk: programDisk, Processes: programProcesses,
	}
	if !r.problem.Legacy {
		spec.Limits.Stderr = limits.Output
	}
	if err := copyInput(c, spec); err != nil {
		return TestResult{}, err
	}
	usage, err := r.judge.runConfined(ctx, spec)
	if err != nil {
		return TestResult{}, err
	}
	output, err := checker.File(spec.Stdout)
	if err != nil {
		return TestResult{}, err
	}
	if usage.Exceeded == "" && !r.problem.Legacy && output.Size()+usage.StderrSize > limits.Output {
		usage.Exceeded = sandbox.OutputLimit
	}
	k := &check{judge: r.judge, problem: r.problem, test: c}
	t := TestResult{TimeMS: usage.CPU.Milliseconds(), MemoryKiB: usage.Memory >> 10}
	if !usage.Succeeded() {
		t.Result = r.failure(k, usage)
	} else if t.Result, err = k.judgeNow(ctx, output, r.explain); err != nil {
		return t, err
	} else if (t.Verdict == WA || t.Verdict == PE) && r.saysOutOfMemory(usage) { // in a thread, whose death does not end Java
		t.Result = r.failure(k, usage)
	}
	listed := t
	listed.Figure = nil
	if len(r.tests) == 0 {
		r.firstFigure = t.Figure
	}
	r.tests = append(r.tests, listed)
	if r.progress != nil {
		r.progress(listed)
	}
	return t, nil
}

// copyInput gives the program new files each time. It could reopen the jury's
// own file for writing, and may have changed the mode of the last ones.
func copyInput(c *problem.Case, spec sandbox.Spec) error {
	data, err := c.Data()
	if err != nil {
		return err
	}
	_, _ = os.Remove(spec.Stdin), os.Remove(spec.Stdout)
	file, err := os.Create(spec.Stdin)
	if err != nil {
		return err
	}
	_, err = io.CopyBuffer(struct{ io.Writer }{file}, data.Input.Reader(), make([]byte, min(data.Input.Size()+1, 1<<20)))
	return errors.Join(err, file.Close())
}

// runConfined runs a compiler or a program when a core is free.
func (j *Judge) runConfined(ctx context.Context, spec sandbox.Spec) (sandbox.Usage, error) {
	if why := j.sandbox.Unconfined(); why != nil {
		if j.options.RequireConfinement {
			return sandbox.Usage{}, fmt.Errorf("%w: %w", errUnconfined, why)
		}
		j.warnOnce.Do(func() {
			j.log.Warn("programs run with plain limits and are not confined; see arbiter doctor", "reason", why)
		})
	}
	select {
	case j.cores <- struct{}{}:
		defer func() { <-j.cores }()
	case <-ctx.Done():
		return sandbox.Usage{}, context.Cause(ctx)
	}
	spec.Hide = slices.Concat(spec.Hide, j.options.ProblemDirs, j.options.PrivateDirs, []string{j.builder().Cache.Dir})
	return j.sandbox.Run(ctx, spec)
}
