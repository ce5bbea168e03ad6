// Package queue takes submissions to their results through River, a job queue
// that keeps its tables in the store's database.
//
// [Queue.Submit] commits a submission and its job together. River hands the job
// to a worker in any process, which takes hold of the problem, waits for the
// problem's turn in the limiter, judges, and records the result. A transient
// judge error is tried again first. Recording is idempotent, so a job may run
// twice and every acknowledged submission still gets exactly one result, which
// [Queue.Wait] waits for.
//
// Each process also runs a monitor, which sends its heartbeat and requeues the
// jobs of processes whose heartbeats have stopped.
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

	"github.com/arbiter/arbiter/host/internal/engine/judge"
	"github.com/arbiter/arbiter/host/internal/uses/metrics"
	"github.com/arbiter/arbiter/host/internal/uses/store"
)

// ErrFull means that too many submissions are waiting.
var ErrFull = errors.New("the queue is full")

// Outputs take a moment and programs take seconds, so each has its own queue.
const (
	outputQueue  = "outputs"
	programQueue = "programs"
	outputSlots  = 64
)

// River takes the lower number first.
const (
	newPriority     = 1
	rejudgePriority = 2
)

// DrainTime is how long [Queue.Stop] lets jobs run on.
const DrainTime = time.Minute

// Config says what this process does with the queue.
type Config struct {
	Store   *store.Store
	Judge   *judge.Judge
	Metrics *metrics.Metrics
	Log     hclog.Logger

	MaxDepth     int  // how many submissions may be without a result
	IsWorker     bool // this process judges submissions, and does not only take them in
	ProgramSlots int  // how many programs it takes on at once
}

// A Queue is this process's part in the queue.
type Queue struct {
	config  Config
	driver  driver
	client  *river.Client[*sql.Tx]
	worker  *worker
	waiters waiters
	healthy atomic.Bool

	stopMonitor context.CancelFunc
	monitoring  sync.WaitGroup
}

type driver = riverdriver.Driver[*sql.Tx]

func newDriver(db *store.Store) driver {
	sqlite := func(db *sql.DB) driver { return riversqlite.New(db) }
	postgres := func(db *sql.DB, listener *pgxpool.Pool) driver {
		return riverdatabasesql.NewWithPgxListener(db, listener)
	}
	return store.NewDriver(db, sqlite, postgres)
}

// Start migrates the database and begins to work.
func Start(ctx context.Context, config Config) (*Queue, error) {
	q := &Queue{config: config, driver: newDriver(config.Store)}
	q.worker = &worker{Config: config, waiters: &q.waiters, lostProblemTimeout: lostProblemTimeout}
	logger := slog.New(&logBridge{log: config.Log.Named("queue")})
	if err := q.migrate(ctx, logger); err != nil {
		return nil, fmt.Errorf("the database cannot be used: %w", err)
	}
	var err error
	q.client, err = river.NewClient(q.driver, q.riverConfig(logger))
	if err != nil {
		return nil, err
	}
	// The first tick requeues what a killed process left, before new work is fetched.
	m := &monitor{queue: q}
	if err := m.tick(ctx); err != nil {
		return nil, err
	}
	ctx = context.WithoutCancel(ctx) // from here on, only Stop ends the work
	if config.IsWorker {
		if err := q.client.Start(ctx); err != nil {
			return nil, err
		}
	}
	ctx, q.stopMonitor = context.WithCancel(ctx)
	q.monitoring.Go(func() { m.run(ctx) })
	return q, nil
}

func (q *Queue) migrate(ctx context.Context, logger *slog.Logger) error {
	migrator, err := rivermigrate.New(q.driver, &rivermigrate.Config{Logger: logger})
	if err != nil {
		return err
	}
	return q.config.Store.Migrate(ctx, func(ctx context.Context) error {
		_, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
		return err
	})
}

func (q *Queue) riverConfig(logger *slog.Logger) *river.Config {
	config := &river.Config{
		ID:                          newID(),
		Logger:                      logger,
		Workers:                     river.NewWorkers(),
		JobTimeout:                  -1,     // judging has its own limits
		MaxAttempts:                 30_000, // a fault of the database must never use up a job
		FetchCooldown:               2 * time.Millisecond,
		FetchPollInterval:           250 * time.Millisecond,
		SoftStopTimeout:             DrainTime,
		CompletedJobRetentionPeriod: time.Minute,
	}
	river.AddWorker(config.Workers, q.worker)
	if q.config.IsWorker {
		config.Queues = map[string]river.QueueConfig{outputQueue: {MaxWorkers: outputSlots}}
		if q.config.ProgramSlots > 0 {
			config.Queues[programQueue] = river.QueueConfig{MaxWorkers: q.config.ProgramSlots}
		}
	}
	return config
}

// newID returns 128 random bits, so that knowing an id is the right to read its result.
func newID() string { return strings.ToLower(rand.Text()) }

// Stop finishes the jobs that have begun. After [DrainTime] they are cut short, and go back to the queue.
func (q *Queue) Stop() (err error) {
	if q.config.IsWorker {
		ctx, cancel := context.WithTimeout(context.Background(), DrainTime+10*time.Second)
		defer cancel()
		err = q.client.Stop(ctx)
	}
	q.stopMonitor()
	q.monitoring.Wait()
	return err
}

// Healthy reports whether the database answered when it was last asked.
func (q *Queue) Healthy() bool { return q.healthy.Load() }

// Submit stores a submission with its job, and returns its id. With a key that
// was used before, it returns the first submission's id, and isNew is false.
func (q *Queue) Submit(ctx context.Context, s store.Submission, key, digest, requestID string) (id string, isNew bool, err error) {
	s.ID = newID()
	err = q.config.Store.InTx(ctx, func(tx store.Tx) error {
		id, err = tx.Insert(ctx, &s, key)
		isNew = id == s.ID
		if err != nil || !isNew {
			return err
		}
		depth, err := tx.Waiting(ctx)
		if err != nil {
			return err
		}
		if depth >= q.config.MaxDepth {
			return ErrFull
		}
		return q.enqueue(ctx, tx, s, digest, requestID, newPriority)
	})
	return id, isNew, err
}

// Rejudge begins a new round for each submission. They wait behind new submissions.
func (q *Queue) Rejudge(ctx context.Context, submissions []store.Submission, digest, requestID string) error {
	return q.config.Store.InTx(ctx, func(tx store.Tx) error {
		for _, s := range submissions {
			if err := q.enqueue(ctx, tx, s, digest, requestID, rejudgePriority); err != nil {
				return err
			}
		}
		return nil
	})
}

func (q *Queue) enqueue(ctx context.Context, tx store.Tx, s store.Submission, digest, requestID string, priority int) error {
	round, err := tx.AddJudging(ctx, s.ID, digest, requestID)
	if err != nil {
		return err
	}
	if round == 0 {
		return nil // a round is open, and has its job
	}
	options := &river.InsertOpts{Queue: outputQueue, Priority: priority}
	if s.IsProgram() {
		options.Queue = programQueue
	}
	return tx.Join(func(tx *sql.Tx) error {
		_, err := q.client.InsertTx(ctx, tx, jobArgs{Submission: s.ID, Round: round}, options)
		return err
	})
}
