package api

import (
	"context"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/arbiter/arbiter/host/internal/model/result"
	"github.com/arbiter/arbiter/host/internal/uses/store"
)

const (
	maxWait    = time.Minute
	idAlphabet = "abcdefghijklmnopqrstuvwxyz234567"
)

// Submission is the state of a submission.
type Submission struct {
	ID        string         `json:"id"`
	Status    string         `json:"status" enum:"queued,running,done"`
	Problem   string         `json:"problem"`
	Language  string         `json:"language,omitempty"`
	CreatedAt time.Time      `json:"created_at"`
	JudgedAt  time.Time      `json:"judged_at,omitzero"`
	Result    *result.Result `json:"result,omitempty" doc:"Present once the status is done."`
	Earlier   []Earlier      `json:"earlier_results,omitempty" doc:"What a rejudge replaced, oldest first."`
}

// Earlier is a result from before a rejudge.
type Earlier struct {
	JudgedAt time.Time      `json:"judged_at"`
	Result   *result.Result `json:"result"`
}

// SubmissionPage is one page of submissions, newest first.
type SubmissionPage struct {
	Submissions []Submission `json:"submissions" nullable:"false" doc:"Their results have no tests and no figure."`
	Next        int64        `json:"next,omitzero" doc:"Pass it as before for the next page. Absent on the last."`
}

type byID struct {
	ID string `path:"id"`
}

type getInput struct {
	ID   string `path:"id"`
	Wait string `query:"wait" example:"10s" doc:"Holds the answer until the result is there, for a minute at most."`
}

type listInput struct {
	Problem string `query:"problem" pattern:"^[^\\x00�]*$"`
	Before  int64  `query:"before" minimum:"0"`
	Limit   int    `query:"limit" minimum:"1" maximum:"200" default:"50"`
}

func (s *server) getSubmission(ctx context.Context, in *getInput) (*body[Submission], error) {
	var wait time.Duration
	if in.Wait != "" {
		var err error
		wait, err = time.ParseDuration(in.Wait)
		if err != nil || wait < 0 {
			return nil, huma.Error422UnprocessableEntity("wait must be a length of time such as 10s")
		}
		if !s.waitSlots.TryAcquire(1) {
			return nil, tooBusy("too many requests are waiting for results")
		}
		defer s.waitSlots.Release(1)
	}
	found, err := s.lookUp(ctx, in.ID, min(wait, maxWait))
	return &body[Submission]{found}, err
}

func (s *server) find(ctx context.Context, id string) (store.Submission, error) {
	if strings.Trim(id, idAlphabet) != "" { // PostgreSQL would choke on a NUL
		return store.Submission{}, store.ErrNotFound
	}
	return s.Store.Submission(ctx, id)
}

func (s *server) lookUp(ctx context.Context, id string, wait time.Duration) (Submission, error) {
	stored, err := s.find(ctx, id)
	if err != nil {
		return Submission{}, err
	}
	return s.describe(ctx, stored, wait)
}

// describe waits up to wait for the result, and returns what the caller may see of the submission.
func (s *server) describe(ctx context.Context, stored store.Submission, wait time.Duration) (Submission, error) {
	waiting, cancel := context.WithTimeout(s.Stopping, wait)
	defer cancel()
	rounds, err := s.Queue.Wait(ctx, stored.ID, waiting.Done())
	if err != nil {
		return Submission{}, err
	}
	p, err := s.Judge.Problem(stored.Problem)
	if err == nil { // results outlive their problem
		defer p.Release()
	}
	described := Submission{ID: stored.ID, Problem: stored.Problem, Language: stored.Language, CreatedAt: stored.CreatedAt}
	for i, round := range rounds {
		if round.Result != nil {
			*round.Result = callOf(ctx).visible(*round.Result, p)
		}
		if i < len(rounds)-1 {
			described.Earlier = append(described.Earlier, Earlier{JudgedAt: round.FinishedAt, Result: round.Result})
			continue
		}
		described.Status = round.Status
		described.JudgedAt = round.FinishedAt
		described.Result = round.Result
	}
	return described, nil
}

func (s *server) listSubmissions(ctx context.Context, in *listInput) (*body[SubmissionPage], error) {
	stored, err := s.Store.Page(ctx, in.Problem, in.Before, in.Limit+1) // one more shows whether a page follows
	if err != nil {
		return nil, err
	}
	page := SubmissionPage{Submissions: []Submission{}}
	if len(stored) > in.Limit {
		stored = stored[:in.Limit]
		page.Next = stored[in.Limit-1].Seq
	}
	for _, one := range stored {
		described, err := s.describe(ctx, one, 0)
		if err != nil {
			return nil, err
		}
		described.Earlier = nil
		if described.Result != nil {
			described.Result.Tests = nil
			described.Result.Figure = nil
		}
		page.Submissions = append(page.Submissions, described)
	}
	return &body[SubmissionPage]{page}, nil
}
