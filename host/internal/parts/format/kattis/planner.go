package kattis

import (
	"path"

	"github.com/arbiter/arbiter/host/internal/model/problem"
)

// A planner gives cases that are not on disk yet the settings of their folders.
type planner struct {
	*loader
	folders map[string]settings
}

// planner works on a copy, since the problem is in use by now and takes no more warnings.
func (l *loader) planner() *planner {
	draft := *l.Problem
	draft.Warnings, draft.Lacks = nil, nil
	return &planner{loader: &loader{Problem: &draft, config: l.config}, folders: map[string]settings{}}
}

func (p *planner) plan(id string) *problem.Case {
	base := "data/" + id
	return p.readCase(base, p.settingsOf(path.Dir(id)), func(name string) bool { return name == base+".ans" || p.Exists(name) })
}

func (p *planner) settingsOf(id string) settings {
	if _, isKnown := p.folders[id]; !isKnown {
		var inherited settings
		if id != "." {
			inherited = p.settingsOf(path.Dir(id))
		}
		f := &folder{id: id}
		p.readSettings(f, inherited)
		p.folders[id] = f.settings
	}
	return p.folders[id]
}
