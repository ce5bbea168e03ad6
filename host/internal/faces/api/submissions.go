package api

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/arbiter/arbiter/host"
	"github.com/arbiter/arbiter/host/internal/base/jsonl"
	"github.com/arbiter/arbiter/host/internal/base/logging"
	"github.com/arbiter/arbiter/host/internal/uses/store"
	"github.com/arbiter/arbiter/shared/checker"
)

const maxWait = time.Minute

// SubmitRequest is the body of a new submission: an output, or a program.
type SubmitRequest struct {
	Problem  string          `json:"problem" maxLength:"200" pattern:"^[^\\x00]*$" doc:"A name, never a path."`
	Case     string          `json:"case,omitempty" maxLength:"1000" doc:"For an output, if the problem has more than one case."`
	Output   json.RawMessage `json:"output,omitempty" doc:"A string, or any other value but null, which stands for its own text."`
	Source   *string         `json:"source,omitempty" doc:"A program, in place of output."`
	Filename string          `json:"filename,omitempty" maxLength:"255" pattern:"^[^\\x00]*$" doc:"Its extension gives the language."`
	Language string          `json:"language,omitempty" maxLength:"100" doc:"A code such as cpp or python3."`
	Explain  bool            `json:"explain,omitempty" doc:"Asks for a figure."`
}

// Submission is the state of a submission.
type Submission struct {
	ID        string       `json:"id"`
	Status    string       `json:"status" enum:"queued,running,done"`
	Problem   string       `json:"problem"`
	Language  string       `json:"language,omitempty"`
	CreatedAt time.Time    `json:"created_at"`
	JudgedAt  time.Time    `json:"judged_at,omitzero"`
	Result    *host.Result `json:"result,omitempty" doc:"Present once the status is done."`
	Earlier   []Earlier    `json:"earlier_results,omitempty" doc:"What a rejudge replaced, oldest first."`
}

// Earlier is a result from before a rejudge.
type Earlier struct {
	JudgedAt time.Time    `json:"judged_at"`
	Result   *host.Result `json:"result"`
}

// SubmissionPage is one page of submissions, newest first.
type SubmissionPage struct {
	Submissions []Submission `json:"submissions" nullable:"false" doc:"Their results have no tests and no figure."`
	Next        int64        `json:"next,omitzero" doc:"Pass it as before for the next page. Absent on the last."`
}

type submitInput struct {
	Key  string `header:"Idempotency-Key" maxLength:"255" pattern:"^[ -~]*$" doc:"Sent again with the same body, it returns the first submission."`
	Body SubmitRequest
}

