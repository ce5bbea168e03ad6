package build_test

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/arbiter/arbiter/host/internal/model/problem"
	"github.com/arbiter/arbiter/host/internal/parts/build"
	"github.com/arbiter/arbiter/host/internal/parts/lang"
	"github.com/arbiter/arbiter/host/internal/testkit/testenv"
)

func TestCache(t *testing.T) {
	cache := &build.Cache{Dir: t.TempDir()}
	var fills atomic.Int32
	get := func(key string, fault error) (string, error) {
		entry, err := cache.Hold(t.Context(), "things", key, func(dir string) error {
			fills.Add(1)
			return errors.Join(os.WriteFile(filepath.Join(dir, "made"), []byte(key), 0o600), fault)
		})
		if err != nil {
			return "", err
		}
		t.Cleanup(entry.Release)
		return entry.Dir, nil
	}
	t.Run("many callers fill an entry once", func(t *testing.T) {
		var callers sync.WaitGroup
		for range 8 {
			callers.Go(func() {
				dir, _ := get("a", nil)
				if made, err := os.ReadFile(filepath.Join(dir, "made")); string(made) != "a" {
					t.Errorf("got %q, %v", made, err)
				}
			})
		}
		callers.Wait()
		if fills.Load() != 1 {
			t.Errorf("%d fills", fills.Load())
		}
	})
	t.Run("a failure is not kept", func(t *testing.T) {
		fills.Store(0)
		_, first := get("b", errors.New("no"))
		_, second := get("b", nil)
		if first == nil || second != nil || fills.Load() != 2 {
			t.Errorf("%v, then %v, in %d fills", first, second, fills.Load())
		}
	})
}

func TestASubmissionIsNamedForItsProblem(t *testing.T) {
	languages, err := lang.Load("")
	testenv.Must(t, err)
	for _, c := range []struct {
		name, given, source string
		includes            map[string][]byte
		want                string
	}{
		{"a name that would hide a module", "random.py", "", nil, "__main__.py"},
		{"Java by its public class", "a.java", "public class Sum {}", nil, "Sum.java"},
		{"its own name beside included code", "mine.py", "", map[string][]byte{"lib.py": nil}, "mine.py"},
		{"a name that the compiler would take for a flag", "-o.c", "", map[string][]byte{"lib.c": nil}, "solution.c"},
		{"an included main file", "mine.py", "", map[string][]byte{"__main__.py": nil}, "__main__.py"},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := &problem.Problem{
				Includes: func(string) (map[string][]byte, error) { return c.includes, nil },
				Drivers:  func(string) ([]problem.Driver, error) { return nil, nil },
			}
			source := build.Source{Files: map[string][]byte{c.given: []byte(c.source)}}
			source.Language, err = languages.Of(source.Files)
			testenv.Must(t, err)
			if whole, err := source.ForProblem(p); whole.Main != c.want || len(whole.Files) != len(c.includes)+1 {
				t.Errorf("got %s of %d files, %v", whole.Main, len(whole.Files), err)
			}
		})
	}
}
