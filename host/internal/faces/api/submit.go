package api

import (
	"context"
	"encoding/json"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/arbiter/arbiter/host/internal/base/jsonl"
	"github.com/arbiter/arbiter/host/internal/base/logging"
	"github.com/arbiter/arbiter/host/internal/engine/judge"
	"github.com/arbiter/arbiter/host/internal/uses/store"
	"github.com/arbiter/arbiter/shared/checker"
)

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

type submitInput struct {
	Key  string `header:"Idempotency-Key" maxLength:"255" pattern:"^[ -~]*$" doc:"Sent again with the same body, it returns the first submission."`
	Body SubmitRequest
}

type submitOutput struct {
	Location string `header:"Location"`
	Body     Submission
}

func (s *server) submit(ctx context.Context, in *submitInput) (*submitOutput, error) {
	p, err := s.acquireProblem(in.Body.Problem, http.StatusUnprocessableEntity)
	if err != nil {
		return nil, err
	}
	defer p.Release()
	submission, err := s.newSubmission(&in.Body, p)
	if err != nil {
		return nil, err
	}
	digest, err := p.Digest()
	if err != nil {
		return nil, err
	}
	requestID := callOf(ctx).requestID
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
	out.Body = Submission{
		ID:        id,
		Status:    store.Queued,
		Problem:   submission.Problem,
		Language:  submission.Language,
		CreatedAt: submission.CreatedAt,
	}
	return out, nil
}

// newSubmission refuses what could only end as a judge error.
func (s *server) newSubmission(r *SubmitRequest, p *judge.Problem) (store.Submission, error) {
	submission := store.Submission{
		Problem:     r.Problem,
		Case:        r.Case,
		Filename:    r.Filename,
		WantsFigure: r.Explain,
		CreatedAt:   time.Now().UTC().Truncate(time.Millisecond), // as it is stored
	}
	hasSource := r.Source != nil
	hasOutput := !isAbsent(r.Output)
	if hasSource == hasOutput {
		return submission, huma.Error422UnprocessableEntity("a submission has exactly one of output and source")
	}
	if hasOutput {
		submission.Content = jsonl.OutputText(r.Output)
		return submission, validateOutput(r, p)
	}
	if err := s.validateProgram(r, p); err != nil {
		return submission, err
	}
	submission.Content = []byte(*r.Source)
	language, err := s.Judge.LanguageOf(judge.Submission{Source: submission.Content, Filename: r.Filename, Language: r.Language})
	submission.Language = language
	return submission, err
}

func validateOutput(r *SubmitRequest, p *judge.Problem) error {
	if err := p.OutputRefusal(); err != nil {
		return err
	}
	switch {
	case r.Filename != "" || r.Language != "":
		return huma.Error422UnprocessableEntity("filename and language go with source, not with output")
	case r.Case == "" && len(p.Cases) > 1:
		return huma.Error422UnprocessableEntity("this problem has several cases, so case is needed")
	}
	if _, err := p.Case(r.Case); err != nil {
		return huma.Error422UnprocessableEntity("unknown case " + checker.Quote(r.Case))
	}
	return nil
}

func (s *server) validateProgram(r *SubmitRequest, p *judge.Problem) error {
	switch {
	case p.SubmitAnswer:
		return huma.Error422UnprocessableEntity("this problem takes an output, not a program")
	case r.Case != "":
		return huma.Error422UnprocessableEntity("a program runs on every case, so case has no meaning")
	case r.Filename == "" && r.Language == "":
		return huma.Error422UnprocessableEntity("a source needs filename or language")
	case s.NoPrograms != nil:
		return huma.Error422UnprocessableEntity(s.NoPrograms.Error())
	}
	return nil
}
