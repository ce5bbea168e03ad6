package contest

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/arbiter/arbiter/host"
)

// storeVersion is the format of a try's file. Later releases must read every earlier one.
const storeVersion = 1

// A try is one content of one file that a team handed in.
type try struct {
	Version int       `json:"version"`
	Team    string    `json:"team"`
	File    string    `json:"file"`    // its name in the team's folder
	Number  int       `json:"number"`  // from 1, among the tries of that file
	Content string    `json:"content"` // a SHA-256, which names its copy under sources/
	Seen    time.Time `json:"seen"`    // the file's time when this content was first seen
	// Final is set by --watch. The try then counts even after its file changes or goes.
	Final bool `json:"final"`

	JudgedBy string       `json:"judged_by,omitempty"` // the problem and checker that gave Result
	Result   *host.Result `json:"result,omitempty"`

	busy       bool
	lastJudged time.Time // by this process
}

func (t *try) path() string { return t.Team + "/" + t.File }

// A store is DIR/.arbiter: a file for each try, replaced whole, so that a run
// can be killed at any moment.
type store struct {
	dir   string
	lock  *flock.Flock
	tries map[string][]*try // by path, in order
}

func openStore(contestDir string) (*store, error) {
	s := &store{dir: filepath.Join(contestDir, ".arbiter"), tries: map[string][]*try{}}
	if err := errors.Join(os.MkdirAll(filepath.Join(s.dir, "tries"), 0o755), os.MkdirAll(filepath.Join(s.dir, "sources"), 0o755)); err != nil {
		return nil, err
	}
	s.lock = flock.New(filepath.Join(s.dir, "lock"))
	if free, err := s.lock.TryLock(); err != nil {
		return nil, err
	} else if !free {
		return nil, fmt.Errorf("another arbiter is judging %s", contestDir)
	}
	if err := s.load(); err != nil {
		return nil, errors.Join(err, s.close())
	}
	return s, nil
}

func (s *store) close() error { return s.lock.Unlock() }

func (s *store) load() error {
	entries, err := os.ReadDir(filepath.Join(s.dir, "tries"))
	if err != nil {
		return err
	}
	for _, entry := range entries { // by name, which puts a file's tries in order
		path := filepath.Join(s.dir, "tries", entry.Name())
		if filepath.Ext(path) != ".json" {
			continue
		}
		content, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		t := &try{}
		err = json.Unmarshal(content, t)
		if t.Version > storeVersion {
			return fmt.Errorf("%s was written by a newer arbiter; upgrade this one", path)
		}
		if err != nil || t.Version < 1 || len(t.Content) != 2*sha256.Size {
			return fmt.Errorf("%s is damaged; restore it, or remove it to forget that try", path)
		}
		s.tries[t.path()] = append(s.tries[t.path()], t)
	}
	return nil
}

func digest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

func (s *store) sourcePath(t *try) string {
	return filepath.Join(s.dir, "sources", filepath.Base(t.Content))
}

// note records that a file has this content. A try that is not final gives way to it.
func (s *store) note(f file, content []byte, final bool) error {
	t := &try{Version: storeVersion, Team: f.team, File: f.name, Number: 1, Content: digest(content), Seen: f.modified, Final: final}
	if _, err := os.Stat(s.sourcePath(t)); err != nil {
		if err := replaceFile(s.sourcePath(t), content); err != nil {
			return err
		}
	}
	earlier := s.tries[t.path()]
	if n := len(earlier); n > 0 {
		switch last := earlier[n-1]; {
		case last.Content == t.Content && (last.Final || !final):
			return nil
		case last.Content == t.Content:
			last.Final = true
			return s.save(last)
		case last.Final:
			t.Number = last.Number + 1
		default:
			t.Number, earlier = last.Number, earlier[:n-1]
		}
	}
	s.tries[t.path()] = append(earlier, t)
	return s.save(t)
}

func (s *store) save(t *try) error {
	content, err := json.Marshal(t)
	if err != nil {
		return err
	}
	name := fmt.Sprintf("%s-%06d.json", digest([]byte(t.path()))[:24], t.Number)
	return replaceFile(filepath.Join(s.dir, "tries", name), append(content, '\n'))
}

// replaceFile leaves either the old content or the new.
func replaceFile(path string, content []byte) error {
	file, err := os.Create(path + ".new")
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return os.Rename(file.Name(), path)
}
