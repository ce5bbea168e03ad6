//go:build unix

package testpg

import (
	"errors"
	"testing"

	"github.com/arbiter/arbiter/host/internal/testkit/testenv"
)

// ForTest starts a server that lasts as long as the test, and calls [testenv.Missing] if none is installed.
func ForTest(t testing.TB) *Server {
	t.Helper()
	server, err := Start()
	if errors.Is(err, ErrNotInstalled) {
		testenv.Missing(t, err)
	}
	testenv.Must(t, err)
	t.Cleanup(func() { testenv.Must(t, server.Remove()) })
	return server
}
