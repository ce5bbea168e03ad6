package catalog_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/arbiter/arbiter/host/internal/testkit/testenv"
)

func TestEachFolderGetsItsLoader(t *testing.T) {
	pair := testenv.Files{"input/input0.txt": "", "output/output0.txt": ""}
	for want, files := range map[string][]testenv.Files{
		"legacy":                       {testenv.Sum},
		"polygon":                      {testenv.Polygon, testenv.PolygonTests},
		"plain":                        {pair},
		"arbiter generate makes":       {testenv.Polygon},
		"task.yaml: a CMS task":        {pair, {"task.yaml": ""}},
		"testdata: a Hydro task":       {{"problem.yaml": "title: A", "testdata/1.in": "", "testdata/1.out": ""}},
		"it has no problem.yaml":       {{"data/secret/1.in": "", "data/secret/1.ans": ""}},
		"has no problem.yaml":          {{"data/sample/1.in": "", "data/sample/1.ans": ""}},
		"no problem.xml, and no tests": {{"notes.md": ""}},
	} {
		dir := testenv.Folder(t, files...)
		c := newCatalog(t, filepath.Dir(dir))
		v, err := c.Acquire(dir)
		if err != nil {
			if !strings.Contains(err.Error(), want) || !strings.Contains(want, " ") {
				t.Errorf("%s: got %v", want, err)
			}
			continue
		}
		byName := acquire(t, c)
		if v.Format != want || byName.Format != want || !slices.Contains(c.Names(), "sample") {
			t.Errorf("%s: got %s, %s by name, and the list %v", want, v.Format, byName.Format, c.Names())
		}
		v.Release()
		byName.Release()
	}
}
