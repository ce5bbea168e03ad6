package export

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/arbiter/arbiter/host/internal/model/problem"
)

// commonLimits are the limits that both versions of the format write alike.
var commonLimits = []string{"memory", "output", "code", "compilation_time", "compilation_memory", "validation_time", "validation_memory", "validation_output"}

func only(m any, keys ...string) mapping {
	kept, _ := m.(mapping)
	kept = maps.Clone(kept)
	maps.DeleteFunc(kept, func(key string, _ any) bool { return !slices.Contains(keys, key) })
	if kept == nil {
		return mapping{}
	}
	return kept
}

func (e *exporter) cannot(what string) error {
	own := "legacy"
	if e.Legacy {
		own = "2025-09"
	}
	return fmt.Errorf("%s cannot be converted; export with --package-format %s", what, own)
}

func (e *exporter) fromLegacy(old mapping) (mapping, error) {
	p := e.problem
	if p.Scoring {
		return nil, e.cannot("the legacy grader's scoring")
	}
	config := only(old, "uuid", "license", "rights_owner", "source")
	config["problem_format_version"], config["name"], config["uuid"] = "2025-09", p.Title, cmp.Or[any](config["uuid"], uuid.NewString())
	if author, ok := old["author"]; ok {
		config["credits"] = author
	}
	limits := only(old["limits"], commonLimits...)
	limits["time_multipliers"] = mapping{"ac_to_time_limit": p.Limits.TimeMultiplier}
	if p.Limits.Time > 0 {
		limits["time_limit"], limits["time_resolution"] = p.Limits.Time.Seconds(), p.Limits.Time.Seconds()
	}
	config["limits"], config["allow_file_writing"] = limits, true
	err := e.copyAs(map[string]string{"problem_statement": "statement", "input_format_validators": "input_validators", "submissions": "submissions"})
	if _, unnamed := os.Stat(e.path("statement/problem.tex")); unnamed == nil {
		err = errors.Join(err, os.Rename(e.path("statement/problem.tex"), e.path("statement/problem.en.tex")))
	}
	for _, c := range p.Cases {
		settings := mapping{}
		if len(c.ValidatorArgs) > 0 {
			settings["output_validator_args"] = c.ValidatorArgs
		}
		if args := c.InputValidatorArgs; len(args[""]) > 0 {
			settings["input_validator_args"] = args[""]
		} else if _, forAll := args[""]; len(args) > 0 && !forAll {
			settings["input_validator_args"] = args
		}
		err = errors.Join(err, e.copyCase(c))
		if len(settings) > 0 {
			err = errors.Join(err, e.writeYAML("data/"+c.ID+".yaml", settings))
		}
	}
	return config, err
}

