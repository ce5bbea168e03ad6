package sandbox

import "golang.org/x/sys/unix"

// sharedMemory is the flag for a child that needs no copy of the launcher's memory.
// A copy costs the launcher a page fault for each page that it then writes, which doubles the cost of a run.
const sharedMemory = unix.CLONE_VM

// cloneAndRun returns the child's id, or a negative errno. It is in assembly,
// since a child that shares the parent's memory must not use its stack.
func cloneAndRun(cloneFlags uintptr, calls []call, failure *failedCall, errorFD uintptr) (result int)
