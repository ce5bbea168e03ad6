package contest_test

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/go-hclog"

	"github.com/arbiter/arbiter/host"
	"github.com/arbiter/arbiter/host/internal/testkit/testenv"
	"github.com/arbiter/arbiter/host/internal/uses/contest"
	"github.com/arbiter/arbiter/plugin/builtin"
)

func TestMain(m *testing.M) {
	host.Init(builtin.Checkers())
	os.Exit(m.Run())
}

// three is a contest whose problems want the answer 3, so that no compiler is needed.
var three = testenv.Files{
	"contest.yaml":        "problems: {A: ./p, B: ./p}\n",
	"p/problem.yaml":      "problem_format_version: 2025-09\nname: Three\nuuid: u\ntype: submit-answer\n",
	"p/data/secret/1.in":  "",
	"p/data/secret/1.ans": "3\n",
}

func work(files testenv.Files) testenv.Files {
	placed := testenv.Files{}
	for name, content := range files {
		placed["submissions/"+name] = content
	}
	return placed
}

// judge runs the contest, and returns its board and how many tries were judged.
func judge(t *testing.T, dir string, options contest.Options) (board *contest.Board, judged int) {
	t.Helper()
	var log bytes.Buffer
	j, err := host.Open(host.Options{Logger: hclog.New(&hclog.LoggerOptions{Output: &log})})
	testenv.Must(t, err)
	options.Progress = func(int) {}
	options.Publish = func(b *contest.Board) error {
		board = b
		return nil
	}
	testenv.Must(t, contest.Run(t.Context(), j, dir, options))
	testenv.Must(t, j.Close())
	return board, strings.Count(log.String(), " judged:")
}

func standing(b *contest.Board) string {
	var rows []string
	for _, r := range b.Rows {
		rows = append(rows, fmt.Sprintf("%d %s %d %d %v", r.Rank, r.Team, r.Solved, r.Penalty, r.Score))
	}
	return strings.Join(rows, "; ")
}

