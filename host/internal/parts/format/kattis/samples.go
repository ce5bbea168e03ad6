package kattis

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/arbiter/arbiter/host/internal/model/problem"
)

const sampleDir = "data/sample"

// readSamples finds what contestants are shown of each sample.
func (l *loader) readSamples() error {
	var ids []string
	for _, c := range l.Cases {
		if strings.HasPrefix(c.ID, "sample/") {
			ids = append(ids, c.ID)
		}
	}
	if l.NeedsProgram() && l.IsDir(sampleDir) {
		// A dialogue needs no case beside it. It is then shown, and not run.
		err := l.Walk(sampleDir, func(name string, _ fs.FileInfo) error {
			if base, ok := strings.CutSuffix(name, ".interaction"); ok {
				ids = append(ids, strings.TrimPrefix(base, "data/"))
			}
			return nil
		})
		if err != nil {
			return err
		}
		slices.Sort(ids)
		ids = slices.Compact(ids)
	}
	for _, id := range ids {
		if sample := l.sample(id); sample != (problem.Sample{ID: id}) {
			l.Samples = append(l.Samples, sample)
		} else {
			l.Warn("data/%s.in is not shown, because it is for the interactor alone; add %s.interaction", id, path.Base(id))
		}
	}
	return nil
}

func (l *loader) sample(id string) problem.Sample {
	base := "data/" + id
	if !l.NeedsProgram() {
		return problem.Sample{ID: id, Input: base + ".in", Answer: base + ".ans"}
	}
	firstOf := func(extensions ...string) string {
		for _, extension := range extensions {
			if l.Exists(base + extension) {
				return base + extension
			}
		}
		return ""
	}
	interaction := firstOf(".interaction")
	inputs := []string{".in.statement", ".in.download"}
	answers := []string{".out", ".ans.statement", ".ans.download"}
	if !l.Interactive && interaction == "" { // otherwise these two may hold what the program must find out
		inputs = append(inputs, ".in")
		answers = append(answers, ".ans")
	}
	return problem.Sample{ID: id, Interaction: interaction, Input: firstOf(inputs...), Answer: firstOf(answers...)}
}
