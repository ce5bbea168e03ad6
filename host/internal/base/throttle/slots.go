package throttle

import "sync"

// Slots bound how many streams are open: for each account, and for all who have none together.
// So neither a team nor the public can use up another's. They are safe for concurrent use.
type Slots struct {
	ForAccount, ForPublic int

	mu    sync.Mutex
	taken map[string]int
}

// Take takes a slot of an account, or of the public if that is "". Call release if ok.
func (s *Slots) Take(account string) (release func(), ok bool) {
	limit := s.ForAccount
	if account == "" {
		limit = s.ForPublic
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.taken[account] >= limit {
		return nil, false
	}
	if s.taken == nil {
		s.taken = map[string]int{}
	}
	s.taken[account]++
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.taken[account]--; s.taken[account] == 0 {
			delete(s.taken, account)
		}
	}, true
}
