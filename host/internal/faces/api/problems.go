package api

import (
	"context"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/arbiter/arbiter/host"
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
	ID        string `json:"id"`
	Input     string `json:"input"`
	Answer    string `json:"answer"`
	Truncated bool   `json:"truncated,omitempty"`
}

type byName struct {
	Name string `path:"name" pattern:"^[^\\x00]*$"`
}

type caseInput struct {
	Name string `path:"name" pattern:"^[^\\x00]*$"`
	ID   string `query:"id" required:"true" example:"secret/03"`
}

func (s *server) addProblemRoutes() {
	route(s, "token", "GET /v1/problems", "list-problems", "List the problems", http.StatusOK, s.listProblems)
	route(s, "token", "GET /v1/problems/{name}", "get-problem", "Get a problem's statement and samples", http.StatusOK, s.getProblem)
	route(s, "admin", "GET /v1/problems/{name}/case", "get-case", "Get the input and answer of any case", http.StatusOK, s.getCase)
}

func summarise(p *host.Problem) ProblemSummary {
	summary := ProblemSummary{Name: p.Name, Title: p.Title, Takes: "program", MaxScore: p.MaxScore, TimeLimitMS: p.TimeLimit.Milliseconds(), MemoryKiB: p.MemoryLimit >> 10}
	if p.SubmitAnswer {
		summary.Takes = "answer"
	}
	return summary
}

func (s *server) listProblems(context.Context, *struct{}) (*body[ProblemList], error) {
	list := ProblemList{Problems: []ProblemSummary{}}
	for _, name := range s.Judge.Problems() {
		if p, err := s.Judge.Problem(name); err == nil { // a broken one was logged when it was loaded
			list.Problems = append(list.Problems, summarise(p))
		}
	}
	return &body[ProblemList]{list}, nil
}

func (s *server) getProblem(_ context.Context, in *byName) (*body[ProblemDetail], error) {
	p, err := s.problem(in.Name, http.StatusNotFound)
	if err != nil {
		return nil, err
	}
	detail := ProblemDetail{ProblemSummary: summarise(p), Samples: []CaseData{}}
	if detail.Statement, err = statementOf(p); err != nil {
		return nil, err
	}
	for _, c := range p.Cases {
		detail.Cases = append(detail.Cases, c.ID)
		if strings.HasPrefix(c.ID, "sample/") {
			sample, err := caseData(p, c.ID, maxSampleShown)
			if err != nil {
				return nil, err
			}
			detail.Samples = append(detail.Samples, sample)
		}
	}
	return &body[ProblemDetail]{detail}, nil
}

func (s *server) getCase(_ context.Context, in *caseInput) (*body[CaseData], error) {
	p, err := s.problem(in.Name, http.StatusNotFound)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(p.Cases, func(c host.Case) bool { return c.ID == in.ID }) {
		return nil, huma.Error404NotFound("unknown case " + checker.Quote(in.ID))
	}
	data, err := caseData(p, in.ID, maxCaseShown)
	return &body[CaseData]{data}, err
}

func caseData(p *host.Problem, id string, limit int64) (CaseData, error) {
	input, answer, err := p.CaseData(id)
	start := func(data checker.Data) string {
		var text []byte
		if err == nil {
			text, err = io.ReadAll(io.LimitReader(data.Reader(), limit))
		}
		return string(text)
	}
	data := CaseData{ID: id, Input: start(input), Answer: start(answer), Truncated: max(input.Size(), answer.Size()) > limit}
	return data, err
}
