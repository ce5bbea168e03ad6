package problem_test

import (
	"testing"
	"testing/fstest"

	"github.com/arbiter/arbiter/host/internal/model/problem"
)

func TestAPictureIsPublicIfTheStatementNamesIt(t *testing.T) {
	for statement, isPublic := range map[string]bool{
		"![a board](a%20board.png)":                 true,
		`<img src="a board.png">`:                   true,
		`\includegraphics{a board}`:                 true,
		`\includegraphics[width=2cm]{./a board}`:    true,
		`On a board, \emph{a board} is what counts`: false,
	} {
		p := problem.New("sum", "", problem.Tree{Files: fstest.MapFS{"statement/problem.md": {Data: []byte(statement)}, "statement/a board.png": {}}})
		p.Statement = "statement/problem.md"
		if files, err := p.PublicFiles(); err != nil || (len(files) == 1) != isPublic {
			t.Errorf("%s: got %v, %v", statement, files, err)
		}
	}
}
