package sandbox

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

const clockTick = 10 * time.Millisecond // of /proc, on every architecture that Go supports

// A process is what /proc says of one.
type process struct {
	pid, parent, threads int
	state                byte // of its first thread
	cpu, childrensCPU    time.Duration
	resident             int64
}

func (p process) dir() string { return "/proc/" + strconv.Itoa(p.pid) }

func (p process) isZombie() bool { return hasExited(p.state) && p.threads == 1 }

func hasExited(state byte) bool { return state == 'Z' || state == 'X' }

// descendants returns the processes of which isTop is true, and all below them.
func descendants(isTop func(process) bool) []process {
	entries, _ := os.ReadDir("/proc")
	var found []process
	children := map[int][]process{}
	for _, entry := range entries {
		p, ok := readProcess(entry.Name())
		if ok && isTop(p) {
			found = append(found, p)
		} else if ok {
			children[p.parent] = append(children[p.parent], p)
		}
	}
	for i := 0; i < len(found); i++ {
		found = append(found, children[found[i].pid]...)
		delete(children, found[i].pid)
	}
	return found
}

// statFields returns those of a stat file from the third, the state. The second is a name, which may hold anything.
func statFields(dir string) [][]byte {
	stat, _ := os.ReadFile(dir + "/stat")
	return bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
}

// readProcess parses /proc/PID/stat, whose fields proc(5) numbers from 1.
func readProcess(name string) (p process, ok bool) {
	var err error
	if p.pid, err = strconv.Atoi(name); err != nil {
		return p, false
	}
	fields := statFields(p.dir())
	if len(fields) < 22 {
		return p, false
	}
	field := func(number int) int {
		value, _ := strconv.Atoi(string(fields[number-3]))
		return value
	}
	p.state = fields[0][0]
	p.parent = field(4)
	p.cpu = time.Duration(field(14)+field(15)) * clockTick
	p.childrensCPU = time.Duration(field(16)+field(17)) * clockTick
	p.threads = field(20)
	p.resident = int64(field(24)) * int64(os.Getpagesize())
	if p.resident == 0 && p.threads > 1 { // the first thread has ended, and shows no memory
		for _, thread := range p.threadDirs() {
			p.resident = max(p.resident, kibibytes(thread+"/status", "VmRSS:"))
		}
	}
	return p, true
}

func (p process) threadDirs() []string {
	entries, _ := os.ReadDir(p.dir() + "/task")
	var dirs []string
	for _, entry := range entries {
		dirs = append(dirs, p.dir()+"/task/"+entry.Name())
	}
	return dirs
}

func threadState(dir string) byte {
	if fields := statFields(dir); len(fields) > 0 {
		return fields[0][0]
	}
	return 'X'
}

// isHeldUp reports whether some thread is in one of the states that are awake, or all of them wait for the disk.
// One that waits for the disk is not enough, since the parent of a vfork looks the same.
func isHeldUp(processes []process, awake string) bool {
	isAwake := func(state byte) bool { return strings.IndexByte(awake, state) >= 0 }
	allWaitForDisk := true
	for _, p := range processes {
		if isAwake(p.state) {
			return true
		}
		allWaitForDisk = allWaitForDisk && p.state == 'D'
		if p.threads > 1 && slices.ContainsFunc(p.threadDirs(), func(dir string) bool { return isAwake(threadState(dir)) }) {
			return true
		}
	}
	return allWaitForDisk
}

// residentMemory returns what processes hold together. Forked ones share pages,
// so their sum is too high. The exact figure is slow to get, and is wanted only
// if the sum is above threshold.
func residentMemory(processes []process, threshold int64) int64 {
	var largest, sum, shares int64
	for _, p := range processes {
		largest = max(largest, p.resident)
		sum += p.resident
	}
	if len(processes) > 1 && sum > threshold {
		for _, p := range processes {
			shares += p.proportionalSize()
		}
	}
	return max(largest, shares)
}

func (p process) proportionalSize() int64 {
	if size := kibibytes(p.dir()+"/smaps_rollup", "Pss:"); size > 0 {
		return size
	}
	return kibibytes(p.dir()+"/status", "RssAnon:") // a process can close the first file to others
}

// kibibytes returns, in bytes, the figure on the line of a /proc file that starts with key.
func kibibytes(path, key string) int64 {
	text, _ := os.ReadFile(path)
	return figureAfter(key, text) << 10
}

// figureAfter returns the number on the line that starts with key, or 0.
func figureAfter(key string, text []byte) int64 {
	_, rest, _ := strings.Cut("\n"+string(text), "\n"+key)
	var figure int64
	_, _ = fmt.Sscan(rest, &figure)
	return figure
}
