//go:build unix

package scratch

import (
	"os"
	"syscall"
)

// isOwnFolder keeps a sweep of a shared /tmp away from what other users put there.
func isOwnFolder(path string) bool {
	info, err := os.Lstat(path)
	if err != nil {
		return false
	}
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && info.IsDir() && int(stat.Uid) == os.Geteuid()
}
