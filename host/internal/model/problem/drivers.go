package problem

import (
	"bytes"
	"errors"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/arbiter/arbiter/host/internal/base/yamlfile"
)

// A driver makes a whole program of a source that is only a function.
// drivers/LANGUAGE.yaml lists them, and the first that fits is used.
type driver struct {
	Match  *regexp.Regexp `yaml:"match"`
	Unless *regexp.Regexp `yaml:"unless"`
	Remove *regexp.Regexp `yaml:"remove"` // but for its first group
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

// Drive wraps source in the driver that recognises it, if there is one.
// code is the source without its comments and strings.
func (p *Problem) Drive(language string, source, code []byte) ([]byte, error) {
	var drivers []driver
	name := "drivers/" + language + ".yaml"
	if err := yamlfile.Read(p.Files, name, &drivers); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, d := range drivers {
		if d.Match == nil {
			return nil, errors.New(name + ": a driver needs a match pattern")
		}
		if !d.Match.Match(code) || d.Unless != nil && d.Unless.Match(code) {
			continue
		}
		if d.Remove != nil {
			source = d.Remove.ReplaceAllFunc(source, func(removed []byte) []byte {
				kept := d.Remove.ReplaceAll(removed, []byte("$1"))
				// The lines stay, for the compiler's messages.
				lines := bytes.Count(removed, []byte("\n")) - bytes.Count(kept, []byte("\n"))
				return append(bytes.Repeat([]byte("\n"), max(lines, 0)), kept...)
			})
		}
		return slices.Concat([]byte(d.Before), source, []byte("\n"), []byte(d.After)), nil
	}
	return source, nil
}

// Includes returns the files that the package adds to a submission in a language.
func (p *Problem) Includes(language string) (map[string][]byte, error) {
	for _, dir := range []string{"include/" + language, "include/default"} {
		if p.isDir(dir) {
			return p.ReadProgram(dir)
		}
	}
	return nil, nil
}
