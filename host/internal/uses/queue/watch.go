package queue

import (
	"context"
	"slices"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/arbiter/arbiter/host/internal/base/logging"
)

const (
	beatInterval = 2 * time.Second
	lease        = 12 * time.Second
	maxRunning   = 10_000 // the most that River lists at once
)

// A watch takes back the jobs of workers that have died.
//
// River's own rescue goes by how long a job has run, so it cannot be both quick
// and safe for a program with many slow cases. This goes by heartbeats.
type watch struct {
	*Queue
	idle map[int64]int // this process's jobs that nothing was working last round, with their attempt
}

func (w *watch) keep(ctx context.Context) {
	for ticks := time.Tick(beatInterval); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		wasHealthy := w.Healthy()
		if err := w.round(ctx); err != nil && wasHealthy && ctx.Err() == nil {
			w.Log.Error("the database does not answer", logging.Error, err)
		} else if err == nil && !wasHealthy {
			w.Log.Info("the database answers again")
		}
	}
}

func (w *watch) round(ctx context.Context) (err error) {
	defer func() { w.healthy.Store(err == nil) }()
	ctx, cancel := context.WithTimeout(ctx, lease)
	defer cancel()
	// The jobs are listed first: whoever holds one of them had a heartbeat before it.
	running, err := w.client.JobList(ctx, river.NewJobListParams().States(rivertype.JobStateRunning).First(maxRunning))
	if err != nil {
		return err
	}
	alive, err := w.Store.Beat(ctx, w.client.ID(), w.Digests(), lease)
	if err != nil {
		return err
	}
	wasIdle := w.idle
	w.idle = map[int64]int{}
	for _, job := range running.Jobs {
		holder := ""
		if n := len(job.AttemptedBy); n > 0 {
			holder = job.AttemptedBy[n-1]
		}
		// A job of our own is left running if the database was away when it ended.
		if _, isActive := w.active.Load(job.ID); holder == w.client.ID() && !isActive {
			w.idle[job.ID] = job.Attempt
		}
		if !slices.Contains(alive, holder) || w.idle[job.ID] > 0 && wasIdle[job.ID] == job.Attempt {
			if err := w.takeBack(ctx, job); err != nil {
				return err
			}
		}
	}
	return nil
}

// takeBack writes to River's table, since its API will not touch a running job.
func (w *watch) takeBack(ctx context.Context, job *rivertype.JobRow) error {
	w.Log.Info("job taken back", "job", job.ID)
	_, err := w.Store.DB.ExecContext(ctx, `UPDATE river_job SET state = 'available' WHERE id = $1 AND state = 'running' AND attempt = $2`, job.ID, job.Attempt)
	return err
}
