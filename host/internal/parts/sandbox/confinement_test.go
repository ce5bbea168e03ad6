//go:build linux

package sandbox

import (
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"testing"

	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"

	"github.com/arbiter/arbiter/host/internal/testkit/testenv"
)

func TestConfinedRunsShareNothing(t *testing.T) {
	whenConfined(t, func(t *testing.T, r rig) {
		box := r.open(t)
		if found, _ := runIn(t, box, "mark-twice"); found != "/tmp/mark /dev/shm/mark mark socket" {
			t.Fatalf("control: within one run, it finds %q", found)
		}
		for range 3 {
			if found, _ := runIn(t, box, "mark"); found != "" {
				t.Errorf("it finds %s", found)
			}
		}
		if r.mode.HasCells { // or the number of processes started would be a message to the next run
			if pid, _ := runIn(t, box, "pid"); pid != "2" {
				t.Errorf("its process id is %s", pid)
			}
		}
	})
}

func TestConfinementRefuses(t *testing.T) {
	whenConfined(t, func(t *testing.T, r rig) {
		box := r.open(t)
		for _, c := range []struct{ name, command, want string }{
			{"an IP socket", fmt.Sprint("socket ", unix.AF_INET), "EAFNOSUPPORT"},
			{"a netlink socket", fmt.Sprint("socket ", unix.AF_NETLINK), "EAFNOSUPPORT"},
			{"anonymous shared memory", "share-memory", "EPERM"},
			{"the same through /dev/zero", "share-zero", "ENODEV"},
			{"a user namespace", "user-namespace", "EPERM"},
			{"a file of the host", "open /etc/passwd", "ENOENT"},
		} {
			t.Run(c.name, func(t *testing.T) {
				if said, _ := r.unconfined().run(t, c.command); said != "allowed" {
					t.Skipf("this machine refuses it unconfined too: %s", said)
				}
				if said, _ := runIn(t, box, c.command); said != c.want {
					t.Errorf("got %s, want %s", said, c.want)
				}
			})
		}
		for command, want := range map[string]string{
			fmt.Sprint("socket ", unix.AF_UNIX): "allowed", "open /proc/self/exe": "allowed", "open /dev/stdin": "allowed", "capabilities": "none",
		} {
			if said, _ := runIn(t, box, command); said != want {
				t.Errorf("%s: got %s, want %s", command, said, want)
			}
		}
	})
}

// The filter is run on paper here, so that nothing is asked of the kernel.
func TestTheFilter(t *testing.T) {
	filter, err := seccompFilter()
	testenv.Must(t, err)
	raw := make([]bpf.RawInstruction, len(filter)/8)
	_, err = binary.Decode(filter, binary.NativeEndian, raw)
	testenv.Must(t, err)
	instructions, _ := bpf.Disassemble(raw)
	vm, err := bpf.NewVM(instructions)
	testenv.Must(t, err)
	native, err := arch.GetInfo("")
	testenv.Must(t, err)
	const allow, fail = unix.SECCOMP_RET_ALLOW, unix.SECCOMP_RET_ERRNO
	for _, c := range []struct {
		name    string
		machine uint32
		call    uint32
		args    [2]uint64
		want    int
	}{
		{"control: a Unix socket", uint32(native.ID), unix.SYS_SOCKET, [2]uint64{unix.AF_UNIX}, allow},
		{"a socket to the hypervisor", uint32(native.ID), unix.SYS_SOCKET, [2]uint64{unix.AF_VSOCK}, fail | int(unix.EAFNOSUPPORT)},
		{"another architecture's call", unix.AUDIT_ARCH_I386, unix.SYS_SOCKET, [2]uint64{unix.AF_UNIX}, fail | int(unix.ENOSYS)},
		{"control: a descriptor's flags", uint32(native.ID), unix.SYS_FCNTL, [2]uint64{0, unix.F_GETFL}, allow},
		{"a lock with a high half", uint32(native.ID), unix.SYS_FCNTL, [2]uint64{0, 1<<32 | unix.F_SETLK}, fail},
		{"a child that escapes the tracer", uint32(native.ID), unix.SYS_CLONE, [2]uint64{unix.CLONE_UNTRACED}, fail | int(unix.EPERM)},
	} {
		t.Run(c.name, func(t *testing.T) {
			// The words of struct seccomp_data. The VM, which is made for packets, reads each as big-endian.
			words := [16]uint32{c.call, c.machine, 0, 0, uint32(c.args[0]), uint32(c.args[0] >> 32), uint32(c.args[1]), uint32(c.args[1] >> 32)}
			data, _ := binary.Append(nil, binary.BigEndian, words)
			if got, err := vm.Run(data); got != c.want {
				t.Errorf("got %#x, want %#x, %v", got, c.want, err)
			}
		})
	}
}

