package api

import (
	"context"
	"net/http"
	"reflect"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
	"github.com/danielgtaylor/huma/v2/sse"

	"github.com/arbiter/arbiter/host/internal/uses/view"
)

// addOpenAPI sets up huma, which adds the routes of the OpenAPI document itself.
func (s *server) addOpenAPI() {
	config := huma.DefaultConfig("arbiterd", "1")
	config.Info.Description = "Judges outputs and programs. Later releases may add keys, verdicts and codes."
	config.DocsPath = "" // the page would load scripts from elsewhere
	config.SchemasPath = ""
	config.CreateHooks = nil // the default hook would add a $schema key to every body
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		"token": {Type: "http", Scheme: "bearer", Description: "ARBITER_TOKEN or ARBITER_ADMIN_TOKEN"},
		"admin": {Type: "http", Scheme: "bearer", Description: "ARBITER_ADMIN_TOKEN"},
	}
	s.api = humago.New(s.router, config)
	s.router.open("GET /openapi.json", anyone)
	s.router.open("GET /openapi.yaml", anyone)
	s.router.open("GET /openapi-3.0.json", anyone)
	s.router.open("GET /openapi-3.0.yaml", anyone)
}

// security is an access in the terms of the OpenAPI document.
func (who access) security() []map[string][]string {
	switch who {
	case anyToken:
		return []map[string][]string{{"token": {}}}
	case adminOnly:
		return []map[string][]string{{"admin": {}}}
	}
	return nil
}

func (s *server) addHandler(who access, pattern string, handler http.Handler) {
	s.router.Handle(pattern, handler)
	s.router.open(pattern, who)
}

// addOperation adds a route whose types describe it, and returns that description. The handler's errors become problem documents.
func addOperation[In, Out any](s *server, who access, pattern string, handle func(context.Context, *In) (*Out, error), operation huma.Operation) *huma.Operation {
	operation = s.complete(operation, who, pattern)
	huma.Register(s.api, operation, func(ctx context.Context, in *In) (*Out, error) {
		out, err := handle(ctx, in)
		if err != nil {
			return nil, s.asStatusError(ctx, err)
		}
		return out, nil
	})
	s.router.open(pattern, who)
	if plain := strings.Replace(operation.Path, "...}", "}", 1); plain != operation.Path { // OpenAPI has no wildcard
		paths := s.api.OpenAPI().Paths
		paths[plain] = paths[operation.Path]
		delete(paths, operation.Path)
	}
	return &operation
}

func addEventStream[In any](s *server, who access, pattern string, stream func(context.Context, *In, sse.Sender), operation huma.Operation) {
	sse.Register(s.api, s.complete(operation, who, pattern), eventTypes, stream)
	s.router.open(pattern, who)
}

// complete gives an operation what all have.
func (s *server) complete(operation huma.Operation, who access, pattern string) huma.Operation {
	operation.Method, operation.Path, _ = strings.Cut(pattern, " ")
	operation.Security = who.security()
	operation.RejectUnknownQueryParameters = who != anyone
	operation.MaxBodyBytes, operation.BodyReadTimeout = -1, -1 // limitBodies has seen to both
	if operation.Responses == nil {
		operation.Responses = map[string]*huma.Response{}
	}
	operation.Responses["default"] = &huma.Response{Description: "Error", Content: map[string]*huma.MediaType{
		"application/problem+json": {Schema: schemaOf[huma.ErrorModel](s)},
	}}
	return operation
}

func schemaOf[T any](s *server) *huma.Schema {
	return s.api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[T](), true, "")
}

func fileContent(mediaType string) map[string]*huma.MediaType {
	return map[string]*huma.MediaType{mediaType: {Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}}}
}

func respondsWithFile(mediaType string) map[string]*huma.Response {
	return map[string]*huma.Response{"200": {Description: "OK", Content: fileContent(mediaType)}}
}

// SubmissionDone is the body of a webhook.
type SubmissionDone struct {
	Type      string          `json:"type" enum:"submission.done"`
	Timestamp time.Time       `json:"timestamp"`
	Data      view.Submission `json:"data" doc:"As a contestant may see it."`
}

func (s *server) describeWebhook() {
	s.api.OpenAPI().Webhooks = map[string]*huma.PathItem{"submission.done": {Post: &huma.Operation{
		OperationID: "submission-done",
		Summary:     "Sent to ARBITER_WEBHOOK for each result, and signed as Standard Webhooks are",
		RequestBody: &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{"application/json": {Schema: schemaOf[SubmissionDone](s)}}},
		Responses:   map[string]*huma.Response{"2XX": {Description: "Received; after any other answer it is sent again"}},
	}}}
}
