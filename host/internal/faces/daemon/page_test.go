//go:build linux

package daemon_test

import (
	"context"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/arbiter/arbiter/host/internal/testkit/testenv"
)

var screenshots = flag.String("screenshots", "", "save what the browser shows in this folder")

func browser(t *testing.T) context.Context {
	testenv.Need(t, "chromium")
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath("chromium"),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.WSURLReadTimeout(time.Minute))
	ctx, stop := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	return ctx
}

func ask[T any](ctx context.Context, t *testing.T, action chromedp.Action[T]) T {
	answer, err := chromedp.Run(ctx, action)
	testenv.Must(t, err)
	return answer
}

func TestPage(t *testing.T) {
	testenv.Need(t, "python3", "bwrap")
	ctx := browser(t)
	hostile := testenv.Folder(t, testenv.Sum, testenv.Files{
		"problem.yaml": "name: <img id=injected>\nlimits: {time_limit: 5}", "problem_statement/problem.md": "<img id=injected> $n \\le 10^9$",
		"data/sample/1.in": "<img id=injected>", "data/sample/1.ans": "3", "a.py": "print('<img/id=injected>')",
	})
	guessing := filepath.Join(filepath.Dir(hostile), "guessing")
	testenv.Write(t, guessing, testenv.Guessing, testenv.Files{
		"data/sample/2.interaction": "<<img id=injected>\n>shown, not run\n", "a.py": "print(1, flush=True); input(); print('<img id=injected>')",
	})
	n := start(t, tokens, "serve", "--data", t.TempDir(), "--problems", filepath.Dir(hostile))
	do := func(actions ...chromedp.Action[chromedp.Void]) { testenv.Must(t, chromedp.Do(ctx, actions...)) }
	holds := func(script string) bool { return ask(ctx, t, chromedp.Evaluate[bool]("Boolean("+script+")")) }
	shows := func(text, screenshot string) {
		t.Helper()
		testenv.Eventually(t, "the page shows "+text, func() bool {
			return strings.Contains(ask(ctx, t, chromedp.Evaluate[string]("document.body.innerText")), text)
		})
		if !holds("document.documentElement.scrollWidth <= document.documentElement.clientWidth && !document.getElementById('injected')") {
			t.Errorf("with %q, the page is too wide or holds a user's markup", text)
		}
		if *screenshots != "" && screenshot != "" {
			testenv.Must(t, os.WriteFile(filepath.Join(*screenshots, screenshot), ask(ctx, t, chromedp.FullScreenshot(100)), 0o644))
		}
	}

	// By keyboard alone.
	do(chromedp.EmulateViewport(1200, 800), chromedp.Navigate(n.url+"/#knighttour"))
	shows("needs a token", "")
	do(chromedp.KeyEvent("wrong" + kb.Enter))
	shows("not right", "")
	do(chromedp.KeyEvent(token + kb.Enter))
	shows("3 ≤ n ≤ 7", "")
	for range 5 {
		if !holds("document.activeElement.id === 'answer'") {
			do(chromedp.KeyEvent(kb.Tab))
		}
	}
	do(chromedp.KeyEvent("[[0,3,6],[5,8,1],[2,7,4]]" + kb.Tab + kb.Tab + kb.Enter))
	shows("step 7 at (2,1) to step 8", "desktop.png")
	testenv.Eventually(t, "the picture is drawn", func() bool { return holds("document.querySelector('#result img')?.naturalWidth") })

	// On a phone.
	do(chromedp.EmulateViewport(360, 700), chromedp.SetValue(chromedp.ID("problem"), "sample"))
	shows("n ≤ 10⁹", "")
	do(chromedp.SetUploadFiles(chromedp.ID("file"), []string{hostile + "/a.py"}), chromedp.Click(chromedp.ID("judge")))
	shows(`"<img/id=injected>", is wrong`, "phone.png")
	if !holds("document.querySelectorAll('#result tr').length === 2") {
		t.Error("there is no table of cases")
	}

	// An interactive problem shows dialogues, and not the sample's input.
	do(chromedp.EmulateViewport(1200, 800), chromedp.SetValue(chromedp.ID("problem"), "guessing"))
	shows(">shown, not run", "")
	do(chromedp.SetUploadFiles(chromedp.ID("file"), []string{guessing + "/a.py"}), chromedp.Click(chromedp.ID("judge")))
	shows(">1\n<more\n><img id=injected>", "interactive.png")
	if holds("document.getElementById('samples').innerText.includes('750')") {
		t.Error("the sample's input is shown")
	}
}
