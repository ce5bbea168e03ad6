package build_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/arbiter/arbiter/host/internal/parts/build"
	"github.com/arbiter/arbiter/host/internal/testkit/testenv"
)

func mebibyte(dir string) error {
	return os.WriteFile(filepath.Join(dir, "made"), make([]byte, 1<<20), 0o600)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func TestTheCacheIsBoundedInBytes(t *testing.T) {
	dir := t.TempDir()
	// Two caches on one folder lock each other out as two processes do.
	mine, other := &build.Cache{Dir: dir, Limit: 6 << 20}, &build.Cache{Dir: dir}
	hold := func(cache *build.Cache, kind string, key any) *build.Entry {
		entry, err := cache.Hold(t.Context(), kind, key, mebibyte)
		testenv.Must(t, err)
		return entry
	}
	crowd := func(round string) {
		for i := range 10 {
			hold(mine, "programs", fmt.Sprint(round, i)).Release()
		}
	}
	foreign := "photos/" + strings.Repeat("0", 32) + "/files/cat"
	testenv.Write(t, dir, testenv.Files{foreign: "not the cache's"})
	running, header := hold(other, "programs", "running"), hold(other, "headers", "old")
	header.Release()
	testenv.Must(t, os.Chtimes(filepath.Join(header.Dir, "../done"), time.Time{}, time.Now().Add(-time.Hour)))
	checker := hold(other, "validators", "checker")

	crowd("first")
	if kept, _ := filepath.Glob(dir + "/*/*/files/made"); len(kept) < 3 || len(kept) > 6 {
		t.Errorf("%d MiB are kept under a limit of 6", len(kept))
	}
	if exists(header.Dir) {
		t.Error("an old entry of another kind stays")
	}
	if !exists(running.Dir) || !exists(checker.Dir) || !exists(filepath.Join(dir, foreign)) {
		t.Error("what is in use, or is not the cache's, is removed")
	}

	running.Release()
	checker.Release()
	crowd("second")
	if exists(running.Dir) || exists(checker.Dir) {
		t.Error("control: they stay even once released")
	}
}

func TestAHeldEntryIsWholeWhileOthersEvict(t *testing.T) {
	cache := &build.Cache{Dir: t.TempDir(), Limit: 1}
	var users sync.WaitGroup
	for user := range 4 {
		users.Go(func() {
			for i := range 30 {
				entry, err := cache.Hold(t.Context(), "programs", (user+i)%3, mebibyte)
				if err != nil {
					t.Error(err)
					return
				}
				if made, err := os.ReadFile(filepath.Join(entry.Dir, "made")); len(made) != 1<<20 {
					t.Errorf("it has %d bytes: %v", len(made), err)
				}
				entry.Release()
			}
		})
	}
	users.Wait()
}

func TestAFailureLeavesNoEntry(t *testing.T) {
	cache := &build.Cache{Dir: t.TempDir()}
	_, err := cache.Hold(t.Context(), "programs", 1, func(dir string) error { return errors.Join(mebibyte(dir), errors.New("no")) })
	if left, _ := filepath.Glob(cache.Dir + "/programs/*"); err == nil || len(left) > 0 {
		t.Errorf("got %v, and left %q", err, left)
	}
}
