package store

import (
	"context"
	"strings"
	"time"
)

// Beat notes that a worker is alive, forgets those that have been silent for a
// lease, and returns the rest. Only the database's clock is used, since the
// machines' own may differ.
func (s *Store) Beat(ctx context.Context, worker string, digests []string, lease time.Duration) (alive []string, err error) {
	if s.Postgres == nil {
		return []string{worker}, s.DB.PingContext(ctx)
	}
	const now = `(extract(epoch FROM clock_timestamp()) * 1000)::bigint`
	if _, err := s.DB.ExecContext(ctx, `INSERT INTO workers VALUES ($1, `+now+`, $2)
		ON CONFLICT (id) DO UPDATE SET seen_at = excluded.seen_at, digests = excluded.digests`, worker, strings.Join(digests, " ")); err != nil {
		return nil, err
	}
	if _, err := s.DB.ExecContext(ctx, `DELETE FROM workers WHERE seen_at < `+now+` - $1`, lease.Milliseconds()); err != nil {
		return nil, err
	}
	rows, err := s.DB.QueryContext(ctx, `SELECT id FROM workers`)
	return collect(rows, err, scanString)
}

// IsHeld reports whether any living process has the problem with this digest.
func (s *Store) IsHeld(ctx context.Context, digest string) (held bool, err error) {
	err = s.DB.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM workers WHERE position($1 IN digests) > 0)`, digest).Scan(&held)
	return held, err
}
