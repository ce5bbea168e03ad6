package api

import "net/http"

// An access says who may call a route.
type access int

const (
	nobody    access = iota // what a route gets by stating nothing
	anyone                  // no token is needed
	anyToken                // either token, if the service has any
	adminOnly               // the admin's token
)

// A route is what the middleware knows of a request's destination.
type route struct {
	access      access
	exists      bool
	takesUpload bool
}

// A router is a mux that knows who may call each of its patterns.
type router struct {
	*http.ServeMux
	// access has every pattern of the mux.
	access map[string]access
	// fallbacks match what the mux does not, and only say who may be told so.
	fallbacks      *http.ServeMux
	fallbackAccess map[string]access
}

func newRouter() *router {
	return &router{
		ServeMux:       http.NewServeMux(),
		access:         map[string]access{},
		fallbacks:      http.NewServeMux(),
		fallbackAccess: map[string]access{},
	}
}

// Handle adds a route that answers nobody until it is opened.
func (rt *router) Handle(pattern string, handler http.Handler) {
	rt.ServeMux.Handle(pattern, handler)
	rt.access[pattern] = nobody
}

// HandleFunc is Handle for a function. huma adds its routes through it.
func (rt *router) HandleFunc(pattern string, handler func(http.ResponseWriter, *http.Request)) {
	rt.Handle(pattern, http.HandlerFunc(handler))
}

// open says who may call a route that has been added.
func (rt *router) open(pattern string, who access) {
	if _, exists := rt.access[pattern]; !exists {
		panic("there is no route " + pattern + " to open")
	}
	rt.access[pattern] = who
}

// openFallback says who gets 404 or 405 for a request that matches the pattern and no route.
func (rt *router) openFallback(pattern string, who access) {
	rt.fallbacks.Handle(pattern, http.NotFoundHandler())
	rt.fallbackAccess[pattern] = who
}

func (rt *router) find(r *http.Request) route {
	if _, pattern := rt.Handler(r); pattern != "" {
		return route{access: rt.access[pattern], exists: true, takesUpload: pattern == uploadRoute}
	}
	_, pattern := rt.fallbacks.Handler(r)
	return route{access: rt.fallbackAccess[pattern]}
}

// refuseUnrouted tells a wrong method from a wrong path. The mux would say so in plain text.
func (s *server) refuseUnrouted(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if callOf(r.Context()).route.exists {
			next.ServeHTTP(w, r)
			return
		}
		status := http.StatusNotFound
		for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodDelete} {
			if s.router.find(&http.Request{Method: method, URL: r.URL, Host: r.Host}).exists {
				w.Header().Add("Allow", method)
				status = http.StatusMethodNotAllowed
			}
		}
		s.refuse(w, r, status, "no route has this method and path; /openapi.json lists those that there are")
	})
}
