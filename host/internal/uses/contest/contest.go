// Package contest judges a folder of teams' work, keeps the results, and ranks the teams.
package contest

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/arbiter/arbiter/host"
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
	early   bool          // its file is older than the contest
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
			if err != nil || c.isGone(path) && (!t.Final || c.isWithdrawn(t, task)) {
				continue
			}
			e := entry{try: t, task: task, elapsed: time.Duration(max(minute, 0)) * time.Minute}
			if start := c.config.Start; minute < 0 && !start.IsZero() {
				e.elapsed, e.early = max(0, t.Seen.Sub(start.Time)), t.Seen.Before(start.Time)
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

// isGone is false before the first scan.
func (c *contest) isGone(path string) bool {
	s := c.files[path]
	return c.files != nil && (s == nil || s.unfit != nil)
}

// isWithdrawn tells a renaming from a removal, which must not undo a try that
// --watch has seen. Its team's folder is gone, or another file holds the same try.
func (c *contest) isWithdrawn(gone *try, on *task) bool {
	if !slices.Contains(c.teams, gone.Team) {
		return true
	}
	for path, s := range c.files {
		if s.team != gone.Team || c.isGone(path) {
			continue
		}
		task, _, _ := c.config.parseName(s.name)
		if task == on && slices.ContainsFunc(c.store.tries[path], func(t *try) bool { return t.Content == gone.Content && t.Seen.Equal(gone.Seen) }) {
			return true
		}
	}
	return false
}
