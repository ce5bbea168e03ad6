package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/arbiter/arbiter/host"
	"github.com/arbiter/arbiter/host/internal/faces/command"
	"github.com/arbiter/arbiter/host/internal/faces/report"
)

func (a *app) check() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check PROBLEM [FILE...]",
		Short: "Judge finished outputs",
		Long:  "Judge finished outputs. With no FILE, or with -, the output is read from standard input.",
		Example: `  echo '[[0,3,6],[5,8,1],[2,7,4]]' | arbiter check knighttour
  arbiter check anytour tour.txt --picture tour.svg
  arbiter check findtour --case sample/1 output.txt --format json`,
		Args: takes(1, -1), ValidArgsFunction: a.completeProblem,
	}
	caseID := cmd.Flags().String("case", "", "the `id` of the test case, if the problem has more than one")
	picture := cmd.Flags().String("picture", "", "write the checker's picture to this SVG `file`")
	format := choiceFlag(cmd, "format", "json is one result a line; bool is true, false or error", "text", "json", "bool")
	cmd.RunE = a.judging(func(cmd *cobra.Command, j *host.Judge, args []string) error {
		files := args[1:]
		if len(files) == 0 {
			files = []string{"-"}
		}
		if *picture != "" && len(files) > 1 {
			return errors.New("--picture takes one FILE at a time")
		}
		if err := mayReplace("--picture", *picture, ".svg"); err != nil {
			return err
		}
		draws := *format == "text" && a.out.Interactive
		var status command.Exit
		for _, file := range files {
			request := host.Request{Problem: args[0], Case: *caseID, Explain: draws || *picture != ""}
			result, err := checkFile(cmd.Context(), j, request, file)
			if len(files) > 1 && (errors.Is(err, host.ErrBadRequest) || errors.As(err, new(*os.PathError))) && !errors.Is(err, host.ErrBrokenProblem) {
				// The other files are still judged, and each still has its line.
				result, err = host.Result{Problem: args[0], Verdict: host.JE, Code: "bad_request", Message: report.Name(err.Error())}, nil
			}
			if err != nil {
				return err
			}
			figure := result.Figure
			if !draws {
				result.Figure = nil
			}
			a.writeResult(*format, file, len(files) > 1, result)
			if result.Verdict == host.JE && result.Code == "bad_request" {
				status = max(status, command.WrongCall)
			} else {
				status = max(status, statusOf(result))
			}
			if *picture == "" {
				continue
			}
			if figure == nil || figure.SVG == "" {
				fmt.Fprintln(os.Stderr, "arbiter: no picture is written, since the checker drew none of this output")
			} else if err := os.WriteFile(*picture, []byte(figure.SVG), 0o644); err != nil {
				return err
			}
		}
		return status.OrNil()
	})
	return cmd
}

func checkFile(ctx context.Context, j *host.Judge, request host.Request, name string) (host.Result, error) {
	request.Output = os.Stdin
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return host.Result{}, err
		}
		defer file.Close()
		request.ID, request.Output = name, file
	}
	return j.Check(ctx, request)
}

func (a *app) writeResult(format, file string, isOneOfMany bool, result host.Result) {
	switch {
	case format == "json":
		a.writeJSON(struct {
			File string `json:"file"`
			host.Result
		}{file, result})
	case format == "bool" && result.Verdict == host.JE:
		a.out.Printf("error\n")
		report.NewTerminal(os.Stderr).Result("", result)
	case format == "bool":
		a.out.Printf("%t\n", result.Accepted)
	case isOneOfMany:
		a.out.Result(file, result)
	default:
		a.out.Result("", result)
	}
}
