package api

import (
	"context"
	"net/http"

	"github.com/arbiter/arbiter/host/internal/base/logging"
	"github.com/arbiter/arbiter/host/internal/uses/store"
)

// rejudgeBatch is how many submissions one transaction queues again.
const rejudgeBatch = 200

// Rejudged counts the submissions that are judged again.
type Rejudged struct {
	Count int `json:"count"`
}

func (s *server) rejudgeSubmission(ctx context.Context, in *byID) (*body[Submission], error) {
	stored, err := s.find(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	if err := s.rejudge(ctx, stored.Problem, []store.Submission{stored}); err != nil {
		return nil, err
	}
	described, err := s.describe(ctx, stored, 0)
	return &body[Submission]{described}, err
}

func (s *server) rejudgeProblem(ctx context.Context, in *byName) (*body[Rejudged], error) {
	if _, err := s.problem(in.Name, http.StatusNotFound); err != nil {
		return nil, err
	}
	ctx = context.WithoutCancel(ctx) // a client that gives up must not leave it half done
	count := 0
	for before := int64(0); ; {
		stored, err := s.Store.Page(ctx, in.Name, before, rejudgeBatch)
		if err != nil || len(stored) == 0 {
			return &body[Rejudged]{Rejudged{count}}, err
		}
		if err := s.rejudge(ctx, in.Name, stored); err != nil {
			return nil, err
		}
		count, before = count+len(stored), stored[len(stored)-1].Seq
	}
}

func (s *server) rejudge(ctx context.Context, name string, submissions []store.Submission) error {
	p, err := s.problem(name, http.StatusConflict)
	if err != nil {
		return err
	}
	digest, err := p.Digest()
	if err != nil {
		return err
	}
	requestID := callerOf(ctx).requestID
	s.Log.Info("rejudging", logging.Problem, name, logging.Request, requestID, "count", len(submissions))
	return s.Queue.Rejudge(ctx, submissions, digest, requestID)
}
