package contest

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/arbiter/arbiter/host"
)

// maxSource is far above any problem's limit on code, which gives the verdict.
const maxSource = 16 << 20

// A file is what the folder listing says of one piece of work.
type file struct {
	team, name string
	size       int64
	modified   time.Time
}

// A sighting is what the scans have learnt of a file.
type sighting struct {
	file
	read  bool  // its content is in the store
	unfit error // why it is no submission
}

// scan notes the work that is in the folder now, and reports whether anything changed.
func (c *contest) scan() (changed bool, err error) {
	root := filepath.Join(c.dir, "submissions")
	teams, err := os.ReadDir(root)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	before, teamCount := c.files, len(c.teams)
	c.files, c.teams = map[string]*sighting{}, nil
	for _, team := range teams {
		if isHidden(team.Name()) {
			continue
		}
		entries, err := os.ReadDir(filepath.Join(root, team.Name()))
		if err != nil || !utf8.ValidString(team.Name()) {
			c.files[team.Name()] = &sighting{unfit: errors.New("it is not a team's folder, with a name in UTF-8, that can be read")}
			continue
		}
		c.teams = append(c.teams, team.Name())
		for _, entry := range entries {
			info, err := entry.Info()
			if err != nil || isHidden(entry.Name()) {
				continue
			}
			key := team.Name() + "/" + entry.Name()
			f := file{team: team.Name(), name: entry.Name(), size: info.Size(), modified: info.ModTime()}
			s := before[key]
			isSteady := s != nil && s.file == f
			if !isSteady {
				s = &sighting{file: f}
			}
			// A file that is being written is left until it has stood still for one round.
			c.files[key] = s
			if !s.read && (isSteady || !c.options.Watch) {
				if err := c.take(s, info); err != nil {
					return false, err
				}
				changed = true
			}
		}
	}
	return changed || len(before) > len(c.files) || teamCount != len(c.teams), nil
}

func isHidden(name string) bool { return name[0] == '.' || name == "__MACOSX" }

// take fails only if the store does.
func (c *contest) take(s *sighting, info fs.FileInfo) error {
	s.read = true
	var content []byte
	content, s.unfit = c.readWork(s.file, info)
	if s.unfit != nil {
		return nil
	}
	return c.store.note(s.file, content, c.options.Watch)
}

func (c *contest) readWork(f file, info fs.FileInfo) ([]byte, error) {
	if !info.Mode().IsRegular() { // a link could lead to an answer, or to another team's work
		return nil, errors.New("it is not a plain file")
	}
	if strings.HasSuffix(f.name, "~") || slices.Contains([]string{".bak", ".orig", ".swp", ".tmp", ".part"}, path.Ext(f.name)) {
		return nil, errors.New("it looks like a backup or an unfinished copy")
	}
	if f.size == 0 && c.options.Watch { // an editor has only just made it, and a try would be for good
		return nil, errors.New("it is empty")
	}
	t, _, err := c.config.parseName(f.name)
	if err != nil {
		return nil, err
	}
	limit := int64(maxSource)
	if t.problem.SubmitAnswer {
		limit = t.problem.OutputLimit + 1
	}
	opened, err := os.Open(filepath.Join(c.dir, "submissions", f.team, f.name))
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	content, err := io.ReadAll(io.LimitReader(opened, limit))
	if err == nil && !t.problem.SubmitAnswer {
		_, err = c.judge.LanguageOf(host.Submission{Filename: f.name, Source: content})
	}
	return content, err
}

// parseName reads LABEL.EXT or LABEL@MINUTE.EXT. The minute is -1 if none is stated.
func (c *config) parseName(name string) (t *task, minute int, err error) {
	label, stated, hasMinute := strings.Cut(strings.TrimSuffix(name, path.Ext(name)), "@")
	t = c.Problems.labelled(label)
	if t == nil || !utf8.ValidString(name) {
		return nil, 0, fmt.Errorf("no problem has the label %q", label)
	}
	if !hasMinute {
		return t, -1, nil
	}
	parsed, err := strconv.ParseUint(stated, 10, 24)
	if err != nil {
		return nil, 0, fmt.Errorf("%q after the @ is not a whole number of minutes", stated)
	}
	return t, int(parsed), nil
}
