package contest

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/arbiter/arbiter/host/internal/base/yamlfile"
	"github.com/arbiter/arbiter/host/internal/model/standings"
	"github.com/arbiter/arbiter/host/internal/parts/catalog"
)

const configFile = "contest.yaml"

type config struct {
	Name           string      `yaml:"name"`
	Scoring        string      `yaml:"scoring"`
	PenaltyMinutes int         `yaml:"penalty_minutes"`
	Start          startTime   `yaml:"start"`
	Duration       duration    `yaml:"duration"`
	Problems       problemList `yaml:"problems"`
}

func readConfig(dir string) (*config, error) {
	c := &config{Name: filepath.Base(dir), Scoring: string(standings.ICPC), PenaltyMinutes: 20}
	err := yamlfile.Read(os.DirFS(dir), configFile, c)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s has no %s", dir, configFile)
	}
	if err != nil {
		return nil, err
	}
	scoring := c.rules().Scoring
	switch {
	case scoring != standings.ICPC && scoring != standings.Points:
		return nil, fmt.Errorf("%s: scoring %q is not icpc or points", configFile, scoring)
	case c.PenaltyMinutes < 0:
		return nil, fmt.Errorf("%s: penalty_minutes is negative", configFile)
	case len(c.Problems) == 0:
		return nil, fmt.Errorf("%s: it lists no problems, such as problems: {A: findtour}", configFile)
	}
	for _, p := range c.Problems {
		isRelativePath := !catalog.IsName(p.ref) && !filepath.IsAbs(p.ref)
		if isRelativePath {
			p.ref = filepath.Join(dir, strings.ReplaceAll(p.ref, `\`, "/"))
		}
	}
	return c, nil
}

func (c *config) rules() standings.Rules {
	return standings.Rules{
		Scoring:        standings.Scoring(strings.ToLower(c.Scoring)),
		PenaltyMinutes: c.PenaltyMinutes,
		Duration:       time.Duration(c.Duration),
	}
}

// A problemList keeps the order in which the problems are written.
type problemList []*contestProblem

func (list *problemList) UnmarshalYAML(node *yaml.Node) error {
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
		case list.find(label.Value) != nil:
			return fmt.Errorf("line %d: the label %q is used twice", label.Line, label.Value)
		case ref.Value == "":
			return fmt.Errorf("line %d: the label %q needs a problem's name or path", label.Line, label.Value)
		}
		*list = append(*list, &contestProblem{label: label.Value, ref: ref.Value})
	}
	return nil
}

// find returns the problem with this label, or nil. It ignores case, as teams and some file systems do.
func (list problemList) find(label string) *contestProblem {
	for _, p := range list {
		if strings.EqualFold(p.label, label) {
			return p
		}
	}
	return nil
}

// A startTime without a zone is local time.
type startTime struct{ time.Time }

var startLayouts = []string{
	time.RFC3339,
	"2006-01-02T15:04:05Z0700",
	"2006-01-02T15:04Z07:00",
	"2006-01-02T15:04:05",
	"2006-01-02T15:04",
}

func (s *startTime) UnmarshalYAML(node *yaml.Node) error {
	// A space may stand for the T, and another before the zone.
	text := strings.Replace(node.Value, " ", "T", 1)
	text = strings.ReplaceAll(text, " ", "")
	for _, layout := range startLayouts {
		if parsed, err := time.ParseInLocation(layout, text, time.Local); err == nil {
			s.Time = parsed
			return nil
		}
	}
	return fmt.Errorf("line %d: start %q is not a time such as 2027-03-01T10:00:00Z", node.Line, node.Value)
}

// A duration is written as 5h, or as 5:00:00 like the contest APIs do.
type duration time.Duration

func (d *duration) UnmarshalYAML(node *yaml.Node) error {
	clockForm := regexp.MustCompile(`^(\d+):(\d\d):(\d\d)$`)
	parsed, err := time.ParseDuration(clockForm.ReplaceAllString(node.Value, "${1}h${2}m${3}s"))
	if err != nil || parsed <= 0 {
		return fmt.Errorf("line %d: duration %q is not a length of time such as 5h or 90m", node.Line, node.Value)
	}
	*d = duration(parsed)
	return nil
}
