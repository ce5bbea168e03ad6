// Package sandbox runs a program under limits, inside bubblewrap where it can,
// and measures what it used.
//
// The program is not started directly. This executable is started again as a
// launcher, the first process inside the sandbox, which sets the limits, watches
// the program and reports over a private pipe. Seen from further out, usage is
// lost or mixed with the host's, and a signal looks like an exit status.
package sandbox

import (
	"sync"
	"time"

	"github.com/arbiter/arbiter/host/internal/base/scratch"
)

// LaunchCommand is the hidden sub-command that makes this executable the launcher.
const LaunchCommand = "__launch"

// DirPlaceholder stands for the program's working directory in a command or variable.
const DirPlaceholder = "{dir}"

// A Spec is one run of a program.
type Spec struct {
	Command []string
	Env     []string
	Tools   []string // folders outside /usr that the program may read
	Hide    []string // folders that it must not see, even if they lie inside those

	Files    []string // folders whose content it finds in its working directory
	Writable bool     // it may write there, to a private copy
	Keep     string   // if set, the folder that receives the working directory after a success
	KeepAll  bool     // even the folders whose names start with a dot

	// Stdin and Stdout are paths of files that the program may do anything to.
	// Without Stdout, standard output joins standard error.
	Stdin, Stdout string

	Limits Limits
}

// Limits bound a run. Sizes are in bytes.
type Limits struct {
	CPU, Wall time.Duration
	Memory    int64
	File      int64 // of standard output, and of any file written
	Stderr    int64 // 0 for no limit
	Disk      int64 // of each folder that can be written
	Processes int   // threads count too
}

// A Limit names one of the Limits.
type Limit string

// The limits that can end a run.
const (
	CPULimit     Limit = "cpu"
	WallLimit    Limit = "wall"
	MemoryLimit  Limit = "memory"
	OutputLimit  Limit = "output"
	ProcessLimit Limit = "processes"
)

// Usage is what became of a run.
type Usage struct {
	Exceeded   Limit
	Status     int
	Signal     string // empty unless one ended the program
	CPU, Wall  time.Duration
	Memory     int64  // the peak that was resident
	Stderr     string // its start and its end
	StderrSize int64
}

// Succeeded reports whether the program ended well, within its limits.
func (u Usage) Succeeded() bool { return u.Exceeded == "" && u.Status == 0 && u.Signal == "" }

// A Sandbox runs programs in the best way that this machine allows.
type Sandbox struct {
	launcher string
	scratch  *scratch.Dir
	mode     func() mode
}

// mode is how programs are confined.
type mode struct {
	bwrap      string // empty if they are not
	whyNot     error
	dropRoot   bool // the host is root, so programs run as nobody
	sizedTmpfs bool
}

// New returns a Sandbox. launcher is an executable that calls Launch, and
// scratch a private folder.
func New(launcher string, scratch *scratch.Dir) *Sandbox {
	s := &Sandbox{launcher: launcher, scratch: scratch}
	s.mode = sync.OnceValue(s.probe)
	return s
}

// Unconfined says why programs run with plain limits only. It is nil if they are confined.
func (s *Sandbox) Unconfined() error { return s.mode().whyNot }

// BoundsDisk reports whether Limits.Disk is enforced.
func (s *Sandbox) BoundsDisk() bool { return s.mode().sizedTmpfs }
