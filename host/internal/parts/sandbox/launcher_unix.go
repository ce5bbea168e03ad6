//go:build unix

package sandbox

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const maxOpenFiles = 1024

// Launch returns at once unless this process was started as the launcher.
// Then it runs the program that it is ordered to, reports, and exits.
func Launch() {
	if len(os.Args) != 2 || os.Args[1] != LaunchCommand {
		return
	}
	// The program gets no descriptor of the launcher's, nor any that the host's own parent leaked.
	descriptors, _ := os.ReadDir("/dev/fd")
	for _, entry := range descriptors {
		if fd, err := strconv.Atoi(entry.Name()); err == nil && fd >= orderFD {
			syscall.CloseOnExec(fd)
		}
	}
	orders, reports := os.NewFile(orderFD, "orders"), os.NewFile(reportFD, "reports")
	var o order
	var r report
	err := json.NewDecoder(orders).Decode(&o)
	if err == nil {
		r.Usage, err = o.execute(orders)
	}
	if err != nil {
		r.Error = err.Error()
	}
	encoded, err := json.Marshal(r)
	if err == nil {
		_, err = reports.Write(encoded)
	}
	if err == nil && o.Keep && r.Error == "" && r.Usage.Succeeded() {
		err = pack(reports, o.Dir, o.KeepAll)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "launcher:", err)
		os.Exit(1)
	}
	os.Exit(0)
}

func (o *order) execute(orders io.Reader) (Usage, error) {
	if o.DropRoot {
		syscall.Umask(0) // the copies are root's, and nobody must be able to change them
	}
	for _, dir := range o.Copy {
		if err := os.CopyFS(o.Dir, os.DirFS(dir)); err != nil {
			return Usage{}, err
		}
	}
	for _, words := range [][]string{o.Command, o.Env} {
		for i := range words {
			words[i] = strings.ReplaceAll(words[i], DirPlaceholder, o.Dir)
		}
	}
	// The program inherits these. Memory has no such limit: a refused allocation
	// would look like a crash, so what is resident is watched instead.
	lowerLimit(unix.RLIMIT_CORE, 0)
	lowerLimit(unix.RLIMIT_NOFILE, maxOpenFiles)
	lowerLimit(unix.RLIMIT_STACK, uint64(o.Limits.Memory))
	lowerLimit(unix.RLIMIT_FSIZE, uint64(o.Limits.File)+1) // one more byte shows that the limit was passed
	lowerLimit(unix.RLIMIT_CPU, uint64(o.Limits.CPU/time.Second)+2)
	began := time.Now()
	pid, err := o.start()
	if err != nil {
		return Usage{}, fmt.Errorf("%s cannot be started: %w", o.Command[0], err)
	}
	w := &watch{order: o, pid: pid, began: began, ended: make(chan ending)}
	return w.untilEnd(orders), nil
}

// lowerLimit keeps a limit that is lower already.
func lowerLimit(resource int, value uint64) {
	var limit syscall.Rlimit
	if syscall.Getrlimit(resource, &limit) == nil {
		value = min(value, limit.Max)
		_ = syscall.Setrlimit(resource, &syscall.Rlimit{Cur: value, Max: value})
	}
}

func (o *order) fork(sys *syscall.SysProcAttr) (int, error) {
	sys.Setpgid = true
	return syscall.ForkExec(o.Command[0], o.Command, &syscall.ProcAttr{Dir: o.Dir, Env: o.Env, Files: []uintptr{0, 1, 2}, Sys: sys})
}
