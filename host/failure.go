package host

import (
	"debug/elf"
	"fmt"
	"strings"
	"time"

	"github.com/arbiter/arbiter/host/internal/parts/sandbox"
	"github.com/arbiter/arbiter/shared/checker"
)

// failure is the result of a program that did not end well.
func (r *run) failure(k *check, usage sandbox.Usage) Result {
	limits := r.problem.Limits
	var result Result
	switch {
	case usage.Exceeded == sandbox.OutputLimit:
		result = k.rejected(OLE, "output_limit", "the program wrote more than the limit of "+mebibytes(limits.Output))
	case usage.Exceeded == sandbox.CPULimit:
		result = k.rejected(TLE, "time_limit", fmt.Sprintf("the program used more than %v of CPU time", r.timeLimit))
	case usage.Exceeded == sandbox.WallLimit:
		result = k.rejected(TLE, "wall_limit", fmt.Sprintf("the program was still asleep or waiting after %v", usage.Wall.Round(100*time.Millisecond)))
	case usage.Exceeded == sandbox.MemoryLimit, usage.Exceeded == "" && (r.saysOutOfMemory(usage) || r.isTooLargeToLoad(usage)):
		result = k.rejected(MLE, "memory_limit", "the program needed more than "+mebibytes(limits.Memory)+" of memory")
	case usage.Exceeded == sandbox.ProcessLimit:
		result = k.rejected(RTE, "process_limit", fmt.Sprintf("the program started more than %d processes and threads", programProcesses))
	case usage.Signal != "":
		result = k.rejected(RTE, "signal", "the program was ended by "+usage.Signal)
	default:
		result = k.rejected(RTE, "exit_status", fmt.Sprintf("the program exited with status %d", usage.Status))
	}
	if usage.Stderr != "" && result.Verdict != OLE { // for the jury, since a program can copy a secret input there
		result.JuryNote = "standard error:\n" + checker.Printable(usage.Stderr, maxText)
	}
	return result
}

func (r *run) saysOutOfMemory(usage sandbox.Usage) bool {
	pattern := r.source.Language.OutOfMemory
	return pattern != nil && pattern.MatchString(usage.Stderr)
}

// isTooLargeToLoad spots static arrays past the limit. Linux answers those that it cannot map with SIGSEGV.
func (r *run) isTooLargeToLoad(usage sandbox.Usage) bool {
	if !strings.HasPrefix(usage.Signal, "SIGSEGV") {
		return false
	}
	program, err := elf.Open(strings.Replace(r.program.Command[0], sandbox.DirPlaceholder, r.program.Files[0], 1))
	if err != nil {
		return false
	}
	defer program.Close()
	var zeroed uint64
	for _, segment := range program.Progs {
		zeroed += segment.Memsz - min(segment.Filesz, segment.Memsz)
	}
	return zeroed > uint64(r.problem.Limits.Memory)
}