type submitOutput struct {
	Location string `header:"Location"`
	Body     Submission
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

func (s *server) addSubmissionRoutes() {
	route(s, "token", "POST /v1/submissions", "submit", "Hand in an output or a program; the answer comes once it is on disk", http.StatusAccepted, s.submit)
	route(s, "token", "GET /v1/submissions/{id}", "get-submission", "Get a submission's status and result", http.StatusOK, s.getSubmission)
	route(s, "admin", "GET /v1/submissions", "list-submissions", "List submissions in pages", http.StatusOK, s.listSubmissions)
	route(s, "admin", "POST /v1/submissions/{id}/rejudge", "rejudge-submission", "Judge a submission again", http.StatusAccepted, s.rejudgeSubmission)
	route(s, "admin", "POST /v1/problems/{name}/rejudge", "rejudge-problem", "Judge every submission of a problem again", http.StatusAccepted, s.rejudgeProblem)
}

func (s *server) submit(ctx context.Context, in *submitInput) (*submitOutput, error) {
	p, err := s.problem(in.Body.Problem, http.StatusUnprocessableEntity)
	if err != nil {
		return nil, err
	}
	submission, err := s.admit(&in.Body, p)
	if err != nil {
		return nil, err
	}
	digest, err := p.Digest()
	if err != nil {
		return nil, err
	}
	requestID := callerOf(ctx).requestID
	id, isNew, err := s.Queue.Submit(ctx, submission, in.Key, digest, requestID)
	if err != nil {
		return nil, err
	}
	out := &submitOutput{Location: "/v1/submissions/" + id}
	if !isNew {
		out.Body, err = s.lookUp(ctx, id, 0)
		return out, err
	}
	s.Log.Info("submission stored", logging.Submission, id, logging.Request, requestID, logging.Problem, p.Name)
	out.Body = Submission{ID: id, Status: store.Queued, Problem: submission.Problem, Language: submission.Language, CreatedAt: submission.CreatedAt}
	return out, nil
}

// admit refuses what could only end as a judge error.
func (s *server) admit(r *SubmitRequest, p *host.Problem) (store.Submission, error) {
	submission := store.Submission{
		Problem: r.Problem, Case: r.Case, Filename: r.Filename, WantsFigure: r.Explain, CreatedAt: time.Now().UTC().Truncate(time.Millisecond),
	}
	var why string
	switch isProgram := r.Source != nil; {
	case isProgram != isAbsent(r.Output):
		why = "a submission has exactly one of output and source"
	case !isProgram && (r.Filename != "" || r.Language != ""):
		why = "filename and language go with source, not with output"
	case !isProgram && r.Case == "" && len(p.Cases) > 1:
		why = "this problem has several cases, so case is needed"
	case !isProgram && r.Case != "" && !slices.ContainsFunc(p.Cases, func(c host.Case) bool { return c.ID == r.Case }):
		why = "unknown case " + checker.Quote(r.Case)
	case !isProgram:
		submission.Content = jsonl.OutputText(r.Output)
		return submission, nil
	case p.SubmitAnswer:
		why = "this problem takes an output, not a program"
	case r.Case != "":
		why = "a program runs on every case, so case has no meaning"
	case r.Filename == "" && r.Language == "":
		why = "a source needs filename or language"
	case s.NoPrograms != nil:
		why = s.NoPrograms.Error()
	}
	if why != "" {
		return submission, huma.Error422UnprocessableEntity(why)
	}
	var err error
	submission.Content = []byte(*r.Source)
	submission.Language, err = s.Judge.LanguageOf(host.Submission{Source: submission.Content, Filename: r.Filename, Language: r.Language})
	return submission, err
}

func (s *server) getSubmission(ctx context.Context, in *getInput) (*body[Submission], error) {
	var wait time.Duration
	if in.Wait != "" {
		var err error
		if wait, err = time.ParseDuration(in.Wait); err != nil || wait < 0 {
			return nil, huma.Error422UnprocessableEntity("wait must be a length of time such as 10s")
		}
		if !s.waiting.TryAcquire(1) {
			return nil, tooBusy("too many requests are waiting for results")
		}
		defer s.waiting.Release(1)
	}
	found, err := s.lookUp(ctx, in.ID, min(wait, maxWait))
	return &body[Submission]{found}, err
}

func (s *server) find(ctx context.Context, id string) (store.Submission, error) {
	if strings.Trim(id, "abcdefghijklmnopqrstuvwxyz234567") != "" { // PostgreSQL would choke on a NUL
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

func (s *server) describe(ctx context.Context, stored store.Submission, wait time.Duration) (Submission, error) {
	patience, cancel := context.WithTimeout(s.Stopping, wait)
	defer cancel()
	rounds, err := s.Queue.Wait(ctx, stored.ID, patience.Done())
	described := Submission{ID: stored.ID, Problem: stored.Problem, Language: stored.Language, CreatedAt: stored.CreatedAt}
	p, _ := s.Judge.Problem(stored.Problem) // if it is gone, every case counts as secret
	for i, round := range rounds {
		result := visible(round.Result, p, callerOf(ctx))
		if i < len(rounds)-1 {
			described.Earlier = append(described.Earlier, Earlier{round.FinishedAt, result})
		} else {
			described.Status, described.JudgedAt, described.Result = round.Status, round.FinishedAt, result
		}
	}
	return described, err
}

func (s *server) listSubmissions(ctx context.Context, in *listInput) (*body[SubmissionPage], error) {
	stored, err := s.Store.Page(ctx, in.Problem, in.Before, in.Limit+1)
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
			described.Result.Tests, described.Result.Figure = nil, nil
		}
		page.Submissions = append(page.Submissions, described)
	}
	return &body[SubmissionPage]{page}, nil
}
