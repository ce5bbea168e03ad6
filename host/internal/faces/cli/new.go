package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/arbiter/arbiter/host/internal/faces/report"
	"github.com/arbiter/arbiter/host/internal/uses/scaffold"
)

func (a *app) create() *cobra.Command {
	checker := &cobra.Command{
		Use:     "checker NAME",
		Short:   "Make the folder NAME: a Go module with a checker, its tests and an example problem",
		Example: "  arbiter new checker factors --sdk ~/src/arbiter",
		Args:    takes(1, 1),
	}
	sdk := checker.Flags().String("sdk", "", "the `path` of a clone of arbiter (default: the one that this program was built from)")
	checker.RunE = func(_ *cobra.Command, args []string) error {
		name, err := scaffold.Checker(args[0], *sdk)
		if err == nil {
			a.out.Printf("Made %s. Next:\n  cd %[1]s\n  go test ./...\n  CGO_ENABLED=0 go build -o bin/arbiter-checker-%s .\n  arbiter verify --plugins bin ./example\n", report.Name(args[0]), name)
		}
		return err
	}
	problem := &cobra.Command{
		Use:     "problem NAME",
		Short:   "Make the folder NAME: a problem package that passes verify",
		Example: "  arbiter new problem addition",
		Args:    takes(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			err := scaffold.Problem(args[0])
			if err == nil {
				a.out.Printf("Made %s. Next:\n  cd %[1]s\n  arbiter verify .\n", report.Name(args[0]))
			}
			return err
		},
	}
	cmd := &cobra.Command{
		Use:   "new checker|problem NAME",
		Short: "Start a checker or a problem",
		RunE:  func(cmd *cobra.Command, _ []string) error { return fmt.Errorf("usage: %s", cmd.UseLine()) },
	}
	cmd.AddCommand(checker, problem)
	return cmd
}
