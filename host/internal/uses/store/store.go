// Package store keeps submissions and their results in SQLite or PostgreSQL,
// with the same SQL for both.
package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the driver
)

//go:embed migrations
var migrations embed.FS

// A Store is an open database.
type Store struct {
	DB *sql.DB
	// Postgres is nil for SQLite. Then this process is the database's only user.
	Postgres *pgxpool.Config

	lock *flock.Flock
}

// OpenSQLite opens, or makes, the database in a data folder.
func OpenSQLite(dir string) (*Store, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err != nil {
		return nil, err
	}
	s := &Store{lock: flock.New(filepath.Join(dir, "lock"))}
	// A process that was just killed may hold the lock a moment longer.
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	if _, err := s.lock.TryLockContext(ctx, 20*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
		return nil, fmt.Errorf("another arbiterd is using %s; several can share only PostgreSQL", dir)
	} else if err != nil {
		return nil, err
	}
	address := url.URL{
		Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(filepath.Join(dir, "arbiter.db")), "/"),
		RawQuery: "_txlock=immediate&_pragma=busy_timeout(30000)&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=foreign_keys(1)",
	}
	if s.DB, err = sql.Open("sqlite", address.String()); err != nil {
		return nil, errors.Join(err, s.lock.Unlock())
	}
	s.DB.SetMaxOpenConns(1) // River's driver wants one writer
	return s, nil
}

// OpenPostgres opens the database at a postgres:// address.
func OpenPostgres(address string) (*Store, error) {
	config, err := pgxpool.ParseConfig(address)
	if err != nil { // the error would quote the address, and the password in it
		return nil, errors.New("the database's address is not of the form postgres://USER:PASSWORD@HOST/DATABASE, or has a wrong option")
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = 10 * time.Second
	}
	const connections = 16
	s := &Store{DB: stdlib.OpenDB(*config.ConnConfig), Postgres: config}
	s.DB.SetMaxOpenConns(connections)
	s.DB.SetMaxIdleConns(connections)
	return s, nil
}

// Close closes the database.
func (s *Store) Close() error {
	err := s.DB.Close()
	if s.lock != nil {
		err = errors.Join(err, s.lock.Unlock())
	}
	return err
}

// Migrate brings the schema up to date, and then calls also for the queue's own tables.
// Processes that start together take turns.
func (s *Store) Migrate(ctx context.Context, also func(context.Context) error) error {
	dialect, dir := goose.DialectSQLite3, "migrations/sqlite"
	if s.Postgres != nil {
		dialect, dir = goose.DialectPostgres, "migrations/postgres"
		conn, err := s.DB.Conn(ctx)
		if err != nil {
			return err
		}
		defer conn.Close()
		const key = 0x61726269746572 // "arbiter"
		// Waiting inside pg_advisory_lock would deadlock with an index that is built concurrently.
		for locked := false; !locked; time.Sleep(20 * time.Millisecond) {
			if err := conn.QueryRowContext(ctx, "SELECT pg_try_advisory_lock($1)", int64(key)).Scan(&locked); err != nil {
				return err
			}
		}
		defer conn.ExecContext(context.WithoutCancel(ctx), "SELECT pg_advisory_unlock($1)", int64(key)) //nolint:errcheck // it also ends with the connection
	}
	files, err := fs.Sub(migrations, dir)
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, s.DB, files, goose.WithTableName("schema_version"))
	if err != nil {
		return err
	}
	current, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if current > known {
		return fmt.Errorf("its schema, version %d, is newer than this program's %d; upgrade arbiterd", current, known)
	}
	if _, err := provider.Up(ctx); err != nil {
		return err
	}
	return also(ctx)
}

// InTx commits what change does, unless it fails.
func (s *Store) InTx(ctx context.Context, change func(Tx) error) error {
	tx, err := s.DB.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // after a commit there is nothing to undo
	if err := change(Tx{tx}); err != nil {
		return err
	}
	return tx.Commit()
}

// A Tx is a transaction, which the queue can join.
type Tx struct{ *sql.Tx }

// collect scans every row of a query.
func collect[T any](rows *sql.Rows, err error, scan func(*sql.Rows, *T) error) ([]T, error) {
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		all = append(all, *new(T))
		if err := scan(rows, &all[len(all)-1]); err != nil {
			return nil, err
		}
	}
	return all, rows.Err()
}

func scanString(rows *sql.Rows, s *string) error { return rows.Scan(s) }
