// Package api is arbiterd's HTTP interface.
package api

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"net/http"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
	"github.com/hashicorp/go-hclog"
	"golang.org/x/sync/semaphore"

	"github.com/arbiter/arbiter/host"
	"github.com/arbiter/arbiter/host/internal/base/logging"
	"github.com/arbiter/arbiter/host/internal/parts/catalog"
	"github.com/arbiter/arbiter/host/internal/uses/metrics"
	"github.com/arbiter/arbiter/host/internal/uses/queue"
	"github.com/arbiter/arbiter/host/internal/uses/store"
)

// What one process takes on at once.
const (
	maxBody          = 8 << 20
	maxBodies        = 256 << 20
	maxWaiting       = 1024
	checksPerProblem = 512
)

//go:embed page/index.html page/app.js page/app.css
var page embed.FS

// Config is what the routes work with.
type Config struct {
	Judge   *host.Judge
	Queue   *queue.Queue
	Store   *store.Store
	Metrics *metrics.Metrics
	Log     hclog.Logger

	Token, AdminToken string
	// NoPrograms, if set, is why programs are refused.
	NoPrograms error
	// Stopping ends when the process begins to drain.
	Stopping context.Context
}

type server struct {
	Config
	mux     *http.ServeMux
	api     huma.API
	origins *http.CrossOriginProtection
	bodies  *semaphore.Weighted
	waiting *semaphore.Weighted
	checks  sync.Map // a semaphore for each problem, so that a hanging checker takes only its own
}

// New returns the handler of every route.
func New(config Config) http.Handler {
	s := newServer(config)
	s.addProblemRoutes()
	s.addCheckRoute()
	s.addSubmissionRoutes()
	files, _ := fs.Sub(page, "page") // the name is constant
	for _, path := range []string{"/{$}", "/app.js", "/app.css"} {
		s.mux.Handle("GET "+path, http.FileServerFS(files))
	}
	return s
}

// NewForWorker returns the handler of /healthz and /metrics alone.
func NewForWorker(config Config) http.Handler { return newServer(config) }

func newServer(config Config) *server {
	s := &server{
		Config: config, mux: http.NewServeMux(), origins: http.NewCrossOriginProtection(),
		bodies: semaphore.NewWeighted(maxBodies), waiting: semaphore.NewWeighted(maxWaiting),
	}
	spec := huma.DefaultConfig("arbiterd", "1")
	spec.Info.Description = "Judges outputs and programs. Later releases may add keys, verdicts and codes."
	// The documentation page would load scripts from elsewhere, and the hook would add a $schema key to every body.
	spec.DocsPath, spec.SchemasPath, spec.CreateHooks = "", "", nil
	spec.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		"token": {Type: "http", Scheme: "bearer", Description: "ARBITER_TOKEN or ARBITER_ADMIN_TOKEN"},
		"admin": {Type: "http", Scheme: "bearer", Description: "ARBITER_ADMIN_TOKEN"},
	}
	s.api = humago.New(s.mux, spec)
	huma.Register(s.api, huma.Operation{OperationID: "health", Method: http.MethodGet, Path: "/healthz", Summary: "Tell whether the service can work"}, s.health)
	s.mux.Handle("GET /metrics", s.Metrics)
	s.api.OpenAPI().AddOperation(&huma.Operation{
		OperationID: "metrics", Method: http.MethodGet, Path: "/metrics", Summary: "Get metrics in Prometheus's text format", Security: needs("token"),
		Responses: map[string]*huma.Response{"200": {Description: "OK"}},
	})
	return s
}

func needs(scheme string) []map[string][]string { return []map[string][]string{{scheme: {}}} }

// route registers an operation. Its errors become problem documents.
func route[In, Out any](s *server, scheme, pattern, id, summary string, status int, handle func(context.Context, *In) (*Out, error)) {
	method, path, _ := strings.Cut(pattern, " ")
	operation := huma.Operation{
		OperationID: id, Method: method, Path: path, Summary: summary, DefaultStatus: status,
		Security: needs(scheme), MaxBodyBytes: maxBody + 1, BodyReadTimeout: -1, // the server has its own
	}
	huma.Register(s.api, operation, func(ctx context.Context, in *In) (*Out, error) {
		if scheme == "admin" && !callerOf(ctx).isAdmin {
			return nil, errAdminOnly
		}
		out, err := handle(ctx, in)
		return out, s.asStatus(ctx, err)
	})
}

var errAdminOnly = huma.Error403Forbidden("this needs the admin token, which ARBITER_ADMIN_TOKEN sets")

func tooBusy(why string) error {
	return huma.ErrorWithHeaders(huma.Error429TooManyRequests(why), http.Header{"Retry-After": {"2"}})
}

func (s *server) asStatus(ctx context.Context, err error) error {
	_, isStatus := errors.AsType[huma.StatusError](err)
	switch {
	case err == nil || isStatus:
		return err
	case errors.Is(err, store.ErrNotFound):
		return huma.Error404NotFound(err.Error())
	case errors.Is(err, queue.ErrFull):
		return tooBusy(err.Error())
	case errors.Is(err, store.ErrKeyReused), errors.Is(err, host.ErrUnknownCase), errors.Is(err, host.ErrUnknownLanguage), errors.Is(err, host.ErrBadRequest):
		return huma.Error422UnprocessableEntity(err.Error())
	case ctx.Err() == nil:
		s.Log.Error("request failed", logging.Request, callerOf(ctx).requestID, logging.Error, err)
	}
	// The cause may name files or hosts, so it stays in the log.
	return huma.ErrorWithHeaders(huma.Error503ServiceUnavailable("the service cannot do this now; its log has the cause"), http.Header{"Retry-After": {"2"}})
}

// problem takes a name and never a path. status is that of an unknown one.
func (s *server) problem(name string, status int) (*host.Problem, error) {
	if catalog.IsName(name) && name[0] != '.' {
		if p, err := s.Judge.Problem(name); !errors.Is(err, host.ErrUnknownProblem) {
			return p, err
		}
	}
	return nil, huma.NewError(status, "unknown problem; /v1/problems lists those that there are")
}

// body is an output that has nothing but a JSON body.
type body[T any] struct{ Body T }

// Health is the answer of /healthz.
type Health struct {
	Status string `json:"status" enum:"ok"`
}

func (s *server) health(context.Context, *struct{}) (*body[Health], error) {
	if !s.Queue.Healthy() {
		return nil, huma.Error503ServiceUnavailable("the database does not answer")
	}
	return &body[Health]{Health{"ok"}}, nil
}
