package live

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/arbiter/arbiter/host/internal/base/logging"
	"github.com/arbiter/arbiter/host/internal/model/result"
	"github.com/arbiter/arbiter/host/internal/uses/store"
)

const (
	teamPrefix = "team:"
	// clockInterval is how late an open page may learn of the start, the freeze or the end.
	clockInterval = 100 * time.Millisecond
	// recheckInterval is how long a change goes unseen whose signal was lost.
	recheckInterval = 5 * time.Second
)

// User is the name under which a viewer's submissions are stored. The jury's are no entries.
func (v Viewer) User() string {
	if v.IsJury {
		return "jury:" + v.Username
	}
	return teamPrefix + v.Team
}

// TeamOf returns the id of the team that a stored user is, or "".
func TeamOf(user string) string {
	if id, isTeam := strings.CutPrefix(user, teamPrefix); isTeam {
		return id
	}
	return ""
}

// An Entry is a submission that takes part: a team's, on all cases. It never changes, but is replaced.
type Entry struct {
	ID       string
	Team     string // its id
	Problem  string // its Name
	Language string // empty for an answer
	Filename string
	Time     time.Time // when it was received
	// Judgement is that of the last round that has finished, so it stands during a rejudge. It may be nil.
	Judgement *Judgement

	Added, Changed Tick
	IsDeleted      bool
	// MostRuns is the most that any of its judgements has had.
	MostRuns int

	seq    int64
	isOpen bool // a round is under way
}

// A Judgement is the outline of a result.
type Judgement struct {
	Verdict    result.Verdict
	Score      float64
	Start, End time.Time
	Runs       []result.Verdict // of each case that ran
	round      int
}

func (e *Entry) isUnfinished() bool {
	return e != nil && !e.IsDeleted && (e.isOpen || e.Judgement == nil || e.Judgement.Verdict == result.JE)
}

func (j *Judgement) roundOrZero() int {
	if j == nil {
		return 0
	}
	return j.round
}

// entryOf returns nil for a submission that takes no part.
func entryOf(r store.Record) *Entry {
	if TeamOf(r.User) == "" || r.SamplesOnly || r.HasInput {
		return nil
	}
	e := &Entry{ID: r.ID, Team: TeamOf(r.User), Problem: r.Problem, Language: r.Language, Filename: r.Filename, Time: r.CreatedAt, seq: r.Seq}
	for _, round := range r.Rounds {
		if e.isOpen = round.Status != store.Done; e.isOpen {
			continue
		}
		e.Judgement = &Judgement{Verdict: round.Result.Verdict, Start: round.QueuedAt, End: round.FinishedAt, round: round.Round}
		if score := round.Result.Score; score != nil {
			e.Judgement.Score = *score
		}
		for _, test := range round.Result.Tests {
			e.Judgement.Runs = append(e.Judgement.Runs, test.Verdict)
		}
		e.MostRuns = max(e.MostRuns, len(e.Judgement.Runs))
	}
	return e
}

// staleEntries are the submissions that have changed in the database since they were read.
type staleEntries struct {
	mu   sync.Mutex
	ids  map[string]bool
	wake chan struct{}
}

func (s *staleEntries) add(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ids == nil {
		s.ids = map[string]bool{}
	}
	s.ids[id] = true
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *staleEntries) take() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer clear(s.ids)
	return slices.Collect(maps.Keys(s.ids))
}

func (c *Contest) loadEntries(ctx context.Context) error {
	c.store.WatchAll(c.stale.add)
	return c.store.EachRecord(ctx, func(r store.Record) {
		if e := entryOf(r); e != nil {
			c.put(e)
		}
	})
}

// Run follows the database and the clock until ctx ends.
func (c *Contest) Run(ctx context.Context) {
	var clock sync.WaitGroup
	defer clock.Wait()
	clock.Go(func() {
		for ticks := time.Tick(clockInterval); ctx.Err() == nil; <-ticks {
			c.mu.Lock()
			c.keepTime(time.Now())
			c.mu.Unlock()
		}
	})
	var unread []string
	for rechecks := time.Tick(recheckInterval); ; {
		var ids []string
		select {
		case <-ctx.Done():
			return
		case <-c.stale.wake:
			ids = c.stale.take()
		case <-rechecks:
			ids, unread = append(unread, c.missedChanges(ctx)...), nil
		}
		for _, id := range ids {
			if err := c.refresh(ctx, id); err != nil {
				c.intake.Log.Debug("entry not refreshed", logging.Submission, id, logging.Error, err) // the queue warns of a database that is away
				unread = append(unread, id)
			}
		}
	}
}

// missedChanges returns the entries that are under way here and not in the database, or the reverse.
func (c *Contest) missedChanges(ctx context.Context) (ids []string) {
	unfinished, err := c.store.Unfinished(ctx)
	if err != nil {
		return nil
	}
	isOpen := make(map[string]bool, len(unfinished))
	for _, id := range unfinished {
		isOpen[id] = true
	}
	for _, e := range c.View(Viewer{}).entries {
		if !e.IsDeleted && e.isOpen != isOpen[e.ID] {
			ids = append(ids, e.ID)
		}
	}
	return ids
}

// refresh reads one submission again.
func (c *Contest) refresh(ctx context.Context, id string) error {
	c.reading.Lock()
	defer c.reading.Unlock()
	record, err := c.store.Record(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		c.put(&Entry{ID: id, IsDeleted: true})
		return nil
	} else if err != nil {
		return err
	}
	if e := entryOf(record); e != nil {
		c.put(e)
	} else {
		c.touch(TeamOf(record.User))
	}
	return nil
}

// touch tells a team and the jury of a change that is theirs alone.
func (c *Contest) touch(team string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.teamTick[team] = c.nextTick()
}

func (c *Contest) put(e *Entry) {
	c.mu.Lock()
	defer c.mu.Unlock()
	var old *Entry
	i, isKnown := c.position[e.ID]
	if isKnown {
		old = c.now.entries[i]
	}
	if e.IsDeleted && (!isKnown || old.IsDeleted) {
		return
	}
	isNews := !isKnown || e.IsDeleted || e.Judgement.roundOrZero() != old.Judgement.roundOrZero()
	if !isNews && e.isOpen == old.isOpen {
		return
	}

	tick := c.nextTick()
	if e.IsDeleted {
		e.Team, e.Problem, e.MostRuns = old.Team, old.Problem, old.MostRuns
	}
	e.Added, e.Changed = tick, tick
	if isKnown {
		if e.Added = old.Added; !isNews {
			e.Changed = old.Changed
		}
		if c.isShared {
			c.now.entries, c.isShared = slices.Clone(c.now.entries), false
		}
		c.now.entries[i] = e
	} else {
		c.position[e.ID], c.now.entries = len(c.now.entries), append(c.now.entries, e)
	}
	c.count(old, e)
	c.teamTick[e.Team] = tick
	if isNews {
		c.now.juryBoard = &ranking{tick: tick}
	}
	if isNews && (!isKnown || e.IsDeleted || !c.now.state.hides(e)) {
		c.now.publicBoard = &ranking{tick: tick}
	}
}

// count keeps what tells whether the contest is final.
func (c *Contest) count(old, current *Entry) {
	start := c.now.schedule.Start
	if old.isUnfinished() && !old.Time.Before(start) {
		c.now.unfinished--
	}
	if current.isUnfinished() && !current.Time.Before(start) {
		c.now.unfinished++
	}
	if current.Judgement != nil {
		c.now.lastJudged = later(c.now.lastJudged, current.Judgement.End)
	}
}
