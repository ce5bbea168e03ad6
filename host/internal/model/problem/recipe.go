package problem

import "slices"

// A Recipe says how a package's tests are made. Its paths are those of the package.
type Recipe struct {
	// Settings are files such as test_group.yaml, by path. The cases of Tests have the settings
	// that are on disk, so the recipe is read again once these are written.
	Settings map[string]string
	Tests    []TestRecipe
	Notes    []string // of what the package asks for that is passed over, as it changes no test
}

// A TestRecipe says how the files of one test are made. Each way replaces what the one before it gave.
type TestRecipe struct {
	Case *Case

	Command *Command          // nil if no generator runs
	Outputs map[string]string // the path of each file that the generator may write, by its name
	Copies  map[string]string // by path, the file that it is a copy of
	Texts   map[string]string // by path
	Twins   map[string]string // by path, the test's other file that it is a copy of

	// Unsupported is a file that the generator must not write. It may be empty.
	Unsupported string
	// Solution makes the answer, unless one of those ways does. If it is empty, the package's accepted solution does.
	Solution string
	// IsExample is set for a test of the validators, which is neither validated nor answered.
	IsExample bool
}

// A Command is a run of a generator.
type Command struct {
	Text string // as a person would repeat it
	// Program is the generator's path, and then any that it must be built with.
	Program []string
	// Attempts are its arguments, and then those to try in turn if it fails.
	Attempts [][]string
	// PrintsInput is set if its standard output is the input, where it writes no such file.
	PrintsInput bool
}

// Reference returns the solution that answers are made with: the one that the package
// names for that, or else the first that must be accepted and for which canRun is true.
func Reference(solutions []Solution, canRun func(Solution) bool) (Solution, bool) {
	i := slices.IndexFunc(solutions, func(s Solution) bool { return s.IsModel })
	if i < 0 {
		i = slices.IndexFunc(solutions, func(s Solution) bool { return s.MustBeAccepted() && canRun(s) })
	}
	if i < 0 { // so that running it says what this machine lacks
		i = slices.IndexFunc(solutions, Solution.MustBeAccepted)
	}
	if i < 0 {
		return Solution{}, false
	}
	return solutions[i], true
}
