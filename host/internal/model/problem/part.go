package problem

import (
	"fmt"
	"slices"
	"strings"

	"github.com/arbiter/arbiter/shared/checker"
)

// Part returns the case with an id, or else the group. A final slash asks for the
// group. A folder of cases that is not scored as one, such as the samples of a
// pass-fail problem, becomes a group without points.
func (p *Problem) Part(id string) (Item, error) {
	if c := p.byID[id]; c != nil {
		return Item{Case: c}, nil
	}
	folder := &Group{ID: strings.TrimSuffix(id, "/"), Aggregate: Min, StopOnReject: !p.Scoring, Ignored: true}
	if g := p.Root.find(folder.ID); g != nil && len(g.Cases()) > 0 {
		return Item{Group: g}, nil
	}
	for _, c := range p.Cases {
		if strings.HasPrefix(c.ID, folder.ID+"/") {
			folder.Items = append(folder.Items, Item{Case: c})
		}
	}
	if len(folder.Items) == 0 {
		return Item{}, fmt.Errorf("%w or group %s; %s has %s", ErrUnknownCase, checker.Quote(id), p.Name, p.describeCases())
	}
	return Item{Group: folder}, nil
}

// SampleCases returns the samples that a program can be run on in the open, as a group without points.
func (p *Problem) SampleCases() (Item, error) {
	samples := &Group{ID: "sample", Aggregate: Min, Ignored: true}
	for _, c := range p.Cases {
		isShown := slices.ContainsFunc(p.Samples, func(s Sample) bool { return s.ID == c.ID })
		if c.Open && (isShown || strings.HasPrefix(c.ID, "sample/")) {
			samples.Items = append(samples.Items, Item{Case: c})
		}
	}
	if len(samples.Items) == 0 {
		return Item{}, fmt.Errorf("%w: %s has no sample to run", ErrUnknownCase, p.Name)
	}
	return Item{Group: samples}, nil
}

// find returns the group below g that has an id, or nil.
func (g *Group) find(id string) *Group {
	for _, item := range g.Items {
		if item.Group == nil {
			continue
		}
		if item.Group.ID == id {
			return item.Group
		}
		if found := item.Group.find(id); found != nil {
			return found
		}
	}
	return nil
}
