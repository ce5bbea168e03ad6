package sandbox

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"sync"

	"golang.org/x/sys/unix"
)

// maxInodes bounds the kernel's memory for the files in one folder.
const maxInodes = 1 << 14

// A cell is the surroundings of one run: empty folders, and new PID, mount and
// IPC namespaces. Those are held by an init process that does nothing, so that
// the program is not process 1, which would ignore its own abort.
//
// Where the launcher makes only one run, its own surroundings serve, and init is 0.
type cell struct {
	init    int
	pidfd   int        // of init
	workDir string     // as the launcher reaches it
	folders []*os.File // those that the program can write to
	filled  int64      // the bytes in them before it starts
	awaited func()     // waits for init to end, once
}

// A cellMaker makes each cell while the run before it is under way.
type cellMaker struct {
	setup   *setup
	wanted  chan struct{}
	made    chan madeCell
	isAsked bool
}

type madeCell struct {
	cell *cell
	err  error
}

func (s *setup) newCellMaker() *cellMaker {
	m := &cellMaker{setup: s, wanted: make(chan struct{}, 1), made: make(chan madeCell, 1)}
	go func() {
		runtime.LockOSThread() // so that no init is a child of the thread that waits for programs
		for range m.wanted {
			c, err := s.makeCell()
			m.made <- madeCell{c, err}
		}
	}()
	return m
}

func (m *cellMaker) take() (*cell, error) {
	if !m.isAsked {
		m.wanted <- struct{}{}
	}
	m.isAsked = false
	made := <-m.made
	return made.cell, made.err
}

func (m *cellMaker) prepareNext() {
	if mayRunAgain := m.setup.HasCells && !m.setup.Keep; mayRunAgain {
		m.wanted <- struct{}{}
		m.isAsked = true
	}
}

// makeCell leaves its mess if it fails, since the host then ends the launcher.
func (s *setup) makeCell() (*cell, error) {
	c := &cell{workDir: s.Dir, awaited: func() {}}
	root := ""
	if s.HasCells {
		if err := c.startInit(s.Folders); err != nil {
			return nil, err
		}
		root = "/proc/" + strconv.Itoa(c.init) + "/root"
	}
	for _, f := range s.Folders {
		opened, err := os.Open(root + f.Path)
		if err != nil {
			return nil, err
		}
		c.folders = append(c.folders, opened)
		if f.Path == s.Dir { // this path outlasts init
			c.workDir = fmt.Sprintf("/proc/self/fd/%d/.", opened.Fd())
		}
	}
	err := s.fill(root + s.Dir)
	c.filled = c.written()
	return c, err
}

func (c *cell) startInit(folders []folder) error {
	s := &script{}
	for _, f := range folders {
		s.mountEmpty(f)
	}
	procFlags := uintptr(unix.MS_RDONLY | unix.MS_NOSUID | unix.MS_NODEV | unix.MS_NOEXEC)
	s.add("mount /proc", unix.SYS_MOUNT, s.text("proc"), s.text("/proc"), s.text("proc"), procFlags, 0)
	const ignore = 1 // SIG_IGN, with which the kernel reaps orphans
	s.add("ignore children", unix.SYS_RT_SIGACTION, uintptr(unix.SIGCHLD), pointTo(s, &[4]uintptr{ignore}), 0, signalSetSize)
	s.add("close descriptors", unix.SYS_CLOSE_RANGE, 0, math.MaxUint32, 0)
	s.add("sleep", unix.SYS_PPOLL)

	own, childs, err := newPair(unix.Pipe)
	if err != nil {
		return err
	}
	errors := os.NewFile(uintptr(own), "errors")
	defer errors.Close()
	c.init, err = s.fork(sharedMemory|unix.CLONE_NEWPID|unix.CLONE_NEWNS|unix.CLONE_NEWIPC, childs)
	closeAll(childs)
	if err != nil {
		return err
	}
	c.awaited = sync.OnceFunc(func() {
		_, _ = wait(c.init, 0)
		runtime.KeepAlive(s)
	})
	if err := s.outcome(errors); err != nil {
		return err
	}
	c.pidfd, err = unix.PidfdOpen(c.init, 0)
	return err
}

// mountEmpty covers a folder with a new tmpfs. What the box has there is a
// toolchain that lies in, say, /tmp, and is mounted again on top.
func (s *script) mountEmpty(f folder) {
	tools, _ := os.ReadDir(f.Path)
	s.add("enter "+f.Path, unix.SYS_CHDIR, s.text(f.Path)) // relative paths then reach below the new mount
	options := fmt.Sprintf("mode=0777,size=%d,nr_inodes=%d", f.Size, maxInodes)
	s.add("mount "+f.Path, unix.SYS_MOUNT, s.text("tmpfs"), s.text(f.Path), s.text("tmpfs"), unix.MS_NOSUID|unix.MS_NODEV, s.text(options))
	for _, tool := range tools {
		target := filepath.Join(f.Path, tool.Name())
		if tool.IsDir() { // the path is absolute, so the first argument is not used
			s.add("make "+target, unix.SYS_MKDIRAT, 0, s.text(target), 0o755)
		} else {
			s.add("make "+target, unix.SYS_MKNODAT, 0, s.text(target), unix.S_IFREG|0o644, 0)
		}
		s.add("mount "+target, unix.SYS_MOUNT, s.text(tool.Name()), s.text(target), 0, unix.MS_BIND|unix.MS_REC, 0)
	}
}

// written returns how much the cell's folders have grown, in whole pages.
func (c *cell) written() int64 {
	size := -c.filled
	for _, f := range c.folders {
		var stat unix.Statfs_t
		if unix.Fstatfs(int(f.Fd()), &stat) == nil {
			size += int64(stat.Blocks-stat.Bfree) * int64(stat.Bsize) //nolint:unconvert // it is int32 on some systems
		}
	}
	return max(size, 0)
}

// discard frees the cell in the background, since taking down mounts is slow.
func (c *cell) discard() {
	if c.init == 0 {
		return
	}
	go func() {
		c.awaited()
		closeAll(c.pidfd)
		for _, f := range c.folders {
			_ = f.Close()
		}
	}()
}
