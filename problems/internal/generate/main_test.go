package main

import (
	"io/fs"
	"testing"

	"github.com/arbiter/arbiter/problems"
)

func TestTheBundledDataIsWhatIsGenerated(t *testing.T) {
	for name, want := range files() {
		if got, err := fs.ReadFile(problems.FS, name); err != nil || string(got) != want {
			t.Errorf("%s differs; run go generate ./problems", name)
		}
	}
}
