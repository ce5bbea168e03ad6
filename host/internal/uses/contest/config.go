package contest

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/arbiter/arbiter/host/internal/base/yamlfile"
	"github.com/arbiter/arbiter/host/internal/parts/catalog"
)

const configFile = "contest.yaml"

type config struct {
	Name           string    `yaml:"name"`
	Scoring        string    `yaml:"scoring"`
	PenaltyMinutes int       `yaml:"penalty_minutes"`
	Start          startTime `yaml:"start"`
	Duration       duration  `yaml:"duration"`
	Problems       tasks     `yaml:"problems"`
}

func readConfig(dir string) (*config, error) {
	c := &config{Name: filepath.Base(dir), Scoring: "icpc", PenaltyMinutes: 20}
	switch err := yamlfile.Read(os.DirFS(dir), configFile, c); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s has no %s", dir, configFile)
	case err != nil:
		return nil, err
	}
	switch c.Scoring = strings.ToLower(c.Scoring); {
	case c.Scoring != "icpc" && c.Scoring != "points":
		return nil, fmt.Errorf("%s: scoring %q is not icpc or points", configFile, c.Scoring)
	case c.PenaltyMinutes < 0:
		return nil, fmt.Errorf("%s: penalty_minutes is negative", configFile)
	case len(c.Problems) == 0:
		return nil, fmt.Errorf("%s: it lists no problems, such as problems: {A: findtour}", configFile)
	}
	for _, t := range c.Problems {
		if !catalog.IsName(t.ref) && !filepath.IsAbs(t.ref) {
			t.ref = filepath.Join(dir, strings.ReplaceAll(t.ref, `\`, "/"))
		}
	}
	return c, nil
}

// tasks keep the order in which they are written.
type tasks []*task

func (ts *tasks) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.MappingNode {
		return fmt.Errorf("line %d: problems must map labels to problems, such as {A: findtour}", node.Line)
	}
	for i := 0; i < len(node.Content); i += 2 {
		label, ref := node.Content[i], node.Content[i+1]
		if ref.Kind == yaml.AliasNode {
			ref = ref.Alias
		}
		switch {
		case label.Value == "" || strings.ContainsAny(label.Value, `@/\`):
			return fmt.Errorf("line %d: the label %q cannot be the start of a file's name", label.Line, label.Value)
		case ts.labelled(label.Value) != nil:
			return fmt.Errorf("line %d: the label %q is used twice", label.Line, label.Value)
		case ref.Value == "":
			return fmt.Errorf("line %d: the label %q needs a problem's name or path", label.Line, label.Value)
		}
		*ts = append(*ts, &task{label: label.Value, ref: ref.Value})
	}
	return nil
}

// labelled ignores case, as teams and some file systems do.
func (ts tasks) labelled(label string) *task {
	for _, t := range ts {
		if strings.EqualFold(t.label, label) {
			return t
		}
	}
	return nil
}

// A startTime without a zone is local time.
type startTime struct{ time.Time }

func (s *startTime) UnmarshalYAML(node *yaml.Node) (err error) {
	text := strings.ReplaceAll(strings.Replace(node.Value, " ", "T", 1), " ", "")
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05", "2006-01-02T15:04"} {
		if s.Time, err = time.ParseInLocation(layout, text, time.Local); err == nil {
			return nil
		}
	}
	return fmt.Errorf("line %d: start %q is not a time such as 2027-03-01T10:00:00Z", node.Line, node.Value)
}

// A duration is written as 5h, or as 5:00:00 like the contest APIs do.
type duration time.Duration

func (d *duration) UnmarshalYAML(node *yaml.Node) error {
	parsed, err := time.ParseDuration(regexp.MustCompile(`^(\d+):(\d\d):(\d\d)$`).ReplaceAllString(node.Value, "${1}h${2}m${3}s"))
	if err != nil || parsed <= 0 {
		return fmt.Errorf("line %d: duration %s is not a length of time such as 5h or 90m", node.Line, strconv.Quote(node.Value))
	}
	*d = duration(parsed)
	return nil
}
