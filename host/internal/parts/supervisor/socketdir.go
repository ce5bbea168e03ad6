package supervisor

import (
	"fmt"
	"sync"

	"github.com/arbiter/arbiter/host/internal/base/scratch"
)

// maxSocketDir leaves room for go-plugin's own names in the 104 bytes of a socket's path.
const maxSocketDir = 60

// A socketDir holds a folder for each process. It is the host's temporary
// folder, or one in /tmp when that has too long a path for sockets.
type socketDir struct {
	host *scratch.Dir

	mu       sync.Mutex
	fallback *scratch.Dir // made when it is first needed
}

// path decides anew each time, since a folder that is made again has another name.
func (d *socketDir) path() (string, error) {
	path, err := d.host.Path()
	if err != nil || len(path) <= maxSocketDir || usesTCP {
		return path, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.fallback == nil {
		if d.fallback, err = scratch.New("/tmp"); err != nil {
			return "", fmt.Errorf("%s is too long a path for sockets: %w", path, err)
		}
	}
	return d.fallback.Path()
}

// close leaves the host's folder to its owner.
func (d *socketDir) close() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.fallback == nil {
		return nil
	}
	return d.fallback.Remove()
}
