package contest

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/arbiter/arbiter/host/internal/engine/judge"
	"github.com/arbiter/arbiter/host/internal/testkit/testenv"
	"github.com/arbiter/arbiter/host/internal/testkit/testjudge"
)

func TestWhyAFileIsUnreadableNamesNoPath(t *testing.T) {
	dir := testenv.Folder(t, work(testenv.Files{"a/A@2.py/inside": ""}))
	p := &contestProblem{label: "A"}
	var err error
	p.Problem, err = openJudge(t).Problem("findtour")
	testenv.Must(t, err)
	defer p.Release()
	c := &contest{dir: dir, config: &config{Problems: problemList{p}}}

	for name, file := range map[string]string{"gone since it was listed": "A@1.py", "now a folder": "A@2.py"} {
		t.Run(name, func(t *testing.T) {
			_, err := c.readSubmission(fileInfo{team: "a", name: file, regular: true})
			if err == nil || strings.Contains(err.Error(), dir) || errors.As(err, new(*fs.PathError)) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestABrokenLanguagesFileIsTheJurysFault(t *testing.T) {
	files := testenv.Files{"contest.yaml": "problems: {A: findtour}", "languages.yaml": "perl: ["}
	dir := testenv.Folder(t, files, work(testenv.Files{"a/A.py": "print(1)"}))
	j := testjudge.Open(t, judge.Options{LanguagesFile: filepath.Join(dir, "languages.yaml")})
	var board *Board
	testenv.Must(t, Run(t.Context(), j, dir, Options{Progress: func(int) {}, Publish: func(b *Board) error {
		board = b
		return nil
	}}))
	if len(board.Ignored) > 0 || len(board.Pending) != 1 || !strings.Contains(board.Pending[0].Reason, "languages.yaml") {
		t.Errorf("not judged: %v; pending: %v", board.Ignored, board.Pending)
	}
}
