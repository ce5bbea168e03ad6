// Package contest judges a folder of teams' work, keeps the results, and ranks the teams.
package contest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/arbiter/arbiter/host"
)

const (
	scanInterval = 300 * time.Millisecond
	// retryInterval is how long --watch leaves a judge error before it tries again.
	retryInterval = time.Minute
)

// Options say how a contest is run.
type Options struct {
	Watch    bool // go on until the context ends
	Rejudge  bool
	Progress func(left int)
	Publish  func(*Board) error // is given the board at the end or, under Watch, whenever it has changed
}

// A task is a problem under its label.
type task struct {
	label, ref  string
	problem     *host.Problem
	fingerprint string // changes with the package and with the checker
}

type contest struct {
	dir     string
	judge   *host.Judge
	options Options
	config  *config
	store   *store
	teams   []string
	files   map[string]*sighting
}

// Run judges the contest in dir.
func Run(ctx context.Context, judge *host.Judge, dir string, options Options) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	c := &contest{dir: dir, judge: judge, options: options}
	if c.config, err = readConfig(dir); err != nil {
		return err
	}
	if err := c.loadProblems(); err != nil {
		return err
	}
	if c.store, err = openStore(dir); err != nil {
		return err
	}
	defer c.store.close() //nolint:errcheck // the lock goes with the process
	if options.Rejudge {
		if err := c.forgetResults(); err != nil {
			return err
		}
	}
	return c.loop(ctx)
}

func (c *contest) loadProblems() error {
	checkers := map[string]string{}
	for _, t := range c.config.Problems {
		var err error
		if t.problem, err = c.judge.Problem(t.ref); err != nil {
			return fmt.Errorf("%s: problem %s: %w", configFile, t.label, err)
		}
		if t.problem.SubmitAnswer && len(t.problem.Cases) > 1 {
			return fmt.Errorf("%s: problem %s: a submit-answer problem with several cases is not supported in a contest", configFile, t.label)
		}
		if t.fingerprint, err = t.problem.Digest(); err != nil {
			return err
		}
		for _, checker := range c.judge.Checkers() {
			if checker.Name != t.problem.Checker {
				continue
			}
			if checkers[checker.Path] == "" {
				executable, _ := os.ReadFile(checker.Path) // if it cannot be read, judging says so
				checkers[checker.Path] = digest(executable)
			}
			t.fingerprint = digest([]byte(t.fingerprint + checkers[checker.Path]))
		}
	}
	return nil
}

// forgetResults is saved first, so that an interrupted rejudging resumes too.
func (c *contest) forgetResults() error {
	for _, e := range c.entries() {
		e.JudgedBy = ""
		if err := c.store.save(e.try); err != nil {
			return err
		}
	}
	return nil
}

// An entry is a try that takes part, with its place in the contest.
type entry struct {
	*try
	task    *task
	elapsed time.Duration // since the start
	late    bool          // it came after the end, and does not count
}

// isJudged is false of a result that is out of date, and of a judge error.
func (e entry) isJudged() bool {
	return e.Result != nil && e.JudgedBy == e.task.fingerprint && e.Result.Verdict != host.JE
}

// entries returns the tries that take part, in the order they were handed in.
func (c *contest) entries() []entry {
	var all []entry
	for path, tries := range c.store.tries {
		for _, t := range tries {
			task, minute, err := c.config.parseName(t.File)
			s := c.files[path]
			if isGone := c.files != nil && (s == nil || s.unfit != nil); err != nil || isGone && !t.Final {
				continue
			}
			e := entry{try: t, task: task, elapsed: time.Duration(max(minute, 0)) * time.Minute}
			if start := c.config.Start; minute < 0 && !start.IsZero() {
				e.elapsed = max(0, t.Seen.Sub(start.Time))
			}
			e.late = c.config.Duration > 0 && e.elapsed >= time.Duration(c.config.Duration)
			all = append(all, e)
		}
	}
	slices.SortFunc(all, func(a, b entry) int {
		if a.path() == b.path() {
			return cmp.Compare(a.Number, b.Number)
		}
		return cmp.Or(cmp.Compare(a.elapsed, b.elapsed), a.Seen.Compare(b.Seen), cmp.Compare(a.path(), b.path()))
	})
	return all
}

type outcome struct {
	entry
	result host.Result
	err    error
}

// loop owns all state. Only the judging itself happens elsewhere.
func (c *contest) loop(ctx context.Context) error {
	var judging sync.WaitGroup
	defer judging.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	outcomes := make(chan outcome, runtime.GOMAXPROCS(0))
	var ticks <-chan time.Time
	if c.options.Watch {
		ticks = time.Tick(scanInterval)
	}
	if _, err := c.scan(); err != nil {
		return err
	}
	for running, changed, queue := 0, true, c.unjudged(); ; {
		for ; running < cap(outcomes) && len(queue) > 0; running, queue = running+1, queue[1:] {
			e := queue[0]
			e.busy = true
			judging.Go(func() { outcomes <- c.judgeEntry(ctx, e) })
		}
		if running > 0 {
			c.options.Progress(running + len(queue))
		} else if !c.options.Watch {
			return c.options.Publish(c.board())
		}
		select {
		case o := <-outcomes:
			running, changed = running-1, true
			if err := c.record(o); err != nil && ctx.Err() == nil {
				return err
			}
		case <-ticks:
			found, err := c.scan()
			if queue = c.unjudged(); err == nil && (changed || found) {
				err, changed = c.options.Publish(c.board()), false
			}
			if err != nil {
				return err
			}
		case <-ctx.Done():
		}
		if ctx.Err() != nil && c.options.Watch {
			return nil // that is how watching ends
		} else if ctx.Err() != nil {
			return ctx.Err()
		}
	}
}

func (c *contest) unjudged() []entry {
	return slices.DeleteFunc(c.entries(), func(e entry) bool {
		s := c.files[e.path()]
		mayBeReplaced := !e.Final && (s == nil || !s.read)
		return e.busy || e.isJudged() || mayBeReplaced || time.Since(e.lastJudged) < retryInterval
	})
}

func (c *contest) judgeEntry(ctx context.Context, e entry) outcome {
	o := outcome{entry: e}
	source, err := os.Open(c.store.sourcePath(e.try))
	if o.err = err; err != nil {
		return o
	}
	defer source.Close()
	if e.task.problem.SubmitAnswer {
		o.result, o.err = c.judge.Check(ctx, host.Request{ID: e.path(), Problem: e.task.ref, Output: source, Explain: true})
		return o
	}
	s := host.Submission{ID: e.path(), Problem: e.task.ref, Filename: e.File, Explain: true}
	if s.Source, o.err = os.ReadFile(source.Name()); o.err == nil {
		o.result, o.err = c.judge.Run(ctx, s)
	}
	return o
}

func (c *contest) record(o outcome) error {
	if errors.Is(o.err, context.Canceled) {
		return o.err
	}
	if o.err != nil { // its language was removed, say; the other tries go on
		o.result = host.Result{Problem: o.task.problem.Name, Verdict: host.JE, Code: "bad_request", Message: o.err.Error()}
	}
	o.busy, o.lastJudged, o.Result, o.JudgedBy = false, time.Now(), &o.result, o.task.fingerprint
	return c.store.save(o.try)
}
