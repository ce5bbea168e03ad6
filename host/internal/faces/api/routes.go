package api

import (
	"context"
	"embed"
	"io/fs"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
)

//go:embed page/index.html page/app.js page/app.css
var page embed.FS

// addServiceRoutes adds what a worker does not have.
func (s *server) addServiceRoutes() {
	addOperation(s, anyToken, "GET /v1/problems", s.listProblems, huma.Operation{
		OperationID: "list-problems",
		Summary:     "List the problems",
	})
	addOperation(s, anyToken, "GET /v1/problems/{name}", s.getProblem, huma.Operation{
		OperationID: "get-problem",
		Summary:     "Get a problem's statement and samples",
	})
	addOperation(s, adminOnly, "GET /v1/problems/{name}/case", s.getCase, huma.Operation{
		OperationID: "get-case",
		Summary:     "Get the input and answer of any case",
	})
	addOperation(s, anyToken, "POST /v1/check", s.check, huma.Operation{
		OperationID: "check",
		Summary:     "Judge an output at once, without storing it",
	})
	addOperation(s, anyToken, "POST /v1/submissions", s.submit, huma.Operation{
		OperationID:   "submit",
		Summary:       "Hand in an output or a program; the answer comes once it is on disk",
		DefaultStatus: http.StatusAccepted,
	})
	addOperation(s, anyToken, "GET /v1/submissions/{id}", s.getSubmission, huma.Operation{
		OperationID: "get-submission",
		Summary:     "Get a submission's status and result",
	})
	addOperation(s, adminOnly, "GET /v1/submissions", s.listSubmissions, huma.Operation{
		OperationID: "list-submissions",
		Summary:     "List submissions in pages",
	})
	addOperation(s, adminOnly, "POST /v1/submissions/{id}/rejudge", s.rejudgeSubmission, huma.Operation{
		OperationID:   "rejudge-submission",
		Summary:       "Judge a submission again",
		DefaultStatus: http.StatusAccepted,
	})
	addOperation(s, adminOnly, "POST /v1/problems/{name}/rejudge", s.rejudgeProblem, huma.Operation{
		OperationID:   "rejudge-problem",
		Summary:       "Judge every submission of a problem again",
		DefaultStatus: http.StatusAccepted,
	})

	files, _ := fs.Sub(page, "page") // the name is constant
	s.addHandler(anyone, "GET /{$}", http.FileServerFS(files))
	s.addHandler(anyone, "GET /app.js", http.FileServerFS(files))
	s.addHandler(anyone, "GET /app.css", http.FileServerFS(files))
}

func (s *server) addMonitoringRoutes() {
	addOperation(s, anyone, "GET /healthz", s.health, huma.Operation{
		OperationID: "health",
		Summary:     "Tell whether the service can work",
	})
	s.addHandler(anyToken, "GET /metrics", s.Metrics)
	s.api.OpenAPI().AddOperation(&huma.Operation{
		OperationID: "metrics",
		Method:      http.MethodGet,
		Path:        "/metrics",
		Summary:     "Get metrics in Prometheus's text format",
		Security:    anyToken.security(),
		Responses:   map[string]*huma.Response{"200": {Description: "OK"}},
	})
}

// addFallbacks says who is told that a route does not exist. Where the routes
// need a token, a caller without one gets 401 for a mistyped request too.
func (s *server) addFallbacks() {
	s.router.openFallback("/", anyone)
	s.router.openFallback("/v1", anyone) // or it would match /v1/
	s.router.openFallback("/v1/", anyToken)
	s.router.openFallback("/metrics", anyToken)
}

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

// addOperation adds a route that takes and gives JSON. The handler's errors become problem documents.
func addOperation[In, Out any](s *server, who access, pattern string, handle func(context.Context, *In) (*Out, error), operation huma.Operation) {
	operation.Method, operation.Path, _ = strings.Cut(pattern, " ")
	operation.Security = who.security()
	operation.MaxBodyBytes = maxBody + 1 // huma refuses a body that reaches its limit
	operation.BodyReadTimeout = -1       // the server has its own
	huma.Register(s.api, operation, func(ctx context.Context, in *In) (*Out, error) {
		out, err := handle(ctx, in)
		if err != nil {
			return nil, s.asStatusError(ctx, err)
		}
		return out, nil
	})
	s.router.open(pattern, who)
}
