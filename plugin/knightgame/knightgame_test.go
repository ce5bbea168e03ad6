package knightgame

import (
	"encoding/xml"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/arbiter/arbiter/plugin/internal/tour"
	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/checkertest"
)

// bundled returns the content of the bundled problem's files that match pattern, by their paths.
func bundled(t *testing.T, pattern string) map[string]string {
	paths, _ := filepath.Glob("../../problems/knightgame/data/" + pattern)
	if len(paths) == 0 {
		t.Fatalf("no file matches %s", pattern)
	}
	contents := map[string]string{}
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		contents[path] = string(content)
	}
	return contents
}

func TestTheSamplesAreWhatTheJudgeSays(t *testing.T) {
	scripts := bundled(t, "sample/*.interaction")
	for path, input := range bundled(t, "sample/*.in") {
		script := scripts[strings.TrimSuffix(path, ".in")+".interaction"]
		checkertest.Play(t, New(), []checkertest.Dialogue{{Name: filepath.Base(path), Input: input, Script: script, Want: checker.Accepted}})
	}
}

func perfectPlayer(judge io.ReadWriter) {
	var size tour.Size
	var said string
	_, _ = fmt.Fscan(judge, &size.Rows, &size.Cols)
	p := &position{size: size}
	for {
		_, err := fmt.Fscan(judge, &said)
		square, isMove := parseSquare(said)
		if err != nil || !isMove {
			return
		}
		p.move(square)
		p.move(p.bestMove())
		fmt.Fprintln(judge, name(p.knight()))
	}
}

func TestEverySecretCaseCanBeWon(t *testing.T) {
	for path, input := range bundled(t, "secret/*.in") {
		checkertest.Play(t, New(), []checkertest.Dialogue{{Name: filepath.Base(path), Input: input, Opponent: perfectPlayer, Want: checker.Accepted}})
	}
}

func TestABrokenTestIsAJudgeError(t *testing.T) {
	checkertest.Play(t, New(), []checkertest.Dialogue{
		{Name: "it cannot be won", Input: "5 5 a1", WantError: true},
		{Name: "there is no first move", Input: "3 3 b2", WantError: true},
		{Name: "too large", Input: "13 4 a1", WantError: true},
		{Name: "off the board", Input: "3 4 a4", WantError: true},
		{Name: "no square", Input: "3 4 11", WantError: true},
		{Name: "more follows", Input: "3 4 a1 b3", WantError: true},
		{Name: "an argument", Input: "3 4 a1", Args: []string{"easy"}, WantError: true},
	})
}

// judge plays from b1 on a 3×4 board, against a program that prints its moves without listening.
func judge(t *testing.T, moves string, explain bool) (v checker.Verdict, unread int) {
	t.Helper()
	printed := strings.NewReader(moves)
	program := struct {
		io.Reader
		io.Writer
	}{iotest.OneByteReader(printed), io.Discard}
	v, err := New()(t.Context(), &checker.Case{Input: checker.Bytes([]byte("3 4 b1")), Explain: explain}, program)
	if err != nil {
		t.Fatal(err)
	}
	return v, printed.Len()
}

func TestEachRejectionHasItsReason(t *testing.T) {
	for _, c := range []struct{ name, moves, code, message string }{
		{"a word", "hello\n", "unreadable", `move 1: expected a square such as b3, found "hello"`},
		{"a capital", "D2\n", "unreadable", `move 1: expected a square such as b3, found "D2"`},
		{"a number that would wrap to d2", "d4294967298\n", "unreadable", `move 1: expected a square such as b3, found "d4294967298"`},
		{"far away", "z9\n", "off_board", "move 1: z9 is off the board, which runs from a1 to d3"},
		{"over the edge", "d0\n", "off_board", "move 1: d0 is off the board, which runs from a1 to d3"},
		{"a king's move", "b2\n", "illegal_move", "move 1: b1 to b2 is not a knight's move"},
		{"standing still", "b1\n", "illegal_move", "move 1: b1 to b1 is not a knight's move"},
		{"going back", "d2\nd2\n", "visited", "move 3: the knight has been on d2 already"},
		{"a losing move", "c3\nb2\nc1\n", "lost", "you cannot move from a2; the mistake was move 1, b1 to c3"},
	} {
		t.Run(c.name, func(t *testing.T) {
			const more = "a1\n"
			v, unread := judge(t, c.moves+more, false)
			if v.Code() != c.code || v.Message() != c.message {
				t.Errorf("got %s: %s", v.Code(), v.Message())
			}
			if unread != len(more) {
				t.Errorf("%d bytes are unread, not the %d that follow the fault", unread, len(more))
			}
		})
	}
	t.Run("an early end", func(t *testing.T) {
		v, _ := judge(t, "d2\n", false)
		if v.Code() != "abandoned" || v.Message() != "the output ends before move 3, with the knight on b3" {
			t.Errorf("got %s: %s", v.Code(), v.Message())
		}
	})
}

func TestThePicture(t *testing.T) {
	if v, _ := judge(t, "d2 b2", false); v.Figure() != (checker.Figure{}) {
		t.Error("one was drawn although none was asked for")
	}
	v, _ := judge(t, "d2 b2", true)
	const want = `    a  b  c  d
  ┌────────────
3 │ · [2] ·  ·
2 │ · [·] ·  1
1 │ ·  0  ·  ·
odd moves are yours
`
	if got := v.Figure().Text; got != want {
		t.Errorf("got\n%s", got)
	}
	v, _ = judge(t, "<&", true)
	var svg struct {
		Title string `xml:"title"`
	}
	if err := xml.Unmarshal([]byte(v.Figure().SVG), &svg); err != nil || svg.Title != v.Message() {
		t.Errorf("the SVG's title is %q, %v", svg.Title, err)
	}
}
