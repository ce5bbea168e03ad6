package host_test

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/hashicorp/go-hclog"

	"github.com/arbiter/arbiter/host"
	"github.com/arbiter/arbiter/host/internal/testenv"
	"github.com/arbiter/arbiter/host/internal/tourgen"
	"github.com/arbiter/arbiter/plugin/builtin"
)

func TestMain(m *testing.M) {
	host.Init(builtin.Checkers())
	os.Exit(m.Run())
}

func BenchmarkBatch(b *testing.B) {
	for name, level := range map[string]hclog.Level{"quiet": hclog.Warn, "logged": hclog.Info} {
		b.Run(name, func(b *testing.B) {
			j, _ := host.Open(host.Options{Logger: hclog.New(&hclog.LoggerOptions{Level: level, JSONFormat: true, Output: io.Discard})})
			defer j.Close()
			line, _ := json.Marshal(map[string]any{"id": "123456", "problem": "knighttour", "output": tourgen.First(7, 1)[0].String()})
			requests := bytes.Repeat(append(line, '\n'), b.N)
			b.ResetTimer()
			_, err := j.Batch(b.Context(), bytes.NewReader(requests), io.Discard)
			testenv.Must(b, err)
			_ = strings.Clone
		})
	}
}
