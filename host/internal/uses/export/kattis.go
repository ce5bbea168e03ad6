package export

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/arbiter/arbiter/host/internal/parts/format/plain"
	"github.com/arbiter/arbiter/host/internal/parts/format/polygon"

	"go.yaml.in/yaml/v3"

	"github.com/arbiter/arbiter/host/internal/base/scratch"
	"github.com/arbiter/arbiter/host/internal/base/yamlfile"
	"github.com/arbiter/arbiter/host/internal/model/problem"
	"github.com/arbiter/arbiter/host/internal/parts/build"
	"github.com/arbiter/arbiter/host/internal/parts/format/kattis"
	"github.com/arbiter/arbiter/host/internal/parts/lang"
)

// A mapping is a YAML mapping, such as the content of problem.yaml.
type mapping = map[string]any

// writePackage builds the package in a temporary folder, so that a refusal leaves nothing half written.
func (e *exporter) writePackage() error {
	target := e.dir
	if entries, _ := os.ReadDir(target); len(entries) > 0 {
		return fmt.Errorf("%s is not empty", target)
	}
	if !hasPackageName(target) {
		e.Warn("the format's tools want a folder whose name has only lower-case letters and digits")
	}
	temporary, err := scratch.New(os.TempDir())
	if err != nil {
		return err
	}
	defer temporary.Remove() //nolint:errcheck // the next start sweeps it
	staging, err := temporary.Path()
	if err != nil {
		return err
	}
	e.dir = filepath.Join(staging, "package")
	config, err := e.convert()
	if err != nil {
		return err
	}
	err = errors.Join(
		e.fillConstants(),
		e.statementsToTeX(),
		e.writeValidator(config),
		e.completeKind(config),
		e.applyDrivers(),
		e.placeFlags(config),
		e.writeYAML("problem.yaml", config),
	)
	for _, name := range e.problem.IgnoredFiles { // another judge may not ignore them
		err = errors.Join(err, os.RemoveAll(e.path(name)))
	}
	if err == nil {
		err = e.compareCases()
	}
	if err != nil {
		return err
	}
	return os.CopyFS(target, os.DirFS(e.dir))
}

func hasPackageName(dir string) bool {
	absolute, _ := filepath.Abs(dir)
	return regexp.MustCompile(`^[a-z0-9]+$`).MatchString(filepath.Base(absolute))
}

// convert writes the package's files in the version that is asked for, and returns its problem.yaml.
func (e *exporter) convert() (mapping, error) {
	switch e.problem.Format {
	case polygon.Format:
		return nil, fmt.Errorf("%s is a Polygon package, whose testlib programs a Kattis judge cannot run", e.problem.Name)
	case plain.Format:
		return e.fromPlain()
	}
	config, err := readYAML(e.problem.Files, "problem.yaml")
	if err != nil {
		return nil, err
	}
	switch feature := e.unconvertible(); {
	case e.keepsVersion():
		return config, e.problem.CopyAllExcept(e.dir, kattis.CheckerFile, "drivers", "output_validator", "output_validators")
	case feature != "":
		return nil, e.cannotConvert(feature)
	case e.Legacy:
		return e.toLegacy(config)
	default:
		return e.fromLegacy(config)
	}
}

func (e *exporter) keepsVersion() bool {
	isLegacy := e.problem.Format == kattis.Legacy
	return isLegacy == e.Legacy
}

func (e *exporter) path(name string) string { return filepath.Join(e.dir, filepath.FromSlash(name)) }

func (e *exporter) write(name, content string, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(e.path(name)), 0o755); err != nil {
		return err
	}
	return os.WriteFile(e.path(name), []byte(content), mode)
}

// readYAML is for files that the loader has accepted, repeated keys and all.
func readYAML(files fs.FS, name string) (mapping, error) {
	content := mapping{}
	err := yamlfile.ReadEdited(files, name, &yamlfile.Forgiving{Value: &content, IsHarmless: func(string) bool { return true }}, kattis.QuoteColons)
	return content, err
}

func (e *exporter) writeYAML(name string, content any) error {
	text, err := yaml.Marshal(content)
	if err != nil {
		return err
	}
	return e.write(name, string(text), 0o644)
}

const validatorBuildScript = `#!/bin/sh
# run is a finished executable. An archive may have lost its mode, which only its owner can set.
[ -x run ] || { cp run run.new && chmod +x run.new && mv -f run.new run; }
`

