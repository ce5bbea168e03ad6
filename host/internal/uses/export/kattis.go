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

	"go.yaml.in/yaml/v3"

	"github.com/arbiter/arbiter/host/internal/base/yamlfile"
	"github.com/arbiter/arbiter/host/internal/model/problem"
	"github.com/arbiter/arbiter/host/internal/parts/build"
	"github.com/arbiter/arbiter/host/internal/parts/format/kattis"
	"github.com/arbiter/arbiter/host/internal/parts/lang"
)

type mapping = map[string]any

// writePackage builds the package aside, so that a refusal leaves nothing half written.
func (e *exporter) writePackage(temporary string) error {
	target, p := e.dir, e.problem
	if entries, _ := os.ReadDir(target); len(entries) > 0 {
		return fmt.Errorf("%s is not empty", target)
	}
	if absolute, _ := filepath.Abs(target); !regexp.MustCompile(`^[a-z0-9]+$`).MatchString(filepath.Base(absolute)) {
		e.Warn("the format's tools want a folder whose name has only lower-case letters and digits")
	}
	e.dir = filepath.Join(temporary, "package")
	config := mapping{}
	if err := yamlfile.Read(p.Files, "problem.yaml", &config); err != nil {
		return err
	}
	var err error
	switch {
	case isLegacy(p) == e.Legacy:
		err = p.CopyAllExcept(e.dir, kattis.CheckerFile, "drivers", "output_validator", "output_validators")
	case e.Legacy:
		config, err = e.toLegacy(config)
	default:
		config, err = e.fromLegacy(config)
	}
	if err != nil {
		return err
	}
	if err := errors.Join(e.statementsToTeX(), e.writeValidator(config), e.applyDrivers(), e.writeYAML("problem.yaml", config)); err != nil {
		return err
	}
	return os.CopyFS(target, os.DirFS(e.dir))
}

func (e *exporter) path(name string) string { return filepath.Join(e.dir, filepath.FromSlash(name)) }

func (e *exporter) write(name, content string, mode fs.FileMode) error {
	return errors.Join(os.MkdirAll(filepath.Dir(e.path(name)), 0o755), os.WriteFile(e.path(name), []byte(content), mode))
}

func (e *exporter) writeYAML(name string, content any) error {
	text, err := yaml.Marshal(content)
	return errors.Join(err, e.write(name, string(text), 0o644))
}

// writeValidator makes the checker the package's own output validator.
func (e *exporter) writeValidator(config mapping) error {
	p, c := e.problem, e.problem.Checker
	if c.Plugin == "tokens" && len(c.Args) == 0 {
		delete(config, "validation")
		return nil // it is the format's default
	}
	dir := "output_validator"
	if e.Legacy {
		dir = "output_validators/checker"
		if validation, _ := config["validation"].(string); !strings.HasPrefix(validation, "custom") {
			config["validation"] = "custom"
		}
	}
	scored := slices.ContainsFunc(p.Cases, func(c *problem.Case) bool { return c.OwnScore == problem.ReadScore })
	if c.Protocol == "kattis" && len(c.Args) == 0 {
		if scored && isLegacy(p) != e.Legacy {
			return e.cannot("the scores of the package's own validator")
		}
		files, err := p.ReadValidator(c.Program)
		for name, content := range files {
			err = errors.Join(err, e.write(dir+"/"+name, string(content), 0o755))
		}
		return err
	}
	// Where a case has no score of its own, a part of the points is a rejection.
	flags := []string{"--score-file="}
	if scored && e.Legacy {
		e.Warn("the legacy format has no fractions of a case's points, so a checker's Partial verdicts become rejections")
	} else if scored {
		flags = nil
	}
	// BAPCtools passes these to any validator when it checks the answers.
	for _, flag := range []string{"case_sensitive", "space_change_sensitive"} {
		if !slices.ContainsFunc(p.Cases, func(c *problem.Case) bool { return slices.Contains(c.ValidatorArgs, flag) }) {
			flags = append(flags, "--drop="+flag)
		}
	}
	return errors.Join(
		e.writeChecker(e.path(dir+"/run"), flags, c.Args),
		e.write(dir+"/build", "#!/bin/sh\n# run is a finished executable. An archive may have lost its mode.\nchmod +x run\n", 0o755),
	)
}

// applyDrivers makes whole programs of the example solutions, since other judges know no drivers.
func (e *exporter) applyDrivers() error {
	p := e.problem
	if len(p.List("drivers")) == 0 {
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
		if source.Language, err = languages.Of(source.Files); err != nil {
			continue
		}
		whole, err := source.ForProblem(p)
		if err != nil {
			return err
		}
		if source.Language.NamedByClass { // the file's name must be that of its class
			if err := os.Remove(e.path(name)); err != nil {
				return err
			}
			name = strings.TrimSuffix(name, path.Ext(name)) + "/" + whole.Main
		}
		if err := e.write(name, string(whole.Files[whole.Main]), 0o644); err != nil {
			return err
		}
	}
	return nil
}

func isLegacy(p *problem.Problem) bool { return p.Format == kattis.Legacy }
