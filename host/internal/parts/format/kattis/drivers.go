package kattis

import (
	"errors"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/arbiter/arbiter/host/internal/base/yamlfile"
	"github.com/arbiter/arbiter/host/internal/model/problem"
)

// driverConfig is one entry of drivers/LANGUAGE.yaml.
type driverConfig struct {
	Match  *regexp.Regexp `yaml:"match"`
	Unless *regexp.Regexp `yaml:"unless"`
	Remove *regexp.Regexp `yaml:"remove"`
	File   string         `yaml:"file"`
	Before text           `yaml:"before"`
	After  text           `yaml:"after"`
}

// text may be written as a list of pieces, so that drivers can share one by a YAML anchor.
type text string

func (t *text) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		return node.Decode((*string)(t))
	}
	var pieces []string
	err := node.Decode(&pieces)
	*t = text(strings.Join(pieces, ""))
	return err
}

func (l *loader) readDrivers(language string) ([]problem.Driver, error) {
	var configs []driverConfig
	name := "drivers/" + language + ".yaml"
	if err := yamlfile.Read(l.Files, name, &configs); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var drivers []problem.Driver
	for _, c := range configs {
		if c.Match == nil {
			return nil, errors.New(name + ": a driver needs a match pattern")
		}
		if c.File != "" && !fs.ValidPath(c.File) {
			return nil, errors.New(name + ": a driver's file must lie in the program's folder")
		}
		drivers = append(drivers, problem.Driver{
			Match: c.Match, Unless: c.Unless, Remove: c.Remove, File: c.File, Before: string(c.Before), After: string(c.After),
		})
	}
	return drivers, nil
}

// readIncludes lays the files of a language over those of all languages.
func (l *loader) readIncludes(language string) (map[string][]byte, error) {
	dirs := []string{"include/default", "include/" + language}
	if !l.isLegacy() && l.IsDir(dirs[1]) { // 2025-09 takes one or the other
		dirs = dirs[1:]
	}
	included := map[string][]byte{}
	for _, dir := range slices.DeleteFunc(dirs, func(dir string) bool { return !l.IsDir(dir) }) {
		files, err := l.ReadProgram(dir)
		if err != nil {
			return nil, err
		}
		maps.Copy(included, files)
	}
	return included, nil
}
