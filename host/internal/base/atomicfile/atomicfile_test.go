//go:build unix

package atomicfile

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/arbiter/arbiter/host/internal/testkit/testenv"
)

func TestAPrivateFileIsPrivateWhateverWasThere(t *testing.T) {
	dir := testenv.Folder(t, testenv.Files{"a": "old", "a.new": "left by a crash"})
	path := filepath.Join(dir, "a")
	testenv.Must(t, WritePrivate(path, []byte("new")))
	content, _ := os.ReadFile(path)
	info, _ := os.Stat(path)
	if entries, _ := os.ReadDir(dir); string(content) != "new" || info.Mode().Perm() != 0o600 || len(entries) != 1 {
		t.Errorf("got %q, %v, among %v", content, info.Mode(), entries)
	}
}