// writeValidator makes the checker the package's own output validator.
func (e *exporter) writeValidator(config mapping) error {
	c := e.problem.Checker
	isFormatsDefault := c.Plugin == "tokens" && len(c.Args) == 0
	if isFormatsDefault {
		delete(config, "validation")
		return nil
	}
	dir := "output_validator"
	if e.Legacy {
		dir = "output_validators/checker"
		if validation, _ := config["validation"].(string); !strings.HasPrefix(validation, "custom") {
			config["validation"] = "custom"
		}
	}
	if e.hasOwnValidator() {
		return e.copyOwnValidator(dir)
	}
	if err := e.writeChecker(e.path(dir+"/run"), e.validatorFlags(), c.Args); err != nil {
		return err
	}
	return e.write(dir+"/build", validatorBuildScript, 0o755)
}

// hasOwnValidator reports whether the checker is an output validator as it stands.
func (e *exporter) hasOwnValidator() bool {
	return e.problem.Checker.Protocol == "kattis" && len(e.problem.Checker.Args) == 0
}

func (e *exporter) copyOwnValidator(dir string) error {
	if e.validatorGivesScores() && !e.keepsVersion() {
		return e.cannotConvert("the scores of the package's own validator")
	}
	files, err := e.problem.ReadValidator(e.problem.Checker.Program)
	if err != nil {
		return err
	}
	for name, content := range files {
		if err := e.write(dir+"/"+name, string(content), 0o755); err != nil {
			return err
		}
	}
	return nil
}

func (e *exporter) validatorGivesScores() bool {
	return slices.ContainsFunc(e.problem.Cases, func(c *problem.Case) bool { return c.OwnScore == problem.ReadScore })
}

// validatorFlags are built into a checker that answers as an output validator.
func (e *exporter) validatorFlags() []string {
	var flags []string
	givesScores := e.validatorGivesScores()
	if givesScores && e.Legacy {
		e.Warn("the legacy format has no fractions of a case's points, so a checker's Partial verdicts become rejections")
	}
	// Where a case has no score of its own, a part of the points is a rejection.
	if !givesScores || e.Legacy {
		flags = append(flags, "--score-file=")
	}
	// BAPCtools passes these to any validator when it checks the answers.
	for _, flag := range []string{"case_sensitive", "space_change_sensitive"} {
		usesFlag := func(c *problem.Case) bool { return slices.Contains(c.ValidatorArgs, flag) }
		if !slices.ContainsFunc(e.problem.Cases, usesFlag) {
			flags = append(flags, "--drop="+flag)
		}
	}
	return flags
}

// applyDrivers makes whole programs of the example solutions, since other judges know no drivers.
func (e *exporter) applyDrivers() error {
	if len(e.problem.List("drivers")) == 0 {
		return nil
	}
	e.Warn("other judges have no drivers, so contestants there must hand in whole programs")
	languages, err := lang.Load("")
	if err != nil {
		return err
	}
	names, _ := fs.Glob(os.DirFS(e.dir), "submissions/*/*")
	for _, name := range names {
		text, err := os.ReadFile(e.path(name))
		if err != nil {
			continue // a folder
		}
		source := build.Source{Files: map[string][]byte{path.Base(name): text}}
		source.Language, err = languages.Of(source.Files)
		if err != nil {
			continue // no program
		}
		whole, err := source.ForProblem(e.problem)
		if err != nil {
			return err
		}
		if err := e.replaceSolution(name, whole); err != nil {
			return err
		}
	}
	return nil
}

// replaceSolution writes a folder where there are several files, or where a file's name must be that of its class.
func (e *exporter) replaceSolution(name string, whole build.Source) error {
	includes, err := e.problem.Includes(whole.Language.Family)
	if err != nil {
		return err
	}
	for included := range includes { // the other judge adds them itself
		if included != whole.Main {
			delete(whole.Files, included)
		}
	}
	if len(whole.Files) == 1 && !whole.Language.NamedByClass {
		return e.write(name, string(whole.Files[whole.Main]), 0o644)
	}
	if err := os.Remove(e.path(name)); err != nil {
		return err
	}
	for file, text := range whole.Files {
		if err := e.write(strings.TrimSuffix(name, path.Ext(name))+"/"+file, string(text), 0o644); err != nil {
			return err
		}
	}
	return nil
}
