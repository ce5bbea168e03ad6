package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"github.com/arbiter/arbiter/host/internal/model/result"
)

// The statuses of a judging.
const (
	Queued  = "queued"
	Running = "running"
	Done    = "done"
)

// A Judging is one round of judging a submission.
type Judging struct {
	Round      int    // 1 for the first, and one more for each rejudge
	Digest     string // of the version of the problem that must judge it
	RequestID  string // of the request that began it, for the log
	Status     string
	QueuedAt   time.Time
	FinishedAt time.Time
	Result     *result.Result // set once it is done
}

// Judgings returns a submission's rounds, the latest last.
func (s *Store) Judgings(ctx context.Context, id string) (_ []Judging, err error) {
	defer wrap(&err, "read judgings")
	return queryAll(ctx, s.db, scanJudging, `
		SELECT round, digest, request_id, status, queued_at, coalesce(finished_at, 0), coalesce(result, 'null')
		FROM judgings WHERE submission_id = $1 ORDER BY round`, id)
}

func scanJudging(r row) (j Judging, err error) {
	var queued, finished int64
	var encoded []byte
	if err := r.Scan(&j.Round, &j.Digest, &j.RequestID, &j.Status, &queued, &finished, &encoded); err != nil {
		return j, err
	}
	j.QueuedAt = time.UnixMilli(queued).UTC()
	if finished > 0 {
		j.FinishedAt = time.UnixMilli(finished).UTC()
	}
	err = json.Unmarshal(encoded, &j.Result)
	return j, err
}

// AddJudging begins a submission's next round and returns its number. If a
// round is still open it returns 0, and that round is for this digest instead.
func (t Tx) AddJudging(ctx context.Context, id, digest, requestID string) (round int, err error) {
	defer wrap(&err, "add a judging")
	err = t.tx.QueryRowContext(ctx, `
		UPDATE judgings SET digest = $2 WHERE submission_id = $1 AND status <> 'done' RETURNING round`,
		id, digest,
	).Scan(&round)
	if !errors.Is(err, sql.ErrNoRows) {
		return 0, err
	}
	err = t.tx.QueryRowContext(ctx, `
		INSERT INTO judgings (submission_id, round, digest, request_id, status, queued_at)
		VALUES ($1, (SELECT coalesce(max(round), 0) + 1 FROM judgings WHERE submission_id = $1), $2, $3, 'queued', $4)
		ON CONFLICT DO NOTHING RETURNING round`,
		id, digest, requestID, time.Now().UnixMilli(),
	).Scan(&round)
	if errors.Is(err, sql.ErrNoRows) {
		return 0, nil // another request has just done the same
	}
	return round, err
}

// SetStatus moves an open round between Queued and Running.
func (s *Store) SetStatus(ctx context.Context, id string, round int, status string) (err error) {
	defer wrap(&err, "set a judging's status")
	_, err = s.db.ExecContext(ctx, `
		UPDATE judgings SET status = $3 WHERE submission_id = $1 AND round = $2 AND status <> 'done'`,
		id, round, status)
	return err
}

// Finish records a round's result, and reports whether it did. It does not if
// the round has one already, since a job can run twice, or if the round is now
// for another digest.
func (s *Store) Finish(ctx context.Context, id string, j Judging) (recorded bool, err error) {
	defer wrap(&err, "record a result")
	encoded, err := json.Marshal(j.Result)
	if err != nil {
		return false, err
	}
	updated, err := s.db.ExecContext(ctx, `
		UPDATE judgings SET status = 'done', result = $4, finished_at = $5
		WHERE submission_id = $1 AND round = $2 AND digest = $3 AND status <> 'done'`,
		id, j.Round, j.Digest, string(encoded), time.Now().UnixMilli())
	if err != nil {
		return false, err
	}
	count, err := updated.RowsAffected()
	return count == 1, err
}

// Retarget makes the open rounds that wait for an old version of a problem wait for its new one.
func (s *Store) Retarget(ctx context.Context, problem, oldDigest, newDigest string) (err error) {
	defer wrap(&err, "move judgings to a problem's new version")
	_, err = s.db.ExecContext(ctx, `
		UPDATE judgings SET digest = $3 WHERE status <> 'done' AND digest = $2
		AND EXISTS (SELECT 1 FROM submissions WHERE id = submission_id AND problem = $1)`,
		problem, oldDigest, newDigest)
	return err
}

// Backlog returns how many rounds are open, and for how long the oldest has been.
func (s *Store) Backlog(ctx context.Context) (depth int, age time.Duration, err error) {
	defer wrap(&err, "measure the backlog")
	var oldest int64
	err = s.db.QueryRowContext(ctx, `SELECT count(*), coalesce(min(queued_at), 0) FROM judgings WHERE status <> 'done'`).Scan(&depth, &oldest)
	if depth > 0 {
		age = time.Since(time.UnixMilli(oldest))
	}
	return depth, age, err
}

// Waiting returns how many submissions have no result yet. Rejudges do not count, or one would shut out new work.
func (t Tx) Waiting(ctx context.Context) (count int, err error) {
	defer wrap(&err, "count waiting submissions")
	err = t.tx.QueryRowContext(ctx, `SELECT count(*) FROM judgings WHERE status <> 'done' AND round = 1`).Scan(&count)
	return count, err
}
