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
	p, err := s.acquireProblem(in.Name, http.StatusNotFound)
	if err != nil {
		return nil, err
	}
	p.Release() // each batch takes the version that is current then

	ctx = context.WithoutCancel(ctx) // a client that gives up must not leave it half done
	var rejudged Rejudged
	var before int64
	for {
		batch, err := s.Store.Page(ctx, in.Name, before, rejudgeBatch)
		if err != nil {
			return nil, err
		}
		if len(batch) == 0 {
			return &body[Rejudged]{rejudged}, nil
		}
		if err := s.rejudge(ctx, in.Name, batch); err != nil {
			return nil, err
		}
		rejudged.Count += len(batch)
		before = batch[len(batch)-1].Seq
	}
}

func (s *server) rejudge(ctx context.Context, name string, submissions []store.Submission) error {
	p, err := s.acquireProblem(name, http.StatusConflict)
	if err != nil {
		return err
	}
	defer p.Release()
	digest, err := p.Digest()
	if err != nil {
		return err
	}
	requestID := callOf(ctx).requestID
	s.Log.Info("rejudging", logging.Problem, name, logging.Request, requestID, "count", len(submissions))
	return s.Queue.Rejudge(ctx, submissions, digest, requestID)
}
