package supervisor

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/go-hclog"

	"github.com/arbiter/arbiter/shared/checker"
)

const (
	maxLine   = 64 << 10
	maxLogged = 4 << 10
	keptLines = 6
)

// A relay puts what a plugin writes into the host's log. An hclog record keeps
// its level and fields. Any other line is a warning.
type relay struct {
	log hclog.Logger

	mu       sync.Mutex
	recent   []string // the latest lines that were no records
	crashing bool
}

func (r *relay) stream(name string) io.Writer {
	return &lineWriter{emit: func(line string) { r.record(line, name) }}
}

func (r *relay) copy(from io.Reader, name string) {
	w := r.stream(name)
	_, _ = io.Copy(w, from)
	_, _ = w.Write([]byte{'\n'})
}

func (r *relay) record(line, stream string) {
	var fields map[string]any
	decoder := json.NewDecoder(strings.NewReader(line))
	decoder.UseNumber()
	err := decoder.Decode(&fields)
	message, isRecord := fields["@message"].(string)
	if err != nil || !isRecord {
		line = checker.Printable(line, maxLogged)
		r.remember(line)
		r.log.Warn("plugin output", "stream", stream, "line", line)
		return
	}
	name, _ := fields["@level"].(string)
	level := hclog.LevelFromString(name)
	if level == hclog.NoLevel || level == hclog.Off {
		level = hclog.Info
	}
	var args []any
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if !strings.HasPrefix(key, "@") {
			args = append(args, oneLine(key), fields[key])
		}
	}
	r.log.Log(level, oneLine(message), args...)
}

// oneLine is for keys and messages, which hclog's text format does not escape.
func oneLine(text string) string {
	return strings.ReplaceAll(checker.Printable(text, maxLogged), "\n", `\n`)
}

// remember keeps the last lines, or the first ones of a Go crash, whose cause comes before its stack.
func (r *relay) remember(line string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	beginsCrash := strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: ")
	if beginsCrash && !r.crashing {
		r.crashing = true
		r.recent = nil
	}
	if len(r.recent) == keptLines && !r.crashing {
		r.recent = r.recent[1:]
	}
	if len(r.recent) < keptLines {
		r.recent = append(r.recent, checker.Printable(line, 300))
	}
}

// recentOutput returns a clause to end an error with, or nothing.
func (r *relay) recentOutput() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.recent) == 0 {
		return ""
	}
	return "\nit wrote: " + strings.Join(r.recent, " / ")
}

// A lineWriter passes on whole lines that are not blank, cut to maxLine.
type lineWriter struct {
	emit    func(line string)
	partial []byte
}

func (w *lineWriter) Write(p []byte) (int, error) {
	for line := range bytes.Lines(p) {
		w.partial = append(w.partial, line[:min(len(line), maxLine-len(w.partial))]...)
		if line[len(line)-1] == '\n' {
			if text := string(bytes.TrimSpace(w.partial)); text != "" {
				w.emit(text)
			}
			w.partial = w.partial[:0]
		}
	}
	return len(p), nil
}
