package cli

import (
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/arbiter/arbiter/host/internal/engine/judge"
	"github.com/arbiter/arbiter/host/internal/faces/report"
	"github.com/arbiter/arbiter/host/internal/parts/sandbox"
)

func (a *app) doctor() *cobra.Command {
	return &cobra.Command{
		Use:     "doctor",
		Short:   "Show which compilers and which confinement this machine has",
		Example: "  arbiter doctor",
		Args:    takes(0, 0),
		RunE: a.judging(func(_ *cobra.Command, j *judge.Judge, _ []string) error {
			languages, err := j.Languages()
			if err != nil {
				return err
			}
			rows := [][]string{{"LANGUAGE", "CODE", "FILES", "TOOL"}}
			for _, l := range languages {
				tool := report.Name(l.Tool)
				if l.Missing != nil {
					tool = a.out.Paint(report.Yellow, report.Name(l.Missing.Error()))
				}
				rows = append(rows, []string{report.Name(l.Name), report.Name(l.Code), report.Name(strings.Join(l.Extensions, " ")), tool})
			}
			a.out.Table("llll", rows)
			a.out.Printf("\n")
			a.writeConfinement(j.Confinement())
			return nil
		}),
	}
}

func (a *app) writeConfinement(c sandbox.Abilities) {
	confined, runs, linux := c.Unconfined == nil, runtime.GOOS != "windows", runtime.GOOS == "linux"
	rows := [][]string{{"GUARD", "ENFORCED"}}
	for _, guard := range []struct {
		name     string
		enforced bool
	}{
		{"CPU time, wall time and output", runs},
		{"memory and processes, while a program runs", linux},
		{"disk", c.BoundsDisk},
		{"no network", confined},
		{"no view of answers or other files", confined},
		{"no writing outside its own folder", confined},
	} {
		answer := a.out.Paint(report.Red, "no")
		if guard.enforced {
			answer = a.out.Paint(report.Green, "yes")
		}
		rows = append(rows, []string{guard.name, answer})
	}
	a.out.Table("ll", rows)
	switch {
	case confined && c.BoundsDisk:
		a.out.Printf("\nPrograms are confined by bubblewrap.\n")
	case confined:
		a.out.Printf("\nPrograms are confined by bubblewrap. Upgrade it to 0.7 or later to bound the disk too.\n")
	case linux:
		a.out.Printf(`
Programs are not confined: %s
Install bubblewrap (apt install bubblewrap, dnf install bubblewrap). If it is
there, allow user namespaces: Ubuntu 24.04 needs an AppArmor profile for bwrap,
and a container needs to be allowed to make namespaces and mount /proc.
`, report.Name(c.Unconfined.Error()))
	default:
		a.out.Printf("\nPrograms are not confined: %v.\nJudge programs that you do not trust on Linux, or in a Linux virtual machine.\n", c.Unconfined)
	}
}
