package api

import (
	"slices"

	"github.com/arbiter/arbiter/host"
)

// visible returns what the caller may see of a result. p is nil if the problem is gone.
func visible(r *host.Result, p *host.Problem, c caller) *host.Result {
	if r == nil || c.isAdmin {
		return r
	}
	shown := redact(*r, p)
	shown.Tests = slices.Clone(r.Tests)
	for i := range shown.Tests {
		shown.Tests[i].Result = redact(shown.Tests[i].Result, p)
	}
	return &shown
}

func redact(r host.Result, p *host.Problem) host.Result {
	r.JuryNote = ""
	decidedBy := r.Case
	if decidedBy == "" && len(r.Tests) > 0 {
		decidedBy = r.Tests[0].Case // whose figure, and perhaps message, an accepted program has
	}
	isSecret := decidedBy != "" && (p == nil || !p.SubmitAnswer && !slices.Contains(p.Cases, host.Case{ID: decidedBy, Open: true}))
	if isSecret {
		r.Figure = nil
	}
	switch {
	case r.Verdict == host.JE:
		r.Message = "the judge failed, through no fault of the submission"
	case isSecret && secretMessages[r.Verdict] != "":
		// A checker may tell of the input, and a program can copy it to its output or its exit status.
		r.Message = secretMessages[r.Verdict]
	}
	return r
}

var secretMessages = map[host.Verdict]string{
	host.AC:  "accepted",
	host.PC:  "the output earns only some of the points of a secret case",
	host.WA:  "the output is wrong on a secret case",
	host.RTE: "the program crashed on a secret case",
	host.PE:  "the output of a secret case cannot be read",
}
