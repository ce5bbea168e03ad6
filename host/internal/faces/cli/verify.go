package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/arbiter/arbiter/host/internal/engine/judge"
	"github.com/arbiter/arbiter/host/internal/faces/command"
	"github.com/arbiter/arbiter/host/internal/faces/report"
	"github.com/arbiter/arbiter/host/internal/uses/verify"
)

func (a *app) verify() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify [PROBLEM...]",
		Short: "Hold problems' own outputs and solutions against their expected verdicts",
		Long: `Hold each problem against what it promises: its example outputs, answers, input
validators and solutions. The checker is also tried with broken outputs.
With no PROBLEM, all that "arbiter list" shows are verified.`,
		Example:           "  arbiter verify knighttour\n  arbiter verify ./myproblem",
		ValidArgsFunction: a.completeProblem,
	}
	format := choiceFlag(cmd, "format", "json is one finding a line", "text", "json")
	cmd.RunE = a.judging(func(cmd *cobra.Command, j *judge.Judge, refs []string) error {
		if len(refs) == 0 {
			refs = j.Problems()
		}
		var status command.Exit
		var unloadable []error
		for i, ref := range refs {
			if i > 0 && *format == "text" {
				a.out.Printf("\n")
			}
			counts := map[verify.Status]int{}
			err := verify.Problem(cmd.Context(), j, ref, func(f verify.Finding) {
				counts[f.Status]++
				if f.Status == verify.Failed {
					status = max(status, command.Rejected)
					if f.Result != nil {
						status = max(status, statusOf(*f.Result))
					}
				}
				if *format == "text" {
					a.out.Finding(f)
					return
				}
				a.writeJSON(struct {
					Problem string `json:"problem"`
					verify.Finding
				}{ref, f})
			})
			switch {
			case errors.Is(err, judge.ErrUnknownProblem) || errors.Is(err, judge.ErrBrokenProblem):
				unloadable = append(unloadable, err)
			case err != nil:
				return err
			case *format == "text":
				a.out.Printf("%s: %d ok, %d failed, %d warned, %d skipped\n", report.Name(ref), counts[verify.Passed], counts[verify.Failed], counts[verify.Warned], counts[verify.Skipped])
			}
		}
		if len(unloadable) > 0 {
			return errors.Join(unloadable...)
		}
		return status.OrNil()
	})
	return cmd
}
