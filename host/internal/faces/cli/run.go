package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/arbiter/arbiter/host"
	"github.com/arbiter/arbiter/host/internal/faces/report"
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
	var s host.Submission
	cmd.Flags().BoolVar(&s.AllCases, "all", false, "run every case, even after a failure")
	cmd.Flags().StringVar(&s.Language, "language", "", "the language's `code` (default: by the file's extension)")
	format := choiceFlag(cmd, "format", "how to write the result", "text", "json")
	cmd.RunE = a.judging(func(cmd *cobra.Command, j *host.Judge, args []string) error {
		p, err := j.Problem(args[0])
		if err != nil {
			return err
		}
		if s.Source, err = readSource(args[1]); err != nil {
			return err
		}
		s.ID, s.Problem, s.Filename = args[1], args[0], filepath.Base(args[1])
		s.Explain = *format == "text" && a.out.Interactive
		progress, done := report.NewTerminal(os.Stderr), 0
		s.Progress = func(t host.TestResult) {
			done++
			progress.Status(fmt.Sprintf("%d/%d %s %s", done, len(p.Cases), report.Name(t.Case), progress.Verdict(t.Verdict)))
		}
		doing := "compiling"
		if p.TimeLimit == 0 {
			doing += ", and deriving the time limit if this is the first run"
		}
		progress.Status(doing)
		result, err := j.Run(cmd.Context(), s)
		progress.Status("")
		if err != nil {
			return err
		}
		if *format == "json" {
			a.writeJSON(result)
		} else {
			a.out.Run(result)
		}
		return statusOf(result).OrNil()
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
