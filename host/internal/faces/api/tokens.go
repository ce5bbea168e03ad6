package api

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"strings"
)

// Tokens are the service's bearer tokens. One that is empty matches nothing.
type Tokens struct {
	User  string
	Admin string
}

// AreSet reports whether there is any token. If not, every local caller is a user, and none is the admin.
func (t Tokens) AreSet() bool { return t.User != "" || t.Admin != "" }

// checkToken admits only the callers that the route names.
func (s *server) checkToken(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		c := callOf(r.Context())
		given := bearerToken(r)
		c.isAdmin = matches(given, s.Tokens.Admin)
		isUser := c.isAdmin || !s.Tokens.AreSet() || matches(given, s.Tokens.User)
		switch who := c.route.access; {
		case who == anyone, who == anyToken && isUser, who == adminOnly && c.isAdmin:
			next.ServeHTTP(w, r)
		case who == nobody:
			s.refuse(w, r, http.StatusForbidden, "this route is open to nobody")
		case !isUser:
			w.Header().Set("WWW-Authenticate", "Bearer")
			s.refuse(w, r, http.StatusUnauthorized, "the token is missing or wrong; send it as Authorization: Bearer TOKEN")
		default:
			s.refuse(w, r, http.StatusForbidden, "this needs the admin token, which ARBITER_ADMIN_TOKEN sets")
		}
	})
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
	givenDigest := sha256.Sum256([]byte(given))
	tokenDigest := sha256.Sum256([]byte(token))
	return subtle.ConstantTimeCompare(givenDigest[:], tokenDigest[:]) == 1
}
