package problem

import (
	"path"
	"slices"

	"github.com/bmatcuk/doublestar/v4"
)

// A Solution is an example submission, with what its package promises of it.
type Solution struct {
	Path     string
	Language string // if the package names it
	Entry    string // the file or class to start from, if the package names it
	Promises []Promise
	IsModel  bool // the package names it as the one that makes the answers
}

// A Promise is about the results on some cases. Its verdicts are AC, WA, TLE and RTE.
type Promise struct {
	Cases string // a pattern of case or group ids; empty for all

	Permitted []string  // each case gets one of these
	Required  []string  // some case gets one of these
	Overall   string    // the whole submission gets this
	Suffices  string    // if the whole submission gets this, the promise is kept whatever the cases got
	Score     []float64 // the least and the most
	Message   string    // some case's message holds this

	// BoundsTimeLimit is set if the time limit must leave room for these cases.
	BoundsTimeLimit bool
	// ExceedsTimeLimit is set if the slowest of these cases must be past the time limit by its margin.
	ExceedsTimeLimit bool
}

// Covers reports whether the promise is about the case or group id.
func (p Promise) Covers(id string) bool { return p.Cases == "" || MatchesPath(p.Cases, id) }

// Names reports whether the promise is about the case or group id itself, and not only about one above it. The whole has the id "".
func (p Promise) Names(id string) bool {
	isMatch, _ := doublestar.Match(p.Cases, id)
	return isMatch && (id == "") == (p.Cases == "")
}

// BoundsTimeLimit reports whether the time limit must leave room for the solution on a case.
func (s Solution) BoundsTimeLimit(caseID string) bool {
	return slices.ContainsFunc(s.Promises, func(p Promise) bool { return p.BoundsTimeLimit && p.Covers(caseID) })
}

// MustBeAccepted reports whether the solution is promised to pass every case.
func (s Solution) MustBeAccepted() bool {
	return slices.ContainsFunc(s.Promises, func(p Promise) bool { return p.Cases == "" && slices.Equal(p.Permitted, []string{"AC"}) })
}

// MatchesPath reports whether a glob pattern matches name or a folder above it.
func MatchesPath(pattern, name string) bool {
	for ; name != "."; name = path.Dir(name) {
		if ok, _ := doublestar.Match(pattern, name); ok {
			return true
		}
	}
	return false
}
