//go:build unix

// Package storetest gives tests real databases that last as long as they do.
package storetest

import (
	"context"
	"errors"
	"testing"

	"github.com/arbiter/arbiter/host/internal/testkit/testenv"
	"github.com/arbiter/arbiter/host/internal/testkit/testpg"
	"github.com/arbiter/arbiter/host/internal/uses/store"
)

// Server starts a PostgreSQL server.
func Server(t *testing.T) *testpg.Server {
	t.Helper()
	server, err := testpg.Start()
	if errors.Is(err, testpg.ErrNotInstalled) {
		testenv.Missing(t, err)
	}
	testenv.Must(t, err)
	t.Cleanup(func() { testenv.Must(t, server.Remove()) })
	return server
}

// SQLite returns an empty store on SQLite.
func SQLite(t *testing.T) *store.Store {
	t.Helper()
	return open(t, store.OpenSQLite, t.TempDir())
}

// Postgres returns an empty store on a PostgreSQL server of its own.
func Postgres(t *testing.T) *store.Store {
	t.Helper()
	return open(t, store.OpenPostgres, Server(t).Address())
}

// OnBoth runs test as a subtest on each kind of database.
func OnBoth(t *testing.T, test func(*testing.T, *store.Store)) {
	t.Run("SQLite", func(t *testing.T) { test(t, SQLite(t)) })
	t.Run("PostgreSQL", func(t *testing.T) { test(t, Postgres(t)) })
}

func open(t *testing.T, openStore func(string) (*store.Store, error), where string) *store.Store {
	t.Helper()
	db, err := openStore(where)
	testenv.Must(t, err)
	t.Cleanup(func() { testenv.Must(t, db.Close()) })
	testenv.Must(t, db.Migrate(t.Context(), func(context.Context) error { return nil }))
	return db
}
