// Package sandbox runs a program under limits, inside bubblewrap where it can,
// and measures what it used.
//
// The host opens a [Box] for a program, and runs it there once for each case.
// The box starts this executable again as the launcher, the first process inside
// bubblewrap, and sends it each run's descriptors over a private socket. The
// launcher makes a cell, which is new namespaces with empty folders, starts the
// program in it, watches it, and reports. Seen from further out, usage is lost or
// mixed with the host's, and a signal looks like an exit status.
//
// Where cells cannot be made, each run gets a launcher and a bubblewrap of its
// own. Without bubblewrap it gets only the launcher.
package sandbox

import (
	"errors"
	"io"
	"os"
	"sync"
	"time"

	"github.com/arbiter/arbiter/host/internal/base/scratch"
)

// LaunchCommand is the hidden sub-command that makes this executable the launcher.
const LaunchCommand = "__launch"

// DirPlaceholder stands for the program's working directory in a command or variable.
const DirPlaceholder = "{dir}"

// ErrTooBusy means that a run was given up, because it mostly waited for a core.
var ErrTooBusy = errors.New("the machine is too busy to time the program")

// A Spec is a program and its surroundings, which are the same for each run.
type Spec struct {
	Command []string
	Env     []string
	Tools   []string // folders outside /usr that the program may read
	Hide    []string // folders that it must not see, even if they lie inside those

	Files    []string // folders whose content it finds in its working directory
	Writable bool     // it may write there, to a private copy
	Keep     string   // if set, the folder that receives the working directory after a success
	KeepAll  bool     // even the folders whose names start with a dot
	KeepOnly string   // if set, nothing but the file of this name, if there is one

	Limits Limits
}

// A Run is what differs from one run in a box to the next.
type Run struct {
	Args   []string  // follow the command
	Stdin  io.Reader // the program gets a copy; nil for none
	Stdout io.Writer // if nil, standard output joins standard error
	Link   *Link     // if set, it takes the place of Stdin and Stdout
}

// A Link connects a run to a partner that it talks with.
type Link struct {
	Stdin, Stdout *os.File
	// Waited carries the whole time for which the partner has been seen to wait for the program.
	// The rest of the run's time is the partner's, and the program may sleep that long on top of its limit.
	Waited <-chan time.Duration
	// Stop is closed to end the run.
	Stop <-chan struct{}
}

// Limits bound a run. Sizes are in bytes.
type Limits struct {
	CPU time.Duration
	// Wall bounds the time spent computing or asleep. Waiting for a core is neither.
	Wall time.Duration
	// GiveUp is the time by the clock after which the run ends with [ErrTooBusy].
	// If it is 0, it is ten times Wall, half a minute, and Excusable.
	GiveUp time.Duration
	// Excusable is the most time that the partner of a [Link] may take.
	Excusable time.Duration

	Memory int64
	Output int64 // of standard output, and of any one file
	// CountsAllOutput adds standard error and the files written to standard output.
	CountsAllOutput bool
	Disk            int64 // of each folder that can be written
	Processes       int   // threads count too
}

func (l Limits) giveUp() time.Duration {
	if l.GiveUp > 0 {
		return l.GiveUp
	}
	return 10*l.Wall + 30*time.Second + l.Excusable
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
	// HostLimit names a resource limit of the host's own, such as "ulimit -v",
	// that may be why the program failed.
	HostLimit string
}

// Succeeded reports whether the program ended well, within its limits.
func (u Usage) Succeeded() bool { return u.Exceeded == "" && u.Status == 0 && u.Signal == "" }

// A Sandbox runs programs in the best way that this machine allows.
type Sandbox struct {
	launcher string
	scratch  *scratch.Dir

	mu     sync.Mutex
	probed *mode
}

// mode is how programs are confined.
type mode struct {
	Abilities
	bwrap    string // empty if they are not
	dropRoot bool   // the host is root, so programs run as nobody
	cgroups  string // the folder under which each run gets a cgroup, or empty
}

// Abilities say what this machine enforces on programs.
type Abilities struct {
	// Unconfined is nil if programs run in bubblewrap, and otherwise says why not.
	Unconfined error
	// NoCgroup is nil if a cgroup measures and limits each run, and otherwise says why not.
	NoCgroup error
	// BoundsDisk is set if the folders that a program can write to have a size.
	BoundsDisk bool
	// HasCells is set if the runs in a box share one bubblewrap, which is much faster.
	HasCells bool
	// StaysRoot is set if programs run as root without its capabilities, since the host cannot change users.
	StaysRoot bool
}

// New returns a Sandbox. launcher is an executable that calls Launch, and
// scratch a private folder.
func New(launcher string, scratch *scratch.Dir) *Sandbox {
	return &Sandbox{launcher: launcher, scratch: scratch}
}

// Abilities finds out by really starting the sandbox, once.
func (s *Sandbox) Abilities() Abilities {
	m, err := s.mode()
	if err != nil {
		return Abilities{Unconfined: err, NoCgroup: err}
	}
	return m.Abilities
}

// mode fails if the probe could not be made. A full disk must not pass for a machine without bubblewrap.
func (s *Sandbox) mode() (mode, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.probed == nil {
		m, err := s.probe()
		if err != nil {
			return mode{}, err
		}
		s.probed = &m
	}
	return *s.probed, nil
}

// A Box runs one program any number of times, one run at a time. No run finds anything of another.
type Box struct {
	sandbox  *Sandbox
	mode     mode
	spec     Spec
	launcher *launcherProcess // nil between runs that do not share one
}

// Open returns a box, which must be closed. It starts nothing until the first run.
func (s *Sandbox) Open(spec Spec) (*Box, error) {
	m, err := s.mode()
	if err != nil {
		return nil, err
	}
	return &Box{sandbox: s, mode: m, spec: spec}, nil
}
