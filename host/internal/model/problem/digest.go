package problem

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
)

// DigestOf is for loaders. It hashes the time limit, which may come from a
// hidden file, and the files at and below names. Digests are stored, so this
// must never change.
func (p *Problem) DigestOf(names []string) (string, error) {
	hash := sha256.New()
	fmt.Fprintln(hash, p.Limits.Time)
	add := func(name string, info fs.FileInfo) error {
		file, err := p.Files.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		fmt.Fprintf(hash, "%q %d\n", name, info.Size())
		_, err = io.Copy(hash, file)
		return err
	}
	for _, name := range names {
		if err := p.Walk(name, add); err != nil {
			return "", err
		}
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}
