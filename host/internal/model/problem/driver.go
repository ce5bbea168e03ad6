package problem

import (
	"bytes"
	"regexp"
	"slices"
)

// A Driver makes a whole program of a source that is only a function.
type Driver struct {
	Match, Unless *regexp.Regexp // what the source must hold, and, if set, must not
	Remove        *regexp.Regexp // if set, is taken out but for its first group
	Before, After string
}

// Drive wraps source in the first driver that fits it, if there is one.
// code is the source without its comments and strings.
func Drive(drivers []Driver, source, code []byte) []byte {
	for _, d := range drivers {
		if d.fits(code) {
			return slices.Concat([]byte(d.Before), d.strip(source), []byte("\n"), []byte(d.After))
		}
	}
	return source
}

func (d Driver) fits(code []byte) bool {
	isExcluded := d.Unless != nil && d.Unless.Match(code)
	return d.Match.Match(code) && !isExcluded
}

// strip keeps the number of lines, for the compiler's messages.
func (d Driver) strip(source []byte) []byte {
	if d.Remove == nil {
		return source
	}
	return d.Remove.ReplaceAllFunc(source, func(removed []byte) []byte {
		kept := d.Remove.ReplaceAll(removed, []byte("$1"))
		lines := bytes.Count(removed, []byte("\n")) - bytes.Count(kept, []byte("\n"))
		return append(bytes.Repeat([]byte("\n"), max(lines, 0)), kept...)
	})
}
