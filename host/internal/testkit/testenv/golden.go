package testenv

import (
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Golden compares text with a file that is kept in the repository. With UPDATE=1 it writes the file instead.
func Golden(t testing.TB, path, text string) {
	t.Helper()
	if os.Getenv("UPDATE") == "1" {
		Must(t, os.WriteFile(path, []byte(text), 0o644))
	}
	kept, err := os.ReadFile(path)
	Must(t, err)
	if diff := cmp.Diff(string(kept), text); diff != "" {
		t.Errorf("%s differs. Nothing that was released may go or change; for an addition, run the test with UPDATE=1.\n%s", path, diff)
	}
}
