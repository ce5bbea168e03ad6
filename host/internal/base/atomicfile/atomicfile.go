// Package atomicfile writes a file so that a reader, or a crash, finds either the old content or the new.
package atomicfile

import (
	"errors"
	"os"
)

// Write replaces a file.
func Write(path string, content []byte) error { return write(path, content, 0o666) }

// WritePrivate is Write for what only its owner may read.
func WritePrivate(path string, content []byte) error { return write(path, content, 0o600) }

func write(path string, content []byte, mode os.FileMode) error {
	os.Remove(path + ".new") // one that a crash left would keep its mode
	file, err := os.OpenFile(path+".new", os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return os.Rename(file.Name(), path)
}
