package logging_test

import (
	"encoding/json"
	"io"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hashicorp/go-hclog"

	"github.com/arbiter/arbiter/host/internal/base/logging"
)

// A recorder keeps each write apart.
type recorder struct {
	mu     sync.Mutex
	writes []string
}

func (r *recorder) Write(p []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.writes = append(r.writes, string(p))
	return len(p), nil
}

func (r *recorder) records() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return strings.Count(strings.Join(r.writes, ""), "\n")
}

func TestWhenARecordIsWritten(t *testing.T) {
	for _, c := range []struct {
		name string
		then func(log hclog.Logger, flush func())
		want int
	}{
		{"not at once", func(hclog.Logger, func()) {}, 0},
		{"soon", func(hclog.Logger, func()) { time.Sleep(time.Second) }, 1},
		{"at a flush", func(_ hclog.Logger, flush func()) { flush() }, 1},
		{"with a warning", func(log hclog.Logger, _ func()) { log.Warn("trouble") }, 2},
	} {
		t.Run(c.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { // its clock moves only when the test sleeps
				var out recorder
				log, flush, err := logging.New(&out, "test", "info", "text")
				if err != nil {
					t.Fatal(err)
				}
				log.Debug("below the level")
				log.Info("verdict")
				c.then(log, flush)
				if got := out.records(); got != c.want {
					t.Errorf("%d records are written, want %d", got, c.want)
				}
			})
		})
	}
}

func TestConcurrentRecordsStayWhole(t *testing.T) {
	const writers, each = 4, 1000
	var out recorder
	log, flush, err := logging.New(&out, "test", "info", "json")
	if err != nil {
		t.Fatal(err)
	}
	var group sync.WaitGroup
	for range writers {
		group.Go(func() {
			for i := range each {
				log.Info("verdict", logging.Case, i)
			}
		})
	}
	group.Wait()
	flush()
	if got := out.records(); got != writers*each {
		t.Errorf("%d records are written", got)
	}
	for _, write := range out.writes {
		for line := range strings.Lines(write) {
			if !json.Valid([]byte(line)) {
				t.Fatalf("a torn record: %s", line)
			}
		}
	}
}

func TestWrongOptionsAreNamed(t *testing.T) {
	for name, c := range map[string]struct{ level, format, says string }{
		"level":  {"loud", "text", `level "loud"`},
		"format": {"info", "xml", `format "xml"`},
	} {
		t.Run(name, func(t *testing.T) {
			if _, _, err := logging.New(io.Discard, "test", c.level, c.format); err == nil || !strings.Contains(err.Error(), c.says) {
				t.Errorf("got %v", err)
			}
		})
	}
}