func TestConfinedProgramsSeeNoLocks(t *testing.T) {
	tools := testenv.Folder(t, testenv.Files{"shared": ""})
	held, err := os.OpenFile(tools+"/shared", os.O_RDWR, 0)
	testenv.Must(t, err)
	defer held.Close()
	testenv.Must(t, unix.Flock(int(held.Fd()), unix.LOCK_EX))
	testenv.Must(t, unix.FcntlFlock(held.Fd(), unix.F_OFD_SETLK, &unix.Flock_t{Type: unix.F_WRLCK}))
	whenConfined(t, func(t *testing.T, r rig) {
		r.spec.Tools = []string{tools}
		for _, attempt := range []string{"open", "flock", "see-lock"} {
			command := attempt + " " + held.Name()
			if said, _ := r.unconfined().run(t, command); said != "EAGAIN" && attempt != "open" {
				t.Errorf("control: unconfined, %s gives %s", attempt, said)
			}
			if said, _ := r.run(t, command); said != "allowed" {
				t.Errorf("%s gives %s", attempt, said)
			}
		}
	})
}

func TestConfinedProgramsCannotReachTheLauncher(t *testing.T) {
	whenConfined(t, func(t *testing.T, r rig) {
		box := r.open(t)
		for _, file := range []string{"exe", "mem", "maps", "fd/0"} {
			if said, _ := runIn(t, box, "open /proc/self/"+file); said != "allowed" {
				t.Errorf("control: its own %s gives %s", file, said)
			}
			if said, _ := runIn(t, box, "open /proc/1/"+file); said == "allowed" {
				t.Errorf("it can open the first process's %s", file)
			}
		}
		if _, usage := runIn(t, box, "kill-all"); !usage.Succeeded() {
			t.Errorf("after signals to all: %+v", usage)
		}
		if written, usage := runIn(t, box, "write-everywhere"); written != "" || usage.Status != 7 {
			t.Errorf("it wrote to %q, and is reported as %+v", written, usage)
		}
	})
}

func TestConfinementHidesAFolderButNotTheToolchainInIt(t *testing.T) {
	top := testenv.Folder(t, testenv.Files{"open": "", "private/answer": "", "private/tools/compiler": ""})
	whenConfined(t, func(t *testing.T, r rig) {
		r.spec.Tools = []string{top, top + "/private/tools"}
		r.spec.Hide = []string{top + "/private"}
		for file, want := range map[string]string{"open": "allowed", "private/answer": "ENOENT", "private/tools/compiler": "allowed"} {
			if said, _ := r.run(t, "open "+top+"/"+file); said != want {
				t.Errorf("%s: got %s, want %s", file, said, want)
			}
		}
	})
}

func TestWithoutCellsEachRunGetsABubblewrap(t *testing.T) {
	testenv.Need(t, "bwrap")
	bwrap, _ := exec.LookPath("bwrap")
	stingy := fmt.Sprintf("#!/bin/sh\ncase \"$*\" in *CAP_SYS_ADMIN*) exit 1;; esac\nexec %s \"$@\"\n", bwrap)
	t.Setenv("PATH", testenv.Folder(t, testenv.Files{"bwrap": stingy})+":"+os.Getenv("PATH"))
	if got := newRig(t).mode; got.Unconfined != nil || got.HasCells {
		t.Errorf("got %+v", got)
	}
}
