package verify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/arbiter/arbiter/host/internal/model/grade"
	"github.com/arbiter/arbiter/host/internal/model/problem"
	"github.com/arbiter/arbiter/host/internal/model/result"
)

// breach says how a result breaks a promise, or returns "".
func (v *verification) breach(promise problem.Promise, r result.Result) string {
	required := len(promise.Required) == 0
	mentioned := promise.Message == ""
	for _, t := range r.Tests {
		if !promise.Covers(t.Case) {
			continue
		}
		verdict := v.inFormatTerms(t.Result)
		if len(promise.Permitted) > 0 && !slices.Contains(promise.Permitted, verdict) {
			return fmt.Sprintf("only %s is permitted, but %s gets %s: %s", strings.Join(promise.Permitted, " or "), t.Case, t.Verdict, t.Message)
		}
		required = required || slices.Contains(promise.Required, verdict)
		mentioned = mentioned || strings.Contains(t.Message+"\n"+t.JuryNote, promise.Message)
	}
	scores := []result.GroupResult{{Score: *r.Score}}
	if promise.Cases != "" {
		scores = slices.DeleteFunc(slices.Clone(r.Groups), func(g result.GroupResult) bool { return !promise.Covers(g.Group) })
	}
	for _, g := range scores {
		if s := promise.Score; len(s) > 0 && (g.Score < s[0]-grade.Tolerance || g.Score > s[1]+grade.Tolerance) {
			return fmt.Sprintf("its score should be from %v to %v, but is %v", s[0], s[1], g.Score)
		}
	}
	switch {
	case !required:
		return fmt.Sprintf("some case should get %s, but none does", strings.Join(promise.Required, " or "))
	case !mentioned:
		return fmt.Sprintf("some case's message should hold %q, but none does", promise.Message)
	case promise.Overall != "" && promise.Overall != string(r.Verdict):
		return fmt.Sprintf("it should get %s, but gets %s", promise.Overall, r.Verdict)
	}
	return ""
}

// inFormatTerms maps a verdict to the four that the package format knows.
func (v *verification) inFormatTerms(r result.Result) string {
	switch {
	case v.acceptable(r):
		return string(result.AC)
	case r.Verdict == result.MLE:
		return string(result.RTE)
	case r.Verdict == result.PC, r.Verdict == result.PE, r.Verdict == result.OLE:
		return string(result.WA)
	}
	return string(r.Verdict)
}
