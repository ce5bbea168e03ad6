package sandbox

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"time"
)

const clockTick = 10 * time.Millisecond // of /proc, on every architecture that Go supports

type process struct {
	pid, threads int
	cpu          time.Duration
	resident     int64
}

func (w *watch) sample() sample {
	var s sample
	var resident int64
	for _, p := range descendants() {
		s.pids, s.threads, s.cpu = append(s.pids, p.pid), s.threads+p.threads, s.cpu+p.cpu
		s.memory, resident = max(s.memory, p.resident), resident+p.resident
	}
	// Forked processes share pages, so their sum is too high. The exact figure is
	// slow to get, and is wanted only when it may be a good deal above the peak.
	if len(s.pids) > 1 && resident > min(w.usage.Memory+w.usage.Memory/4, w.Limits.Memory) {
		var shares int64
		for _, pid := range s.pids {
			shares += proportionalSize(pid)
		}
		s.memory = max(s.memory, shares)
	}
	return s
}

func descendants() []process {
	entries, _ := os.ReadDir("/proc")
	children := map[int][]process{}
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			if p, parent, ok := readProcess(pid); ok {
				children[parent] = append(children[parent], p)
			}
		}
	}
	found := children[os.Getpid()]
	for i := 0; i < len(found); i++ {
		found = append(found, children[found[i].pid]...)
		delete(children, found[i].pid)
	}
	return found
}

// readProcess parses /proc/PID/stat, whose fields proc(5) numbers from 1.
func readProcess(pid int) (p process, parent int, ok bool) {
	stat, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:]) // the name may hold anything
	if err != nil || len(fields) < 22 {
		return process{}, 0, false
	}
	field := func(number int) int {
		value, _ := strconv.Atoi(string(fields[number-3]))
		return value
	}
	p = process{
		pid: pid, threads: field(20), resident: int64(field(24)) * int64(os.Getpagesize()),
		cpu: time.Duration(field(14)+field(15)+field(16)+field(17)) * clockTick,
	}
	if p.resident == 0 && p.threads > 1 { // the first thread has ended, and shows no memory
		p.resident = residentOfThreads(pid)
	}
	return p, field(4), true
}

func residentOfThreads(pid int) (resident int64) {
	dir := "/proc/" + strconv.Itoa(pid) + "/task/"
	threads, _ := os.ReadDir(dir)
	for _, thread := range threads {
		resident = kibibytes(dir+thread.Name()+"/status", "VmRSS:")
		if resident > 0 {
			break
		}
	}
	return resident
}

func proportionalSize(pid int) int64 {
	dir := "/proc/" + strconv.Itoa(pid)
	if size := kibibytes(dir+"/smaps_rollup", "Pss:"); size > 0 {
		return size
	}
	return kibibytes(dir+"/status", "RssAnon:") // a process can close the first file to others
}

// kibibytes returns, in bytes, the figure on the line of a /proc file that starts with key.
func kibibytes(path, key string) int64 {
	text, _ := os.ReadFile(path)
	_, rest, _ := bytes.Cut(text, []byte("\n"+key))
	var size int64
	_, _ = fmt.Sscan(string(rest), &size)
	return size << 10
}
