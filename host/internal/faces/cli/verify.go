package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/arbiter/arbiter/host"
	"github.com/arbiter/arbiter/host/internal/faces/command"
	"github.com/arbiter/arbiter/host/internal/faces/report"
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
	cmd.RunE = a.judging(func(cmd *cobra.Command, j *host.Judge, refs []string) error {
		if len(refs) == 0 {
			refs = j.Problems()
		}
		var status command.Exit
		var unloadable []error
		for i, ref := range refs {
			if i > 0 && *format == "text" {
				a.out.Printf("\n")
			}
			counts := map[host.Status]int{}
			err := j.Verify(cmd.Context(), ref, func(f host.Finding) {
				counts[f.Status]++
				if f.Status == host.Failed {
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
					host.Finding
				}{ref, f})
			})
			switch {
			case errors.Is(err, host.ErrUnknownProblem) || errors.Is(err, host.ErrBrokenProblem):
				unloadable = append(unloadable, err)
			case err != nil:
				return err
			case *format == "text":
				a.out.Printf("%s: %d ok, %d failed, %d warned, %d skipped\n", report.Name(ref), counts[host.Passed], counts[host.Failed], counts[host.Warned], counts[host.Skipped])
			}
		}
		if len(unloadable) > 0 {
			return errors.Join(unloadable...)
		}
		return status.OrNil()
	})
	return cmd
}
