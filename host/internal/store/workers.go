package store

import (
	"context"
	"time"
)

// Beat notes that a worker is alive, forgets those that have been silent for a
// lease, and returns the rest. Only the database's clock is used, since the
// machines' own may differ.
func (s *Store) Beat(ctx context.Context, worker string, lease time.Duration) (alive []string, err error) {
	if s.Postgres == nil {
		return []string{worker}, s.DB.PingContext(ctx)
	}
	const now = `(extract(epoch FROM clock_timestamp()) * 1000)::bigint`
	if _, err := s.DB.ExecContext(ctx, `INSERT INTO workers VALUES ($1, `+now+`) ON CONFLICT (id) DO UPDATE SET seen_at = excluded.seen_at`, worker); err != nil {
		return nil, err
	}
	if _, err := s.DB.ExecContext(ctx, `DELETE FROM workers WHERE seen_at < `+now+` - $1`, lease.Milliseconds()); err != nil {
		return nil, err
	}
	rows, err := s.DB.QueryContext(ctx, `SELECT id FROM workers`)
	return collect(rows, err, scanString)
}
