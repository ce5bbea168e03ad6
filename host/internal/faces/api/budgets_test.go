//go:build linux

package api

import (
	"net/http"
	"testing"

	"golang.org/x/sync/semaphore"
)

func TestBudgets(t *testing.T) {
	s := newTestServer(t, Tokens{})
	for name, c := range map[string]struct {
		budget        *semaphore.Weighted
		size          int64
		request, body string
		withRoom      int
	}{
		"bytes of bodies":     {s.bodyBytes, maxBodies, "POST /v1/check", anOutput, http.StatusOK},
		"checks of a problem": {s.checkSlotsOf("anytour"), maxChecksPerProblem, "POST /v1/check", anOutput, http.StatusOK},
		"requests that wait":  {s.waitSlots, maxWaiting, "GET /v1/submissions/abc?wait=1s", "", http.StatusNotFound},
	} {
		t.Run(name, func(t *testing.T) {
			expectStatus(t, caller{}.send(s, c.request, c.body), c.withRoom)
			if !c.budget.TryAcquire(c.size) {
				t.Fatal("the request did not give back its share")
			}
			defer c.budget.Release(c.size)
			answer := caller{}.send(s, c.request, c.body)
			expectStatus(t, answer, http.StatusTooManyRequests)
			if answer.Header().Get("Retry-After") == "" {
				t.Error("there is no Retry-After")
			}
		})
	}
}
