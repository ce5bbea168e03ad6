package api

import (
	"fmt"
	"io"
	"net/http"

	"golang.org/x/sync/semaphore"
)

// What one process takes on at once.
const (
	maxBody             = 8 << 20
	maxBodies           = 256 << 20
	maxWaiting          = 1024
	maxChecksPerProblem = 512
)

// limitBodies reserves a body's size for as long as its request lasts. One of unknown size counts as the largest.
func (s *server) limitBodies(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		size := r.ContentLength
		isChunked := size < 0
		if isChunked {
			size = maxBody
		}
		if size > maxBody {
			s.refuse(w, r, http.StatusRequestEntityTooLarge, fmt.Sprintf("the body is larger than the limit of %d MiB", maxBody>>20))
			return
		}
		if !s.bodyBytes.TryAcquire(size) {
			w.Header().Set("Retry-After", retryAfterSeconds)
			s.refuse(w, r, http.StatusTooManyRequests, "too many large requests are under way")
			return
		}
		defer s.bodyBytes.Release(size)
		if isChunked { // it may yet turn out too large, and the route would close it
			defer drainBody(w, r.Body)
			r.Body = io.NopCloser(r.Body)
		}
		next.ServeHTTP(w, r)
	})
}

// checkSlotsOf is a budget that only a handler can apply, since the problem is named in the body.
func (s *server) checkSlotsOf(problem string) *semaphore.Weighted {
	stored, found := s.checkSlots.Load(problem)
	if !found {
		stored, _ = s.checkSlots.LoadOrStore(problem, semaphore.NewWeighted(maxChecksPerProblem))
	}
	slots, _ := stored.(*semaphore.Weighted)
	return slots
}
