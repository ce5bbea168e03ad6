// Package queue takes submissions to their results through River. A submission
// and its job commit together, and recording a result is idempotent, so every
// submission that was acknowledged gets exactly one.
package queue

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"

	"github.com/arbiter/arbiter/host"
	"github.com/arbiter/arbiter/host/internal/uses/metrics"
	"github.com/arbiter/arbiter/host/internal/uses/store"
)

// ErrFull means that too many submissions are waiting.
var ErrFull = errors.New("the queue is full")

const (
	// Outputs take a moment and programs take seconds, so each has its own queue.
	outputQueue, programQueue = "outputs", "programs"
	outputSlots               = 64
	drainTime                 = time.Minute
)

// Config says what this process does with the queue.
type Config struct {
	Store    *store.Store
	Judge    *host.Judge
	Metrics  *metrics.Metrics
	Log      hclog.Logger
	Digests  func() []string // of the problems that are loaded
	MaxDepth int
	Works    bool // it judges submissions
	Programs int  // and up to so many programs at once
}

// A Queue is this process's part in the queue.
type Queue struct {
	Config
	client   *river.Client[*sql.Tx]
	listener *pgxpool.Pool
	gates    gates
	active   sync.Map // the ids of the jobs that are being worked here
	unheld   sync.Map // since when no process has had a digest
	waiters  waiters
	healthy  atomic.Bool

	stopWatch context.CancelFunc
	watching  sync.WaitGroup
}

// Start migrates the database and begins to work.
func Start(ctx context.Context, config Config) (*Queue, error) {
	q := &Queue{Config: config}
	var driver riverdriver.Driver[*sql.Tx] = riversqlite.New(q.Store.DB)
	var err error
	if q.Store.Postgres != nil {
		if q.listener, err = pgxpool.NewWithConfig(context.Background(), q.Store.Postgres); err != nil {
			return nil, err
		}
		driver = riverdatabasesql.NewWithPgxListener(q.Store.DB, q.listener)
	}
	logger := slog.New(&logBridge{log: q.Log.Named("queue")})
	if err := q.Store.Migrate(ctx, func(ctx context.Context) error { return migrate(ctx, driver, logger) }); err != nil {
		return nil, fmt.Errorf("the database cannot be used: %w", err)
	}
	if q.client, err = river.NewClient(driver, q.riverConfig(logger)); err != nil {
		return nil, err
	}
	// The first round also takes back what a killed process left, before new work is fetched.
	w := &watch{Queue: q}
	if err := w.round(ctx); err != nil {
		return nil, err
	}
	if q.Works {
		if err := q.client.Start(context.WithoutCancel(ctx)); err != nil {
			return nil, err
		}
	}
	watchCtx, stop := context.WithCancel(context.WithoutCancel(ctx))
	q.stopWatch = stop
	q.watching.Go(func() { w.keep(watchCtx) })
	return q, nil
}

func migrate(ctx context.Context, driver riverdriver.Driver[*sql.Tx], logger *slog.Logger) error {
	migrator, err := rivermigrate.New(driver, &rivermigrate.Config{Logger: logger})
	if err == nil {
		_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
	}
	return err
}

func (q *Queue) riverConfig(logger *slog.Logger) *river.Config {
	config := &river.Config{
		ID: newID(), Logger: logger, Workers: river.NewWorkers(),
		// Judging has its own limits, and a fault of the database must never use up a job.
		JobTimeout: -1, MaxAttempts: 30_000,
		FetchCooldown: 2 * time.Millisecond, FetchPollInterval: 250 * time.Millisecond,
		SoftStopTimeout: drainTime, CompletedJobRetentionPeriod: time.Minute,
	}
	river.AddWorker(config.Workers, &worker{queue: q})
	if q.Works {
		config.Queues = map[string]river.QueueConfig{outputQueue: {MaxWorkers: outputSlots}}
		if q.Programs > 0 {
			config.Queues[programQueue] = river.QueueConfig{MaxWorkers: q.Programs}
		}
	}
	return config
}

// newID returns 128 random bits, so that knowing an id is the right to read its result.
func newID() string { return strings.ToLower(rand.Text()) }

// Stop finishes the jobs that have begun. After drainTime they are cut short, and go back to the queue.
func (q *Queue) Stop() (err error) {
	if q.Works {
		ctx, cancel := context.WithTimeout(context.Background(), drainTime+10*time.Second)
		defer cancel()
		err = q.client.Stop(ctx)
	}
	q.stopWatch()
	q.watching.Wait()
	if q.listener != nil {
		q.listener.Close()
	}
	return err
}

// Healthy reports whether the database answered when it was last asked.
func (q *Queue) Healthy() bool { return q.healthy.Load() }

// Submit stores a submission with its job, and returns its id. With a key that
// was used before, it returns the first submission's id, and isNew is false.
func (q *Queue) Submit(ctx context.Context, s store.Submission, key, digest, requestID string) (id string, isNew bool, err error) {
	s.ID = newID()
	err = q.Store.InTx(ctx, func(tx store.Tx) error {
		if id, err = tx.Insert(ctx, &s, key); err != nil || id != s.ID {
			return err
		}
		if depth, err := tx.Waiting(ctx); err != nil {
			return err
		} else if depth >= q.MaxDepth {
			return ErrFull
		}
		return q.enqueue(ctx, tx, s, digest, requestID, 1)
	})
	return id, id == s.ID, err
}

// Rejudge begins a new round for each submission. They wait behind new submissions.
func (q *Queue) Rejudge(ctx context.Context, submissions []store.Submission, digest, requestID string) error {
	return q.Store.InTx(ctx, func(tx store.Tx) error {
		for _, s := range submissions {
			if err := q.enqueue(ctx, tx, s, digest, requestID, 2); err != nil {
				return err
			}
		}
		return nil
	})
}

func (q *Queue) enqueue(ctx context.Context, tx store.Tx, s store.Submission, digest, requestID string, priority int) error {
	round, err := tx.AddJudging(ctx, s.ID, digest, requestID)
	if err != nil || round == 0 {
		return err
	}
	options := &river.InsertOpts{Queue: outputQueue, Priority: priority}
	if s.Language != "" {
		options.Queue = programQueue
	}
	_, err = q.client.InsertTx(ctx, tx.Tx, jobArgs{Submission: s.ID, Round: round}, options)
	return err
}
