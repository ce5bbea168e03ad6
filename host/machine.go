package host

// A Checker is a plugin that the judge can find.
type Checker struct {
	Name    string
	Path    string // of its executable
	Builtin bool   // Path is this program
}

// Checkers lists the checkers that can be found, by name.
func (j *Judge) Checkers() []Checker {
	var checkers []Checker
	for _, command := range j.finder.List() {
		checkers = append(checkers, Checker(command))
	}
	return checkers
}

// Restarts returns how many checker processes have been replaced after a fault.
func (j *Judge) Restarts() int64 { return j.supervisor.Restarts() }

// A Language is one that programs may be written in.
type Language struct {
	Code       string // such as cpp
	Name       string // such as C++
	Extensions []string
	Tool       string // the compiler or runtime on this machine, or "" if it is missing
	Missing    error  // why it is missing
}

// Languages lists the languages, and looks for their tools.
func (j *Judge) Languages() ([]Language, error) {
	table, err := j.languages()
	var languages []Language
	for _, l := range table {
		language := Language{Code: l.Code, Name: l.Name, Extensions: l.Extensions}
		if tools, err := l.Toolchain(); err != nil {
			language.Missing = err
		} else {
			language.Tool = tools.First
		}
		languages = append(languages, language)
	}
	return languages, err
}

// Confinement says what this machine enforces on programs.
type Confinement struct {
	// Unavailable is nil if programs run in bubblewrap, and otherwise says why not.
	Unavailable error
	// BoundsDisk is set if the folders that a program can write to have a size.
	BoundsDisk bool
}

// Confinement finds out by really starting the sandbox, once.
func (j *Judge) Confinement() Confinement {
	return Confinement{Unavailable: j.sandbox.Unconfined(), BoundsDisk: j.sandbox.BoundsDisk()}
}
