package api

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"golang.org/x/sync/semaphore"

	"github.com/arbiter/arbiter/host"
	"github.com/arbiter/arbiter/host/internal/base/jsonl"
	"github.com/arbiter/arbiter/host/internal/base/logging"
)

// CheckRequest is the body of /v1/check.
type CheckRequest struct {
	ID      json.RawMessage `json:"id,omitempty" doc:"A string or a number, which comes back as given."`
	Problem string          `json:"problem" maxLength:"200" pattern:"^[^\\x00]*$" doc:"A name, never a path."`
	Case    string          `json:"case,omitempty" maxLength:"1000" doc:"Needed only if the problem has more than one case."`
	Output  json.RawMessage `json:"output" doc:"A string, or any other value but null, which stands for its own text."`
	Explain bool            `json:"explain,omitempty" doc:"Asks for a figure."`
}

// CheckResult is a result with the request's id.
type CheckResult struct {
	ID json.RawMessage `json:"id,omitempty"`
	host.Result
}

func (s *server) addCheckRoute() {
	route(s, "token", "POST /v1/check", "check", "Judge an output at once, without storing it", http.StatusOK, s.check)
}

func isAbsent(value json.RawMessage) bool { return len(value) == 0 || string(value) == "null" }

func (s *server) check(ctx context.Context, in *body[CheckRequest]) (*body[CheckResult], error) {
	request, c := &in.Body, callerOf(ctx)
	if isAbsent(request.Output) {
		return nil, huma.Error422UnprocessableEntity("output must not be null")
	}
	if id := request.ID; !isAbsent(id) && (len(id) > 1024 || bytes.ContainsAny(id[:1], "[{tf")) {
		return nil, huma.Error422UnprocessableEntity("id must be a string or a number, of at most 1024 bytes")
	}
	p, err := s.problem(request.Problem, http.StatusUnprocessableEntity)
	if err != nil {
		return nil, err
	}
	slots, known := s.checks.Load(p.Name)
	if !known {
		slots, _ = s.checks.LoadOrStore(p.Name, semaphore.NewWeighted(checksPerProblem))
	}
	free, _ := slots.(*semaphore.Weighted)
	if !free.TryAcquire(1) {
		return nil, tooBusy("too many checks of this problem are under way")
	}
	defer free.Release(1)
	began := time.Now()
	result, err := s.Judge.Check(logging.WithRequest(ctx, c.requestID), host.Request{
		ID: (&jsonl.Request{ID: []byte(request.ID)}).Name(), Problem: request.Problem, Case: request.Case,
		Output: bytes.NewReader(jsonl.OutputText(request.Output)), Explain: request.Explain,
	})
	if err != nil {
		return nil, err
	}
	s.Metrics.Observe(&result, time.Since(began))
	return &body[CheckResult]{CheckResult{request.ID, *visible(&result, p, c)}}, nil
}
