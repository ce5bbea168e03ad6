package build

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"
)

const (
	// The folder of submissions keeps its newest entries, and any used within the hour.
	keptPrograms = 1000
	keptFor      = time.Hour
	pruneEvery   = 100

	programsDir = "programs"
)

// A Cache is a folder of things that are made once. Many processes may share it.
type Cache struct {
	Dir  string
	made atomic.Int64
}

// Get returns the folder for key among those of a kind, and has fill make its content the first time.
// key is anything that JSON can encode.
func (c *Cache) Get(ctx context.Context, kind string, key any, fill func(dir string) error) (string, error) {
	encoded, err := json.Marshal(key)
	if err != nil {
		return "", err
	}
	sum := sha256.Sum256(encoded)
	entry := filepath.Join(c.Dir, kind, hex.EncodeToString(sum[:16]))
	dir, done := filepath.Join(entry, "files"), filepath.Join(entry, "done")
	isDone := func() bool { return os.Chtimes(done, time.Now(), time.Now()) == nil }
	if isDone() {
		return dir, nil
	}
	if err := os.MkdirAll(entry, 0o700); err != nil {
		return "", err
	}
	lock := flock.New(filepath.Join(entry, "lock"))
	if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); err != nil {
		return "", err
	}
	defer lock.Close()
	if isDone() {
		return dir, nil
	}
	if kind == programsDir && c.made.Add(1)%pruneEvery == 1 {
		c.prune(kind)
	}
	// What is there was left by a process that died while making it.
	if err := errors.Join(os.RemoveAll(dir), os.Mkdir(dir, 0o755)); err != nil {
		return "", err
	}
	if err := fill(dir); err != nil {
		_ = os.RemoveAll(dir)
		return "", err
	}
	return dir, os.WriteFile(done, nil, 0o600)
}

func (c *Cache) prune(kind string) {
	entries, _ := os.ReadDir(filepath.Join(c.Dir, kind))
	if len(entries) <= keptPrograms {
		return
	}
	used := map[string]time.Time{}
	var paths []string
	for _, entry := range entries {
		path := filepath.Join(c.Dir, kind, entry.Name())
		for _, name := range []string{path, filepath.Join(path, "done")} {
			if info, err := os.Stat(name); err == nil {
				used[path] = info.ModTime()
			}
		}
		paths = append(paths, path)
	}
	slices.SortFunc(paths, func(a, b string) int { return used[b].Compare(used[a]) })
	for _, path := range paths[keptPrograms:] {
		if time.Since(used[path]) > keptFor {
			_ = os.Remove(filepath.Join(path, "done"))
			_ = os.RemoveAll(path)
		}
	}
}
