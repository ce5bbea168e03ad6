package problem

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// maxListedFaults keeps one mistake that is made in every test from filling the screen.
const maxListedFaults = 20

// Faults are all that is wrong with a package. Each names its file.
type Faults []error

// Add notes the errors that are not nil, each once.
func (f *Faults) Add(errs ...error) {
	for _, err := range errs {
		if joined, ok := err.(interface{ Unwrap() []error }); ok {
			f.Add(joined.Unwrap()...)
		} else if err != nil && !f.lists(err) {
			*f = append(*f, err)
		}
	}
}

func (f *Faults) lists(err error) bool {
	listed := (*f)[:min(len(*f), maxListedFaults)]
	return slices.ContainsFunc(listed, func(other error) bool { return other.Error() == err.Error() })
}

// Err returns nil if there are no faults, and otherwise an error with a line for each.
func (f *Faults) Err() error {
	faults := *f
	if len(faults) <= 1 {
		return errors.Join(faults...)
	}
	var lines strings.Builder
	for _, fault := range faults[:min(len(faults), maxListedFaults)] {
		fmt.Fprintf(&lines, "\n  %v", fault)
	}
	if more := len(faults) - maxListedFaults; more > 0 {
		fmt.Fprintf(&lines, "\n  and %d more", more)
	}
	return fmt.Errorf("it has %d faults:%s", len(faults), lines.String())
}

// Unsupported is the fault of a feature that bears on verdicts, and that arbiter lacks.
func Unsupported(file, feature string) error {
	return fmt.Errorf("%s: %s is not supported, so arbiter will not judge this problem", file, feature)
}
