package standalone_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/internal/standalone"
)

// obey gives the verdict that the output names.
func obey(_ context.Context, c *checker.Case) (checker.Verdict, error) {
	fmt.Println("debugging output, which no judge may see")
	output, err := c.Output.Bytes()
	switch string(output) {
	case "right":
		return checker.Accept("good%s", c.Args), err
	case "wrong":
		return checker.Reject("wrong", "bad").WithNote("secret"), err
	case "half":
		return checker.Partial(0.5, "half"), err
	}
	return checker.Verdict{}, errors.New("broken")
}

func TestMain(m *testing.M) {
	if args := standalone.Args(); len(args) > 0 && args[0] == "--as" {
		os.Exit(standalone.Main(checker.Func(obey), args))
	}
	os.Exit(m.Run())
}

// judge runs a checker in a folder with the files in, ans and out. It returns
// the exit status, both streams, and the feedback files.
func judge(t *testing.T, program, args, output string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range map[string]string{"in": "", "ans": "", "out": output} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.CommandContext(t.Context(), program, strings.Fields(args)...)
	cmd.Dir = dir
	cmd.Stdin = strings.NewReader(output)
	printed, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	report := fmt.Sprintf("%d %s", cmd.ProcessState.ExitCode(), printed)
	feedback, _ := filepath.Glob(filepath.Join(dir, "*.txt"))
	for _, path := range feedback {
		content, _ := os.ReadFile(path)
		report += fmt.Sprintf(" %s: %s", filepath.Base(path), content)
	}
	return strings.Join(strings.Fields(report), " ")
}

func executable(t *testing.T) string {
	t.Helper()
	path, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func TestProtocols(t *testing.T) {
	const testlib, kattis, cms = "--as testlib in out ans", "--as kattis in ans .", "--as cms in ans out"
	for _, c := range []struct{ name, args, output, want string }{
		{"testlib accepts", testlib + " --group 1", "right", "0 ok good[]"},
		{"testlib rejects", testlib, "wrong", "1 wrong answer bad (secret)"},
		{"testlib scores", testlib, "half", "7 points 0.5 half"},
		{"testlib fails", testlib, "", "3 FAIL broken"},
		{"kattis accepts", kattis + " flag", "right", "42 judgemessage.txt: good[flag] teammessage.txt: good[flag]"},
		{"kattis rejects", kattis, "wrong", "43 judgemessage.txt: bad (secret) teammessage.txt: bad"},
		{"kattis scores", kattis, "half", "42 judgemessage.txt: half score_multiplier.txt: 0.5 teammessage.txt: half"},
		{"cms accepts", cms, "right", "0 1 good[]"},
		{"cms rejects", cms, "wrong", "0 0 bad"},
		{"cms with a fourth argument", cms + " batch", "right", "0 1 good[]"},
		{"cms gets no character that it fails on", "--as cms --arg ±× in ans out", "right", `0 1 good[\u00b1×]`},
		{"cms fails", cms, "", "3 FAIL broken"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := judge(t, executable(t), c.args, c.output); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestAnExportHasItsArgumentsBuiltIn(t *testing.T) {
	exported := filepath.Join(t.TempDir(), "check.exe")
	if err := standalone.Export(exported, executable(t), []string{"--as", "testlib", "--arg", "x"}); err != nil {
		t.Fatal(err)
	}
	if got := judge(t, exported, "in out ans", "right"); got != "0 ok good[x]" {
		t.Errorf("got %q", got)
	}
}
