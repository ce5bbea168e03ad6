package api

import (
	"context"
	"errors"
	"io"
	"math"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/arbiter/arbiter/host/internal/engine/judge"
	"github.com/arbiter/arbiter/host/internal/model/problem"
	"github.com/arbiter/arbiter/host/internal/parts/catalog"
	"github.com/arbiter/arbiter/shared/checker"
)

const (
	maxSampleShown = 64 << 10
	maxCaseShown   = 8 << 20
)

// ProblemSummary is a problem as it is listed.
type ProblemSummary struct {
	Name        string   `json:"name"`
	Title       string   `json:"title"`
	Takes       string   `json:"takes" enum:"answer,program"`
	Interactive bool     `json:"interactive,omitempty" doc:"A program talks with the judge. No output can be checked."`
	MultiPass   bool     `json:"multi_pass,omitempty" doc:"A program may be run several times on a case. No output can be checked."`
	MaxScore    *float64 `json:"max_score"`
	TimeLimitMS int64    `json:"time_limit_ms,omitzero" doc:"Absent if it is derived on each worker."`
	MemoryKiB   int64    `json:"memory_limit_kib"`
}

// ProblemList is all problems.
type ProblemList struct {
	Problems []ProblemSummary `json:"problems" nullable:"false"`
}

// ProblemDetail is what a contestant may read of a problem.
type ProblemDetail struct {
	ProblemSummary
	Statement *Statement `json:"statement,omitempty"`
	Samples   []CaseData `json:"samples" nullable:"false"`
	Cases     []string   `json:"cases" nullable:"false" doc:"The ids of all cases."`
}

// Statement is a problem's statement.
type Statement struct {
	Format string `json:"format" enum:"md,tex,pdf"`
	Text   string `json:"text,omitempty" doc:"For md and tex."`
	HTML   string `json:"html,omitempty" doc:"For md: without scripts or raw HTML."`
	PDF    []byte `json:"pdf,omitempty"`
}

// CaseData is the content of a case.
type CaseData struct {
	ID          string `json:"id"`
	Input       string `json:"input"`
	Answer      string `json:"answer"`
	Interaction string `json:"interaction,omitempty" doc:"A sample's dialogue or passes. Show it in place of input and answer, which are then empty unless the package offers them for download."`
	Truncated   bool   `json:"truncated,omitempty"`
}

type byName struct {
	Name string `path:"name" pattern:"^[^\\x00]*$"`
}

type caseInput struct {
	Name string `path:"name" pattern:"^[^\\x00]*$"`
	ID   string `query:"id" required:"true" example:"secret/03"`
}

// acquireProblem takes a name and never a path. The caller must release the problem.
func (s *server) acquireProblem(name string, statusIfUnknown int) (*judge.Problem, error) {
	if catalog.IsName(name) && !strings.HasPrefix(name, ".") {
		p, err := s.Judge.Problem(name)
		if !errors.Is(err, judge.ErrUnknownProblem) {
			return p, err
		}
	}
	return nil, huma.NewError(statusIfUnknown, "unknown problem; /v1/problems lists those that there are")
}

func summarise(p *judge.Problem) ProblemSummary {
	summary := ProblemSummary{
		Name:        p.Name,
		Title:       p.Title,
		Takes:       "program",
		Interactive: p.Interactive,
		MultiPass:   p.MultiPass,
		TimeLimitMS: p.Limits.Time.Milliseconds(),
		MemoryKiB:   p.Limits.Memory >> 10,
	}
	if p.SubmitAnswer {
		summary.Takes = "answer"
	}
	if maxScore := p.Root.MaxScore; !math.IsInf(maxScore, 0) {
		summary.MaxScore = &maxScore
	}
	return summary
}

func (s *server) listProblems(context.Context, *struct{}) (*body[ProblemList], error) {
	list := ProblemList{Problems: []ProblemSummary{}}
	for _, name := range s.Judge.Problems() {
		p, err := s.Judge.Problem(name)
		if err != nil {
			continue // a broken one was logged when it was loaded
		}
		list.Problems = append(list.Problems, summarise(p))
		p.Release()
	}
	return &body[ProblemList]{list}, nil
}

func (s *server) getProblem(_ context.Context, in *byName) (*body[ProblemDetail], error) {
	p, err := s.acquireProblem(in.Name, http.StatusNotFound)
	if err != nil {
		return nil, err
	}
	defer p.Release()
	statement, err := statementOf(p)
	if err != nil {
		return nil, err
	}
	detail := ProblemDetail{ProblemSummary: summarise(p), Statement: statement, Samples: []CaseData{}}
	for _, c := range p.Cases {
		detail.Cases = append(detail.Cases, c.ID)
	}
	for _, files := range p.Samples {
		data, err := p.ReadSample(files)
		if err != nil {
			return nil, err
		}
		sample, err := showCase(files.ID, data, maxSampleShown)
		if err != nil {
			return nil, err
		}
		detail.Samples = append(detail.Samples, sample)
	}
	return &body[ProblemDetail]{detail}, nil
}

func (s *server) getCase(_ context.Context, in *caseInput) (*body[CaseData], error) {
	p, err := s.acquireProblem(in.Name, http.StatusNotFound)
	if err != nil {
		return nil, err
	}
	defer p.Release()
	c, err := p.Case(in.ID)
	if err != nil {
		return nil, huma.Error404NotFound("unknown case " + checker.Quote(in.ID))
	}
	data, err := c.Data()
	if err != nil {
		return nil, err
	}
	shown, err := showCase(c.ID, problem.SampleData{Input: data.Input, Answer: data.Answer}, maxCaseShown)
	return &body[CaseData]{shown}, err
}

// showCase returns the first limit bytes of each of a case's files.
func showCase(id string, data problem.SampleData, limit int64) (CaseData, error) {
	input, inputErr := io.ReadAll(io.LimitReader(data.Input.Reader(), limit))
	answer, answerErr := io.ReadAll(io.LimitReader(data.Answer.Reader(), limit))
	interaction, interactionErr := io.ReadAll(io.LimitReader(data.Interaction.Reader(), limit))
	return CaseData{
		ID:          id,
		Input:       string(input),
		Answer:      string(answer),
		Interaction: string(interaction),
		Truncated:   max(data.Input.Size(), data.Answer.Size(), data.Interaction.Size()) > limit,
	}, errors.Join(inputErr, answerErr, interactionErr)
}
