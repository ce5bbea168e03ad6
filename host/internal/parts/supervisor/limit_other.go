//go:build unix && !linux

package supervisor

import "os"

// restrain can do nothing here. A plugin built on the SDK watches the lifeline itself.
func restrain(int, *os.File, int64) {}
