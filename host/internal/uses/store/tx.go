package store

import (
	"context"
	"database/sql"
)

// A Tx is a transaction. It lasts as long as the function given to [Store.InTx].
type Tx struct{ tx *sql.Tx }

// InTx commits what change does. If change fails, nothing is kept, and its error comes back as it is.
func (s *Store) InTx(ctx context.Context, change func(Tx) error) error {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		wrap(&err, "begin a transaction")
		return err
	}
	defer tx.Rollback() //nolint:errcheck // after a commit there is nothing to undo
	if err := change(Tx{tx}); err != nil {
		return err
	}
	err = tx.Commit()
	wrap(&err, "commit a transaction")
	return err
}

// Join lets a job queue insert a job in the transaction, so that the job and its judging commit together.
func (t Tx) Join(insertJob func(*sql.Tx) error) (err error) {
	defer wrap(&err, "insert a job")
	return insertJob(t.tx)
}
