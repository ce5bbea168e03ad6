package sandbox

import "os/exec"

// A Jail confines a process that the host starts and talks with by itself, such as a
// plugin. It has a [Box]'s namespaces and filter, and so no network, but is not measured.
// Folders show in it under their own paths, so that the host can pass paths on.
type Jail struct {
	Read, Write []string // folders
	Hide        []string // as in a [Spec]
	Env         []string
	Memory      int64 // the bytes that each process may allocate
}

// Confine changes cmd to run in a jail. The command must have one extra file, and gains two,
// which the caller closes once it has started. Where nothing can be confined, cmd stays as it is.
func (s *Sandbox) Confine(cmd *exec.Cmd, jail Jail) error {
	m, err := s.mode()
	if err != nil || m.bwrap == "" {
		return err
	}
	return s.confine(cmd, jail, m)
}
