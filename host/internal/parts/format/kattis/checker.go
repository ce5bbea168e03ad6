package kattis

import (
	"errors"
	"fmt"
	"path"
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
	Protocol    string         `yaml:"protocol"`
	PointsOutOf float64        `yaml:"points_out_of"`
}

func (l *loader) readChecker() error {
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
	l.Checker = problem.Checker{Plugin: c.Plugin, Args: c.Args, Protocol: c.Protocol, PointsOutOf: c.PointsOutOf}
	if c.Program != "" {
		l.Checker.Plugin = problem.Bridge
		l.Checker.Program = path.Clean(strings.ReplaceAll(c.Program, `\`, "/"))
	}
	var fault string
	switch {
	case (c.Plugin == "") == (c.Program == ""):
		fault = "it must name either a plugin or a program"
	case c.Plugin != "" && (c.Protocol != "" || c.PointsOutOf != 0):
		fault = "protocol and points_out_of go with program, not with plugin"
	case c.Plugin != "" && (strings.ContainsAny(c.Plugin, `/\`) || c.Plugin[0] == '.'):
		fault = fmt.Sprintf("the plugin %q must be a name, not a path", c.Plugin)
	case c.Plugin != "":
	case !slices.Contains([]string{"testlib", "kattis", "cms"}, c.Protocol):
		fault = "protocol must be testlib, kattis or cms; it is never guessed"
	case c.PointsOutOf < 0 || c.PointsOutOf > 0 && c.Protocol != "testlib":
		fault = "points_out_of is a positive number, for the testlib protocol only"
	case !problem.IsInPackage(l.Checker.Program) || l.Checker.Program == ".":
		fault = fmt.Sprintf("the program %q is not inside the package", c.Program)
	case !l.Exists(l.Checker.Program):
		fault = fmt.Sprintf("the program %q does not exist", c.Program)
	}
	if fault != "" {
		return fmt.Errorf("%s: %s", CheckerFile, fault)
	}
	return nil
}

func (l *loader) findOutputValidator() error {
	programs := l.List("output_validators")
	if own := l.List("output_validator"); len(own) == 1 && l.IsDir(own[0]) {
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
		l.warn("%s is not used, because %s does not say validation: custom", programs[0], configFile)
		l.Checker.Plugin = problem.Tokens
	case len(programs) > 1:
		return unsupported("output_validators", "more than one output validator")
	default:
		l.Checker = problem.Checker{Plugin: problem.Bridge, Program: programs[0], Protocol: "kattis"}
	}
	return nil
}
