package build

import (
	"cmp"
	"context"
	"encoding/hex"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/gofrs/flock"

	"github.com/arbiter/arbiter/host/internal/base/scratch"
)

const (
	defaultLimit = 2 << 30
	// entryOverhead stands for an entry's folders, and bounds the number of small entries.
	entryOverhead = 64 << 10
	// totalName is a file with the sum of the entries' costs, which spares each new entry a look at all.
	totalName = "total"
)

// account adds a new entry to the total, and makes room if that passes the limit.
// A fault here fails no build: a total that cannot be read is counted anew.
func (c *Cache) account(ctx context.Context, cost int64) {
	file := filepath.Join(c.Dir, totalName)
	lock := flock.New(file + ".lock")
	if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
		return
	}
	defer lock.Close()
	text, _ := os.ReadFile(file)
	total, err := strconv.ParseInt(string(text), 10, 64)
	total += cost
	if limit := cmp.Or(c.Limit, defaultLimit); err != nil || total > limit {
		total = c.trim(limit)
	}
	_ = os.WriteFile(file, []byte(strconv.FormatInt(total, 10)), 0o600)
}

// trim counts the entries. If they pass the limit, it removes those that have
// lain unused longest, down to three quarters of it. It returns what is left.
func (c *Cache) trim(limit int64) (total int64) {
	type candidate struct {
		path string
		cost int64
		used time.Time // zero if it is not whole
	}
	var candidates []candidate
	kinds, _ := os.ReadDir(c.Dir)
	for _, kind := range kinds {
		for _, path := range c.entries(kind.Name()) {
			found := candidate{path: path, cost: costOf(path)}
			if info, err := os.Stat(filepath.Join(path, doneName)); err == nil {
				found.used = info.ModTime()
			}
			candidates = append(candidates, found)
			total += found.cost
		}
	}
	if total <= limit {
		return total
	}
	slices.SortFunc(candidates, func(a, b candidate) int { return a.used.Compare(b.used) })
	for _, oldest := range candidates {
		if total > limit/4*3 && evict(oldest.path) {
			total -= oldest.cost
		}
	}
	return total
}

// drop removes every entry of a kind that nobody holds.
func (c *Cache) drop(kind string) {
	for _, path := range c.entries(kind) {
		evict(path)
	}
	_ = os.Remove(filepath.Join(c.Dir, totalName))
}

// entries lists those of a kind. It passes over whatever else the user keeps in the folder.
func (c *Cache) entries(kind string) (paths []string) {
	folders, _ := os.ReadDir(filepath.Join(c.Dir, kind))
	for _, folder := range folders {
		path := filepath.Join(c.Dir, kind, folder.Name())
		hash, hashErr := hex.DecodeString(folder.Name())
		_, lockErr := os.Stat(filepath.Join(path, makeName))
		if hashErr == nil && len(hash) == hashSize && lockErr == nil {
			paths = append(paths, path)
		}
	}
	return paths
}

// evict removes an entry unless somebody holds it, and reports whether it did.
func evict(path string) bool {
	use := flock.New(filepath.Join(path, useName))
	defer use.Close()
	if isFree, _ := use.TryLock(); !isFree || !isInPlace(use) {
		return false
	}
	// In this order nobody takes half an entry for a whole one, or begins a new one too soon.
	for _, name := range []string{doneName, filesName, makeName} {
		if scratch.RemoveAll(filepath.Join(path, name)) != nil {
			return false
		}
	}
	_ = os.Remove(use.Path())
	_ = os.Remove(path)
	return true
}

func costOf(entry string) int64 { return entryOverhead + sizeOf(entry) }

func sizeOf(dir string) (size int64) {
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return nil
		}
		if info, err := entry.Info(); err == nil {
			size += info.Size()
		}
		return nil
	})
	return size
}
