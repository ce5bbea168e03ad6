package host_test

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/arbiter/arbiter/host"
	"github.com/arbiter/arbiter/host/internal/testkit/testenv"
	"github.com/arbiter/arbiter/plugin/builtin"
)

func TestMain(m *testing.M) {
	host.Init(builtin.Checkers())
	os.Exit(m.Run())
}

func open(t testing.TB, options host.Options) *host.Judge {
	t.Helper()
	j, err := host.Open(options)
	testenv.Must(t, err)
	t.Cleanup(func() { testenv.Must(t, j.Close()) })
	return j
}

func check(t *testing.T, j *host.Judge, problem, output string) host.Result {
	t.Helper()
	result, err := j.Check(t.Context(), host.Request{Problem: problem, Output: strings.NewReader(output)})
	testenv.Must(t, err)
	return result
}

type answered struct {
	ID any `json:"id"`
	host.Result
}

func request(fields map[string]any) string {
	line, _ := json.Marshal(fields)
	return string(line) + "\n"
}

func batch(t *testing.T, j *host.Judge, requests string) (results []answered, judgeErrors int) {
	t.Helper()
	var out bytes.Buffer
	judgeErrors, err := j.Batch(t.Context(), strings.NewReader(requests), &out)
	testenv.Must(t, err)
	for line := range bytes.Lines(out.Bytes()) {
		results = append(results, answered{})
		testenv.Must(t, json.Unmarshal(line, &results[len(results)-1]))
	}
	return results, judgeErrors
}
