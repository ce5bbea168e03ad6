package kattis

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/arbiter/arbiter/host/internal/base/yamlfile"
	"github.com/arbiter/arbiter/host/internal/model/problem"
)

// CheckerFile names a problem's checker. The format allows no such key in problem.yaml.
const CheckerFile = "checker.yaml"

type checkerConfig struct {
	Plugin      string         `yaml:"plugin"`
	Args        yamlfile.Words `yaml:"args"`
	Program     string         `yaml:"program"`
	Interactor  string         `yaml:"interactor"`
	Protocol    string         `yaml:"protocol"`
	PointsOutOf float64        `yaml:"points_out_of"`
}

func (l *loader) readChecker() error {
	if err := l.findChecker(); err != nil {
		return err
	}
	return errors.Join(l.matchKindToChecker(), l.refuseDOMjudgeScripts())
}

func (l *loader) findChecker() error {
	if !l.Exists(CheckerFile) {
		if l.Exists("checker.yml") {
			return errors.New("checker.yml must be named checker.yaml")
		}
		return l.findOutputValidator()
	}
	var c checkerConfig
	if err := yamlfile.Read(l.Files, CheckerFile, &c); err != nil {
		return err
	}
	if c.Interactor == "" && l.hasCheckerKey("interactor") { // as a plain problem, it would give programs the secret input
		return fmt.Errorf("%s: interactor names no file", CheckerFile)
	}
	fault := cmp.Or(c.fault(), l.pathFault("program", c.Program), l.pathFault("interactor", c.Interactor))
	if fault != "" {
		return fmt.Errorf("%s: %s", CheckerFile, fault)
	}
	l.Checker = problem.Checker{Plugin: c.Plugin, Args: c.Args, Protocol: c.Protocol, PointsOutOf: c.PointsOutOf}
	if c.Program != "" {
		l.Checker.Plugin = problem.Bridge
		l.Checker.Program = problem.CleanPath(c.Program)
	}
	if c.Interactor != "" {
		l.Interactive = true
		l.Checker.Interactor = problem.CleanPath(c.Interactor)
	}
	return nil
}

// hasCheckerKey is also true of a key with no value.
func (l *loader) hasCheckerKey(key string) bool {
	var keys map[string]any
	_ = yamlfile.Read(l.Files, CheckerFile, &keys) // it has been read once already
	_, has := keys[key]
	return has
}

// fault says which keys do not go together, or returns "".
func (c checkerConfig) fault() string {
	switch {
	case c.Interactor != "" && c.Program == "":
		return "interactor goes with program, which names the testlib checker that runs after it"
	case (c.Plugin == "") == (c.Program == ""):
		return "it must name either a plugin or a program"
	case c.Plugin != "" && (c.Protocol != "" || c.PointsOutOf != 0):
		return "protocol and points_out_of go with program, not with plugin"
	case c.Plugin != "" && (strings.ContainsAny(c.Plugin, `/\`) || c.Plugin[0] == '.'):
		return fmt.Sprintf("the plugin %q must be a name, not a path", c.Plugin)
	case c.Plugin != "":
		return ""
	case !slices.Contains([]string{problem.TestlibProtocol, problem.KattisProtocol, problem.CMSProtocol}, c.Protocol):
		return "protocol must be testlib, kattis or cms; it is never guessed"
	case c.Interactor != "" && c.Protocol != problem.TestlibProtocol:
		return "interactor goes with protocol: testlib; a Kattis validator is its own interactor"
	case c.PointsOutOf < 0 || c.PointsOutOf > 0 && c.Protocol != problem.TestlibProtocol:
		return "points_out_of is a positive number, for the testlib protocol only"
	}
	return ""
}

// pathFault says what is wrong with the path that a key gives, or returns "".
func (l *loader) pathFault(key, written string) string {
	switch name := problem.CleanPath(written); {
	case written == "":
		return ""
	case !problem.IsInPackage(name) || name == ".":
		return fmt.Sprintf("the %s %q is not inside the package", key, written)
	case !l.Exists(name):
		return fmt.Sprintf("the %s %q does not exist", key, written)
	}
	return ""
}

func (l *loader) findOutputValidator() error {
	programs := l.withoutHelpers(l.list("output_validators"))
	if own := l.list("output_validator"); len(own) == 1 && (l.IsDir(own[0]) || len(l.List("output_validator")) > 1) {
		programs = own
	} else if len(own) > 0 {
		programs = []string{"output_validator"}
	}
	custom := slices.Contains(l.config.Validation, "custom")
	switch {
	case custom && len(programs) == 0:
		return fmt.Errorf("%s: validation is custom, but output_validators holds no program", configFile)
	case len(programs) == 0:
		l.Checker.Plugin = problem.Tokens
	case l.isLegacy() && !custom:
		l.Warn("%s is not used, because %s does not say validation: custom", programs[0], configFile)
		l.Checker.Plugin = problem.Tokens
	case len(programs) > 1:
		return problem.Unsupported("output_validators", "more than one output validator")
	default:
		l.Checker = problem.Checker{Plugin: problem.Bridge, Program: programs[0], Protocol: problem.KattisProtocol}
	}
	return nil
}
