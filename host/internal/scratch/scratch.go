// Package scratch gives a host a private folder that does not outlast it for
// long: if the host is killed, the next one to start removes the folder.
package scratch

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

const (
	prefix = "arbiter-run"
	// lockName is held by the folder's owner. readyName is written after it is
	// taken, so that a sweep leaves a folder alone while it is being made.
	lockName, readyName = "lock", "ready"
)

// A Dir is a private folder.
type Dir struct {
	Path string
	lock *flock.Flock
}

// New makes a folder in parent, and sweeps those of dead hosts there.
func New(parent string) (*Dir, error) {
	parent, err := filepath.Abs(parent)
	if err != nil {
		return nil, err
	}
	sweep(parent)
	path, err := os.MkdirTemp(parent, prefix)
	if err != nil {
		return nil, fmt.Errorf("cannot make a temporary folder: %w", err)
	}
	d := &Dir{Path: path, lock: flock.New(filepath.Join(path, lockName))}
	if err := errors.Join(d.lock.Lock(), os.WriteFile(filepath.Join(path, readyName), nil, 0o600)); err != nil {
		return nil, errors.Join(err, d.Remove())
	}
	return d, nil
}

// Remove deletes the folder.
func (d *Dir) Remove() error {
	return errors.Join(d.lock.Unlock(), RemoveAll(d.Path))
}

func sweep(parent string) {
	marks, _ := filepath.Glob(filepath.Join(parent, prefix+"*", readyName))
	for _, mark := range marks {
		dead := &Dir{Path: filepath.Dir(mark), lock: flock.New(filepath.Join(filepath.Dir(mark), lockName), flock.SetFlag(os.O_RDONLY))}
		if !isOwnFolder(dead.Path) {
			continue
		}
		if free, _ := dead.lock.TryLock(); free {
			_ = dead.Remove()
		}
	}
}

// RemoveAll is os.RemoveAll for a tree in which a program may have taken permissions away.
func RemoveAll(path string) error {
	if os.RemoveAll(path) == nil {
		return nil
	}
	_ = filepath.WalkDir(path, func(name string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() {
			_ = os.Chmod(name, 0o700)
		}
		return nil
	})
	return os.RemoveAll(path)
}
