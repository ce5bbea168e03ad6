package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/arbiter/arbiter/host/internal/engine/judge"
	"github.com/arbiter/arbiter/host/internal/faces/report"
	"github.com/arbiter/arbiter/host/internal/model/result"
)

// maxSource is far above any problem's limit on code, which gives the verdict.
const maxSource = 64 << 20

func (a *app) run() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run PROBLEM SOURCE",
		Short: "Compile a program, run it on the cases, and check its outputs",
		Long: `Compile a program, run it confined on the problem's cases, and check its outputs.
It stops where further cases cannot change the result.`,
		Example: "  arbiter run checktour solution.cpp\n  arbiter run ./myproblem a.py --all --format json",
		Args:    takes(2, 2), ValidArgsFunction: a.completeProblem,
	}
	var s judge.Submission
	cmd.Flags().BoolVar(&s.AllCases, "all", false, "run every case, even after a failure")
	cmd.Flags().StringVar(&s.Language, "language", "", "the language's `code` (default: by the file's extension)")
	format := choiceFlag(cmd, "format", "how to write the result", "text", "json")
	redact := redactFlag(cmd)
	cmd.RunE = a.judging(func(cmd *cobra.Command, j *judge.Judge, args []string) error {
		p, err := j.Problem(args[0])
		if err != nil {
			return err
		}
		defer p.Release()
		if s.Source, err = readSource(args[1]); err != nil {
			return err
		}
		s.ID = args[1]
		s.Filename = filepath.Base(args[1])
		s.Explain = *format == "text" && a.out.Interactive
		progress := report.NewTerminal(os.Stderr)
		done := 0
		s.Progress = func(t result.TestResult) {
			done++
			progress.Status(fmt.Sprintf("%d/%d %s %s", done, len(p.Cases), report.Name(t.Case), progress.Verdict(t.Verdict)))
		}
		doing := "compiling"
		if p.Limits.Time == 0 {
			doing += ", and deriving the time limit if this is the first run"
		}
		progress.Status(doing)
		r, err := j.RunOn(cmd.Context(), p, s)
		progress.Status("")
		if err != nil {
			return err
		}
		if *redact {
			r = p.Redact(r)
		}
		if *format == "json" {
			a.writeJSON(r)
		} else {
			a.out.Run(r)
		}
		return statusOf(r).OrNil()
	})
	return cmd
}

func readSource(name string) ([]byte, error) {
	file := os.Stdin
	if name != "-" {
		var err error
		if file, err = os.Open(name); err != nil {
			return nil, err
		}
		defer file.Close()
	}
	return io.ReadAll(io.LimitReader(file, maxSource))
}
