package grade

import (
	"cmp"
	"fmt"

	"github.com/arbiter/arbiter/host/internal/model/problem"
	"github.com/arbiter/arbiter/host/internal/model/result"
)

// Part is [Submission] for one case or group. The result names the part, and has
// no score, since the problem's points depend on cases that did not run. It is AC
// only if every case that ran is, whatever the group would forgive.
func Part(p *problem.Problem, part problem.Item, allCases bool, sources Sources) (result.Result, error) {
	t := newTally(p, allCases, sources)
	total, err := t.item(part)
	r := result.New(p.Name, "", p.Root.MaxScore)
	r.Only = part.ID()
	r.Tests = t.tests
	if err != nil {
		return r, err
	}
	r.Groups = t.groups
	if cause := cmp.Or(total.cause, t.firstNotAccepted()); cause != nil {
		return withReasonOf(cause, r), nil
	}
	r.Figure = t.firstFigure
	message := fmt.Sprintf("accepted on %s alone: %d of the problem's %d cases ran", r.Only, len(t.tests), len(p.Cases))
	return r.Unscored(result.AC, result.CodeOK, message), nil
}
