// Package command is what arbiter and arbiterd share as programs: the common
// flags and variables, signals, and the exit status.
package command

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/arbiter/arbiter/host/internal/base/logging"
	"github.com/arbiter/arbiter/host/internal/engine/judge"
	"github.com/arbiter/arbiter/shared/checker"
)

// An Exit ends a command that has said all it has to say, with that status.
type Exit int

// The exit statuses. An interrupted command exits with 128 and the signal's number.
const (
	Rejected   Exit = 1
	WrongCall  Exit = 2
	JudgeError Exit = 3
)

func (e Exit) Error() string { return fmt.Sprint("exit status ", int(e)) }

// OrNil returns e as an error, unless it is 0.
func (e Exit) OrNil() error {
	if e == 0 {
		return nil
	}
	return e
}

// A Program is a root command with the common flags.
type Program struct {
	Root    *cobra.Command
	Options judge.Options
	Log     hclog.Logger

	logLevel, logFormat string
	flushLog            func()
	judge               atomic.Pointer[judge.Judge]
	started             bool
}

const fromEnvironment = "environment"

// New adds the common flags to root.
func New(root *cobra.Command, logLevel string) *Program {
	p := &Program{Root: root, flushLog: func() {}}
	root.Version, root.SilenceErrors, root.SilenceUsage = version(), true, true
	root.PersistentPreRunE = p.prepare
	flags := root.PersistentFlags()
	flags.StringVar(&p.logLevel, "log-level", logLevel, "log from this `level` up: trace, debug, info, warn, error or off")
	flags.StringVar(&p.logFormat, "log-format", "text", "the log's `format`: text or json")
	flags.Var((*folders)(&p.Options.ProblemDirs), "problems", "look for problems in this `folder` first; may be repeated")
	flags.Var((*folders)(&p.Options.PluginDirs), "plugins", "look for arbiter-checker-NAME in this `folder` first; may be repeated")
	flags.DurationVar(&p.Options.CheckerTimeout, "checker-timeout", 0, "a checker's time for one case (default: the problem's validation_time)")
	flags.StringVar(&p.Options.LanguagesFile, "languages", "", "add the languages in this YAML `file`")
	flags.StringVar(&p.Options.CacheDir, "cache", "", "keep compiled programs in this `folder` (default: the user's cache)")
	flags.VisitAll(FromEnvironment)
	Choices(root, "log-level", "trace", "debug", "info", "warn", "error", "off")
	Choices(root, "log-format", "text", "json")
	return p
}

// FromEnvironment lets the variable ARBITER_NAME stand for the flag --name.
func FromEnvironment(flag *pflag.Flag) {
	flag.Annotations = map[string][]string{fromEnvironment: {"ARBITER_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))}}
}

// Choices has the shell complete a flag's values.
func Choices(cmd *cobra.Command, flag string, values ...string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

// folders is a flag that may be repeated, or hold a list as PATH does.
type folders []string

func (f *folders) String() string { return strings.Join(*f, string(filepath.ListSeparator)) }
func (f *folders) Type() string   { return "folder" }

func (f *folders) Set(value string) error {
	*f = append(*f, filepath.SplitList(value)...)
	return nil
}

func (p *Program) prepare(cmd *cobra.Command, _ []string) (err error) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		for _, name := range flag.Annotations[fromEnvironment] {
			if value := os.Getenv(name); value != "" && !flag.Changed {
				if wrong := flag.Value.Set(value); wrong != nil {
					err = fmt.Errorf("%s is wrong: %w", name, wrong)
				}
			}
		}
	})
	if err != nil {
		return err
	}
	log, flush, err := logging.New(os.Stderr, p.Root.Name(), p.logLevel, p.logFormat)
	if err != nil {
		return err
	}
	p.Log, p.Options.Logger, p.flushLog, p.started = log, log, flush, true
	return nil
}

// Judge opens the judge that the flags describe. Run closes it.
func (p *Program) Judge() (*judge.Judge, error) {
	j, err := judge.Open(p.Options)
	p.judge.Store(j)
	return j, err
}

// Run runs the command line and returns the exit status. SIGINT or SIGTERM
// ends the command's context. If patience is not 0, the process exits that much
// later at the latest, since a command may be stuck in a read or a write.
func (p *Program) Run(patience time.Duration) int {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		// A small heap is collected seldom, for speed, and a large one sooner.
		debug.SetGCPercent(400)
		debug.SetMemoryLimit(768 << 20)
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // a closed pipe is then an error, and the judge gets closed
	var signalled atomic.Int32
	go func() {
		number, _ := (<-signals).(syscall.Signal)
		signalled.Store(128 + int32(number))
		cancel()
		var deadline <-chan time.Time
		if patience > 0 {
			deadline = time.After(patience)
		}
		select {
		case <-signals:
		case <-deadline:
		}
		p.cleanUp()
		os.Exit(int(signalled.Load()))
	}()

	cmd, err := p.Root.ExecuteContextC(ctx)
	p.cleanUp()
	exit, isExit := errors.AsType[Exit](err)
	switch {
	case err == nil || isExit:
		return int(exit)
	case signalled.Load() != 0:
		return int(signalled.Load())
	case errors.Is(err, syscall.EPIPE):
		return 128 + int(syscall.SIGPIPE)
	}
	fmt.Fprintf(os.Stderr, "%s: %s\n", p.Root.Name(), checker.Printable(err.Error(), 16<<10))
	if !p.started {
		fmt.Fprintf(os.Stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
	}
	return int(WrongCall)
}

func (p *Program) cleanUp() {
	if j := p.judge.Swap(nil); j != nil {
		if err := j.Close(); err != nil {
			p.Log.Warn("temporary files are left", logging.Error, err)
		}
	}
	p.flushLog()
}

// Version is set by a release's build. Otherwise Go's record of the module is used.
var Version string

func version() string {
	if info, ok := debug.ReadBuildInfo(); Version == "" && ok && info.Main.Version != "" {
		return info.Main.Version
	}
	if Version == "" {
		return "(devel)"
	}
	return Version
}
