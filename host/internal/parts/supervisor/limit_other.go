//go:build unix && !linux

package supervisor

import "os"

// limitProcess can do nothing here. A plugin built on the SDK watches the lifeline itself.
func limitProcess(int, *os.File, int64) {}
