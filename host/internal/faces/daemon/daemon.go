// Package daemon is the arbiterd command line.
package daemon

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/arbiter/arbiter/host/internal/faces/api"
	"github.com/arbiter/arbiter/host/internal/faces/command"
)

// A node is one arbiterd process.
type node struct {
	*command.Program
	serves  bool
	digests atomic.Pointer[map[string]string] // of the loaded problems, by name

	listen, data, database string
	token, adminToken      string
	workers, maxQueue      int
	allowUnconfined        bool
}

// Main runs the command line and returns the exit status.
func Main() int {
	root := &cobra.Command{
		Use:   "arbiterd",
		Short: "The backend of an online judge",
		Long: `arbiterd takes submissions over HTTP, and gives each exactly one result.

ARBITER_TOKEN may submit and read results. ARBITER_ADMIN_TOKEN may also list,
rejudge, and see secret cases and the jury's notes. Each flag can also be a
variable, such as ARBITER_DATABASE. SIGHUP reloads the problems, and SIGTERM
finishes the work that has begun.`,
	}
	program := command.New(root, "info")
	root.AddCommand(serveCommand(program), workerCommand(program))
	return program.Run(0)
}

func serveCommand(program *command.Program) *cobra.Command {
	n := &node{Program: program, serves: true}
	cmd := &cobra.Command{
		Use:     "serve",
		Short:   "Answer HTTP requests and judge submissions",
		Example: "  arbiterd serve\n  ARBITER_TOKEN=... arbiterd serve --listen :8080 --database postgres://judge@db/arbiter",
	}
	cmd.Flags().StringVar(&n.listen, "listen", "127.0.0.1:8080", "the `address` to listen on; any but loopback needs a token")
	cmd.Flags().StringVar(&n.data, "data", "arbiter-data", "the `folder` of the SQLite database, unless --database is given")
	cmd.Flags().IntVar(&n.maxQueue, "max-queue", 10_000, "refuse new submissions while this `many` wait")
	return n.complete(cmd)
}

func workerCommand(program *command.Program) *cobra.Command {
	n := &node{Program: program}
	cmd := &cobra.Command{
		Use:     "worker",
		Short:   "Judge submissions from a shared PostgreSQL database",
		Example: "  arbiterd worker --database postgres://judge@db/arbiter --problems /srv/problems",
	}
	cmd.Flags().StringVar(&n.listen, "metrics-listen", "", "serve /healthz and /metrics on this `address`")
	return n.complete(cmd)
}

func (n *node) complete(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().StringVar(&n.database, "database", "", "a postgres:// `address`")
	cmd.Flags().IntVar(&n.workers, "workers", 2*runtime.GOMAXPROCS(0), "take on this `many` programs at once; with 0, judge nothing here")
	cmd.Flags().BoolVar(&n.allowUnconfined, "allow-unconfined", false, "run programs even where bubblewrap does not work")
	cmd.Flags().VisitAll(command.FromEnvironment)
	cmd.Args = cobra.NoArgs
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		n.token, n.adminToken = strings.TrimSpace(os.Getenv("ARBITER_TOKEN")), strings.TrimSpace(os.Getenv("ARBITER_ADMIN_TOKEN"))
		if err := n.checkFlags(); err != nil {
			return err
		}
		return n.run(cmd.Context())
	}
	return cmd
}

func (n *node) checkFlags() error {
	switch {
	case !n.serves && n.database == "":
		return errors.New("a worker needs --database; on SQLite, serve does the judging itself")
	case n.workers < 0 || n.workers > 1000 || n.workers == 0 && (n.database == "" || !n.serves):
		return errors.New("--workers must be from 1 to 1000, or 0 for serve with --database")
	case n.serves && n.maxQueue < 1:
		return errors.New("--max-queue must be at least 1")
	case n.serves && n.listen == "":
		return errors.New("--listen needs an address, such as 127.0.0.1:8080")
	case n.token != "" && n.token == n.adminToken:
		return errors.New("ARBITER_TOKEN and ARBITER_ADMIN_TOKEN must differ")
	case n.listen != "" && !api.IsLoopback(n.listen) && n.token == "" && n.adminToken == "":
		return fmt.Errorf("%s is not loopback, so it needs a token; set ARBITER_TOKEN", n.listen)
	}
	return nil
}