func expect(t *testing.T, b *contest.Board, want string) {
	t.Helper()
	if got := standing(b); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestICPCRules(t *testing.T) {
	dir := testenv.Folder(t, three, testenv.Files{"contest.yaml": "problems: {A: ./p, B: ./p}\nduration: 1h\nstart: 2027-03-01T10:00:00Z"}, work(testenv.Files{
		"red/A@10.txt": "4", "red/A@25.txt": "3", "red/A@30.txt": "4", "red/B@50.txt": "3",
		"blue/A@40.txt": "3", "blue/b@55.txt": "3",
		"green/A@9.txt": "3", "green/B@3.txt": "4", "green/B@60.txt": "3",
		"Grey/B.txt":  "3",
		"white/C.txt": "3", "white/A@x.txt": "3", "white/A.txt~": "4", "white/.DS_Store": "", "stray.txt": "",
	}))
	handedIn := time.Date(2027, 3, 1, 10, 9, 59, 0, time.UTC)
	testenv.Must(t, os.Chtimes(dir+"/submissions/Grey/B.txt", handedIn, handedIn))
	board, _ := judge(t, dir, contest.Options{})
	expect(t, board, "1 red 2 95 2; 2 blue 2 95 2; 3 green 1 9 1; 3 Grey 1 9 1; 5 white 0 0 0")
	if len(board.Ignored) != 4 {
		t.Errorf("ignored: %v", board.Ignored)
	}
}

func TestPointsAndJudgeErrors(t *testing.T) {
	testenv.Need(t, "sh")
	dir := testenv.Folder(t, three, testenv.Files{
		"contest.yaml":   "problems: {A: ./p}\nscoring: points",
		"p/problem.yaml": "problem_format_version: 2025-09\nname: Echo\nuuid: u\ntype: [scoring, submit-answer]\n",
		"p/checker.yaml": "{program: c.sh, protocol: cms}", "p/c.sh": `cat "$3"`,
	}, work(testenv.Files{"a/A@1.txt": "0.7", "a/A@2.txt": "0.2", "b/A@1.txt": "oops", "b/A@2.txt": "1", "c/A@9.txt": "0.7"}))
	for _, want := range []int{5, 1} { // the judge error is tried again
		board, judged := judge(t, dir, contest.Options{})
		expect(t, board, "1 b 1 0 100; 2 a 0 0 70; 2 c 0 0 70")
		if cell := board.Rows[0].Problems[0]; judged != want || cell.Pending != 1 || cell.Tries != 1 || len(board.Pending) != 1 {
			t.Errorf("%d judged; %+v", judged, cell)
		}
	}
}

func TestOnlyWhatChangedIsJudged(t *testing.T) {
	dir := testenv.Folder(t, three, work(testenv.Files{"a/A@5.txt": "3", "b/A@7.txt": "4"}))
	for _, step := range []struct {
		change  testenv.Files
		rejudge bool
		judged  int
		want    string
	}{
		{nil, false, 2, "1 a 1 5 1; 2 b 0 0 0"},
		{work(testenv.Files{"a/A@5.txt": "3"}), false, 0, "1 a 1 5 1; 2 b 0 0 0"},
		{work(testenv.Files{"b/A@7.txt": "3 "}), false, 1, "1 a 1 5 1; 2 b 1 7 1"},
		{nil, true, 2, "1 a 1 5 1; 2 b 1 7 1"},
		{testenv.Files{"p/checker.yaml": "{plugin: tokens, args: [space_change_sensitive]}", "p/data/secret/1.ans": "3"}, false, 2, "1 a 1 5 1; 2 b 0 0 0"},
	} {
		testenv.Write(t, dir, step.change)
		board, judged := judge(t, dir, contest.Options{Rejudge: step.rejudge})
		expect(t, board, step.want)
		if judged != step.judged {
			t.Errorf("after %v, %d were judged", step.change, judged)
		}
	}
}

func TestAnInterruptedRunResumes(t *testing.T) {
	const tries, leftAtInterrupt = 20, 5
	files := testenv.Files{}
	for minute := range tries {
		files[fmt.Sprintf("a/A@%d.txt", minute)] = fmt.Sprint(tries + 2 - minute) // the last is right
	}
	dir := testenv.Folder(t, three, work(files))
	j, err := host.Open(host.Options{})
	testenv.Must(t, err)
	defer j.Close()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	err = contest.Run(ctx, j, dir, contest.Options{Progress: func(left int) {
		if left == leftAtInterrupt {
			interrupt()
		}
	}})
	board, judged := judge(t, dir, contest.Options{})
	expect(t, board, "1 a 1 399 1")
	if !errors.Is(err, context.Canceled) || judged == 0 || judged > leftAtInterrupt {
		t.Errorf("after %v, %d were judged", err, judged)
	}
}

func watchUntil(t *testing.T, dir string, done func(*contest.Board) bool) {
	j, err := host.Open(host.Options{})
	testenv.Must(t, err)
	defer j.Close()
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	testenv.Must(t, contest.Run(ctx, j, dir, contest.Options{Watch: true, Progress: func(int) {}, Publish: func(b *contest.Board) error {
		if done(b) {
			stop()
		}
		return nil
	}}))
}

func TestWatchCountsEachContent(t *testing.T) {
	dir := testenv.Folder(t, three, work(testenv.Files{"a/A.txt": "4"}))
	next := []string{"5", "3"}
	watchUntil(t, dir, func(b *contest.Board) bool {
		cell := b.Rows[0].Problems[0]
		if cell.Tries == 3-len(next) && len(next) > 0 {
			testenv.Write(t, dir, work(testenv.Files{"a/A.txt": next[0]}))
			next = next[1:]
		}
		return cell.Solved
	})
	testenv.Must(t, os.Remove(dir+"/submissions/a/A.txt"))
	board, judged := judge(t, dir, contest.Options{})
	expect(t, board, "1 a 1 40 1")
	if judged != 0 {
		t.Errorf("%d were judged again", judged)
	}
}

func TestRenamingMakesNoSecondTry(t *testing.T) {
	dir := testenv.Folder(t, three, work(testenv.Files{"d/A.txt": "4"}))
	hasTried := func(team string) func(*contest.Board) bool {
		return func(b *contest.Board) bool {
			return slices.ContainsFunc(b.Rows, func(r *contest.Row) bool { return r.Team == team && r.Problems[0].Tries > 0 })
		}
	}
	watchUntil(t, dir, hasTried("d"))
	testenv.Must(t, os.Rename(dir+"/submissions/d", dir+"/submissions/Dave"))
	watchUntil(t, dir, hasTried("Dave"))
	testenv.Must(t, os.Rename(dir+"/submissions/Dave/A.txt", dir+"/submissions/Dave/A@3.txt"))
	board, _ := judge(t, dir, contest.Options{})
	if last := board.Rows[len(board.Rows)-1]; len(board.Rows) != 1 || last.Team != "Dave" || last.Problems[0].Tries != 1 {
		t.Errorf("%s; %+v", standing(board), last.Problems[0])
	}
}

func TestWorkFromBeforeTheStartIsPointedOut(t *testing.T) {
	dir := testenv.Folder(t, three, testenv.Files{"contest.yaml": "problems: {A: ./p}\nstart: 2200-01-01T10:00:00Z"}, work(testenv.Files{"a/A.txt": "3", "b/A@5.txt": "3"}))
	board, _ := judge(t, dir, contest.Options{})
	expect(t, board, "1 a 1 0 1; 2 b 1 5 1")
	if len(board.Warnings) != 1 || board.Warnings[0].File != "submissions/a/A.txt" {
		t.Errorf("%v", board.Warnings)
	}
}

func TestNamesStayText(t *testing.T) {
	names := map[string]string{"=1+1": "'=1+1", "a;@b": "a;'@b", "007": "'007", "桂馬 & 'co'": "桂馬 & 'co'"}
	files := testenv.Files{}
	for name := range names {
		files[name+"/A.txt"] = "<script>"
	}
	dir := testenv.Folder(t, three, work(files))
	board, _ := judge(t, dir, contest.Options{})
	var text bytes.Buffer
	board.WriteCSV(&text)
	records, err := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(text.Bytes(), []byte("\ufeff")))).ReadAll()
	testenv.Must(t, err)
	for i, row := range board.Rows {
		if got := records[i+1][1]; got != names[row.Team] {
			t.Errorf("%s is written as %s", row.Team, got)
		}
	}
	page := filepath.Join(dir, "page.html")
	testenv.Must(t, board.WriteHTML(page))
	if html, _ := os.ReadFile(page); bytes.Contains(html, []byte("<script")) || !bytes.Contains(html, []byte("桂馬 &amp; &#39;co&#39;")) || bytes.Contains(html, []byte("expected")) {
		t.Errorf("%s", html)
	}
}

// testdata/release1 was saved under --watch by the first release. Its earlier
// tries exist only in .arbiter, so they count only if that opens whole.
func TestResultsOfTheFirstReleaseOpen(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "cup")
	testenv.Must(t, os.CopyFS(dir, os.DirFS("testdata/release1")))
	board, _ := judge(t, dir, contest.Options{})
	expect(t, board, "1 Ферзи 1 12 1; 2 Rooks 1 25 1")
}