// copyAs copies the folders that both versions share, and those renamed.
func (e *exporter) copyAs(renamed map[string]string) error {
	maps.Copy(renamed, map[string]string{"attachments": "attachments", "include": "include", "input_validators": "input_validators"})
	for from, to := range renamed {
		if err := e.problem.CopyTo(from, e.path(to)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func (e *exporter) copyCase(c *problem.Case) error {
	return errors.Join(e.problem.CopyTo(c.Input, e.path(c.Input)), e.problem.CopyTo(c.Answer, e.path(c.Answer)))
}

func (e *exporter) toLegacy(old mapping) (mapping, error) {
	p := e.problem
	config := only(old, "uuid", "license", "rights_owner")
	limits := only(old["limits"], commonLimits...)
	limits["time_multiplier"] = p.Limits.TimeMultiplier
	config["name"], config["limits"] = p.Title, limits
	if p.Scoring {
		config["type"] = "scoring"
	}
	credits := old["credits"]
	if byRole, ok := credits.(mapping); ok {
		credits = byRole["authors"]
	}
	for key, value := range map[string]string{"author": names(credits), "source": names(old["source"])} {
		if value != "" {
			config[key] = value
		}
	}
	if len(p.Languages) > 0 {
		e.Warn("the legacy format cannot restrict the languages")
	}
	err := errors.Join(e.copyAs(map[string]string{"statement": "problem_statement"}), e.legacySolutions(), e.legacyData())
	if p.Limits.Time > 0 { // the format has no place for it, but DOMjudge reads this
		err = errors.Join(err, e.write(".timelimit", fmt.Sprintln(p.Limits.Time.Seconds()), 0o644))
	}
	if p.SubmitAnswer {
		err = errors.Join(err, e.askForProgram())
	}
	return config, err
}

// names joins people or sources, each a string or a map with a name.
func names(value any) string {
	switch v := value.(type) {
	case string:
		return v
	case mapping:
		return names(v["name"])
	case []any:
		var all []string
		for _, item := range v {
			all = append(all, names(item))
		}
		return strings.Join(all, ", ")
	}
	return ""
}

// askForProgram adds what the format's tools demand of a problem that takes a program.
func (e *exporter) askForProgram() error {
	p := e.problem
	if len(p.Cases) > 1 {
		return e.cannot("a submit-answer problem with several cases")
	}
	e.Warn("the legacy format has no submit-answer problems, so contestants there hand in a program that prints the answer")
	answer, err := fs.ReadFile(p.Files, p.Cases[0].Answer)
	if err != nil {
		return err
	}
	return e.write("submissions/accepted/answer.py", fmt.Sprintf("#!/usr/bin/env python3\nprint(%+q, end=\"\")\n", answer), 0o644)
}

func (e *exporter) legacySolutions() error {
	solutions, err := e.problem.Solutions()
	for _, s := range solutions {
		folder := path.Base(path.Dir(s.Path))
		earns := func(p problem.Promise) bool { return p.Cases == "" && len(p.Score) > 0 && p.Score[0] > 0 }
		if folder != "accepted" && slices.ContainsFunc(s.Promises, earns) {
			folder = "partially_accepted"
		}
		if !slices.Contains([]string{"accepted", "partially_accepted", "wrong_answer", "time_limit_exceeded", "run_time_error"}, folder) {
			e.Warn(s.Path + " is left out, since the legacy format has no such folder")
			continue
		}
		err = errors.Join(err, e.problem.CopyTo(s.Path, e.path(path.Join("submissions", folder, path.Base(s.Path)))))
	}
	return err
}

// legacyData writes the cases, and a testdata.yaml for each folder that needs one.
func (e *exporter) legacyData() error {
	p := e.problem
	settings := map[string]mapping{}
	for _, c := range p.Cases {
		own := mapping{}
		if flags := strings.Join(c.ValidatorArgs, " "); flags != "" {
			own["output_validator_flags"] = flags
		}
		if flags := strings.Join(c.InputValidatorArgs[""], " "); flags != "" {
			own["input_validator_flags"] = flags
		}
		dir := path.Dir(c.ID)
		if earlier, seen := settings[dir]; seen && !maps.Equal(earlier, own) || len(c.ProgramArgs) > 0 || len(strings.Fields(strings.Join(c.ValidatorArgs, " "))) != len(c.ValidatorArgs) {
			return e.cannot("the arguments of " + c.ID)
		}
		settings[dir] = own
		if err := e.copyCase(c); err != nil {
			return err
		}
	}
	if p.Scoring {
		if err := e.legacyGrading(p.Root, settings); err != nil {
			return err
		}
	}
	for dir, content := range settings {
		if len(content) > 0 {
			if err := e.writeYAML(path.Join("data", dir, "testdata.yaml"), content); err != nil {
				return err
			}
		}
	}
	return nil
}

// legacyGrading says in the default grader's terms what the groups of 2025-09 mean.
func (e *exporter) legacyGrading(g *problem.Group, settings map[string]mapping) error {
	if len(g.Requires) > 0 || math.IsInf(g.MaxScore, 1) {
		return e.cannot("require_pass or an unbounded score")
	}
	if len(g.Items) == 0 {
		return nil
	}
	s := mapping{"range": fmt.Sprint("0 ", g.MaxScore), "on_reject": "continue", "grader_flags": "first_error accept_if_any_accepted " + string(g.Aggregate)}
	holdsCases := g.Items[0].Case != nil
	switch {
	case g.ID == "":
		s["grader_flags"] = "ignore_sample"
	case g.Aggregate == problem.PassFail && !holdsCases:
		return e.cannot("a pass-fail group of groups")
	case g.Aggregate == problem.PassFail || g.Aggregate == problem.Min && holdsCases:
		s["on_reject"], s["grader_flags"], s["accept_score"] = "break", "min", g.MaxScore
	case holdsCases:
		s["accept_score"] = g.Items[0].Case.AcceptScore
	}
	maps.Copy(s, settings[g.ID])
	settings[g.ID] = s
	for _, item := range g.Items {
		if item.Group != nil {
			if err := e.legacyGrading(item.Group, settings); err != nil {
				return err
			}
		}
	}
	return nil
}
