package api

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/arbiter/arbiter/host/internal/base/logging"
)

// A caller is who makes a request.
type caller struct {
	requestID string
	isAdmin   bool
}

type callerKey struct{}

func callerOf(ctx context.Context) caller {
	c, _ := ctx.Value(callerKey{}).(caller)
	return c
}

// ServeHTTP admits or refuses a request before any of its body is read.
func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	c := caller{requestID: requestID(r)}
	header := w.Header()
	header.Set("X-Request-Id", c.requestID)
	header.Set("X-Content-Type-Options", "nosniff")
	isAPI := strings.HasPrefix(r.URL.Path, "/v1/") || r.URL.Path == "/metrics"
	if !isAPI {
		header.Set("Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'")
	}
	var refusal *huma.ErrorModel
	refuse := func(status int, why string) {
		refusal = &huma.ErrorModel{Status: status, Title: http.StatusText(status), Detail: why}
	}
	given := bearerToken(r)
	c.isAdmin = matches(given, s.AdminToken)
	size := r.ContentLength
	if size < 0 {
		size = maxBody
	}
	_, pattern := s.mux.Handler(r)
	switch isOpen := s.Token == "" && s.AdminToken == ""; {
	case isOpen && !IsLoopback(r.Host): // a site may point its own name at this machine
		refuse(http.StatusForbidden, "without a token, the service answers only to localhost")
	case isOpen && s.origins.Check(r) != nil, isOpen && isAPI && isForeign(r):
		refuse(http.StatusForbidden, "without a token, the service does not answer pages of other sites")
	case !isOpen && isAPI && !c.isAdmin && !matches(given, s.Token):
		header.Set("WWW-Authenticate", "Bearer")
		refuse(http.StatusUnauthorized, "the token is missing or wrong; send it as Authorization: Bearer TOKEN")
	case pattern == "":
		refuse(s.unrouted(r, header), "no route has this method and path; /openapi.json lists those that there are")
	case size > maxBody:
		refuse(http.StatusRequestEntityTooLarge, fmt.Sprintf("the body is larger than the limit of %d MiB", maxBody>>20))
	case !s.bodies.TryAcquire(size):
		header.Set("Retry-After", "2")
		refuse(http.StatusTooManyRequests, "too many large requests are under way")
	default:
		defer s.bodies.Release(size)
		if r.ContentLength < 0 { // it may yet turn out too large, and the route would close it
			defer discardRest(w, r.Body)
			r.Body = io.NopCloser(r.Body)
		}
		s.mux.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), callerKey{}, c)))
		return
	}
	s.Log.Debug("request refused", logging.Request, c.requestID, "status", refusal.Status)
	writeRefusal(w, r, refusal)
}

// writeRefusal answers at once, whatever the client has yet to send.
func writeRefusal(w http.ResponseWriter, r *http.Request, refusal *huma.ErrorModel) {
	document, _ := json.Marshal(refusal) // strings and a number cannot fail
	w.Header().Set("Content-Type", "application/problem+json")
	w.Header().Set("Content-Length", strconv.Itoa(len(document)+1))
	controller := http.NewResponseController(w)
	if r.ContentLength != 0 {
		w.Header().Set("Connection", "close")
		_ = controller.EnableFullDuplex()
	}
	w.WriteHeader(refusal.Status)
	_, _ = w.Write(append(document, '\n'))
	if r.ContentLength != 0 && controller.Flush() == nil {
		discardRest(w, r.Body)
	}
}

// unrouted tells a wrong method from a wrong path. The mux would say so in plain text.
func (s *server) unrouted(r *http.Request, header http.Header) int {
	status := http.StatusNotFound
	for _, method := range []string{http.MethodGet, http.MethodPost} {
		if _, pattern := s.mux.Handler(&http.Request{Method: method, URL: r.URL, Host: r.Host}); pattern != "" {
			header.Add("Allow", method)
			status = http.StatusMethodNotAllowed
		}
	}
	return status
}

// requestID keeps the id that a proxy or a site gave, if it is harmless in a log.
func requestID(r *http.Request) string {
	id := r.Header.Get("X-Request-Id")
	if id == "" || len(id) > 64 || strings.ContainsFunc(id, func(c rune) bool { return c <= ' ' || c > '~' }) {
		return strings.ToLower(rand.Text()[:16])
	}
	return id
}

func bearerToken(r *http.Request) string {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}

// matches compares digests, so that its time says nothing of the token, not even its length.
func matches(given, token string) bool {
	if given == "" || token == "" {
		return false
	}
	a, b := sha256.Sum256([]byte(given)), sha256.Sum256([]byte(token))
	return subtle.ConstantTimeCompare(a[:], b[:]) == 1
}

// isForeign covers the safe methods too, which CrossOriginProtection lets through.
func isForeign(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	return origin != "" && origin != "http://"+r.Host && origin != "https://"+r.Host
}

// IsLoopback reports whether an address, with or without a port, can only mean this machine.
func IsLoopback(address string) bool {
	name, _, err := net.SplitHostPort(address)
	if err != nil {
		name = strings.Trim(address, "[]")
	}
	ip, err := netip.ParseAddr(name)
	return strings.EqualFold(name, "localhost") || err == nil && ip.IsLoopback()
}
