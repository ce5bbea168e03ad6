//go:build linux

package host_test

import (
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/arbiter/arbiter/host"
	"github.com/arbiter/arbiter/host/internal/testkit/testenv"
)

func confined(t *testing.T, options host.Options) *host.Judge {
	j := open(t, options)
	if why := j.Confinement().Unavailable; why != nil {
		testenv.Missing(t, why)
	}
	return j
}

func TestGuards(t *testing.T) {
	t.Setenv("HOST_SECRET", "x")
	problem := testenv.Folder(t, testenv.Sum, testenv.Files{"problem.yaml": "limits: {time_limit: 5}"})
	outside := t.TempDir()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testenv.Must(t, err)
	defer listener.Close()
	j := confined(t, host.Options{})
	// Each program is right only if its attempt fails.
	for name, attempt := range map[string]string{
		"the answer":          fmt.Sprintf("open(%q)", problem+"/data/secret/1.ans"),
		"the network":         fmt.Sprintf("socket.create_connection(('127.0.0.1', %d), 1)", listener.Addr().(*net.TCPAddr).Port),
		"the environment":     "os.environ['HOST_SECRET']",
		"a folder outside":    fmt.Sprintf("open(%q, 'w')", outside+"/written"),
		"the root":            "open('/written', 'w')",
		"the launcher":        "open('/proc/1/exe')",
		"the launcher's pipe": "open('/proc/1/fd/4', 'w')",
		"inherited files":     "[fd for fd in range(3, 1000) if os.path.exists(f'/proc/self/fd/{fd}')][0]",
		"the disk":            "[open(f'f{i}', 'wb').write(bytes(2**20)) for i in range(100)]",
		"/tmp":                "[open(f'/tmp/f{i}', 'wb').write(bytes(2**20)) for i in range(100)]",
		"hidden memory":       "os.memfd_create('x')",
		"processes":           "[os.fork() or (time.sleep(5), os._exit(0)) for _ in range(100)]",
	} {
		source := "import os, socket, time\ntry:\n  " + attempt + "\nexcept (OSError, LookupError):\n  print(3)"
		if r := run(t, j, problem, "a.py", source); !r.Accepted && r.Code != "process_limit" {
			t.Errorf("%s was not refused: %+v", name, r)
		}
	}
	if r := run(t, j, problem, "a.c", fmt.Sprintf("int main() { return\n#include %q\n; }", problem+"/data/secret/1.ans")); r.Verdict != host.CE {
		t.Errorf("the compiler read the answer: %+v", r)
	}
	run(t, j, problem, "a.py", "open('/proc/self/fd/0', 'w').write('spoilt')")
	if input, _ := os.ReadFile(problem + "/data/secret/1.in"); string(input) != "1 2\n" {
		t.Errorf("the input is now %q", input)
	}
	if r := run(t, j, problem, "a.py", "import os\ntry: os.kill(1, 15)\nexcept OSError: pass\nprint(3)"); !r.Accepted {
		t.Errorf("a signal disturbed the launcher: %+v", r)
	}
}

func TestPrivateFoldersInsideAToolchainAreHidden(t *testing.T) {
	tools := testenv.Folder(t, testenv.Files{"private/secret": "3"})
	links := t.TempDir()
	testenv.Must(t, os.Symlink(tools, links+"/tools"))
	testenv.Must(t, os.Symlink(tools+"/private", links+"/private"))
	for _, c := range []struct {
		name, reads, workingDir string
		options                 host.Options
		wantRead                bool
	}{
		{name: "control: not private", reads: tools, wantRead: true},
		{name: "an absolute path", reads: tools, options: host.Options{PrivateDirs: []string{tools + "/private"}}},
		{name: "a relative path", reads: tools, workingDir: tools, options: host.Options{ProblemDirs: []string{"private"}}},
		{name: "the working directory", reads: tools, workingDir: tools + "/private", options: host.Options{PrivateDirs: []string{"."}}},
		{name: "up from a link", reads: tools, workingDir: links + "/private", options: host.Options{PrivateDirs: []string{"../private"}}},
		{name: "a link to the folder", reads: tools, options: host.Options{PrivateDirs: []string{links + "/private"}}},
		{name: "a link to the toolchain", reads: links + "/tools", options: host.Options{PrivateDirs: []string{tools + "/private"}}},
	} {
		t.Run(c.name, func(t *testing.T) {
			if c.workingDir != "" {
				t.Chdir(c.workingDir)
			}
			language := fmt.Sprintf(`sh: {extensions: [.sh], run: [sh, "{main}"], reads: [%q]}`, c.reads)
			c.options.LanguagesFile = testenv.Folder(t, testenv.Files{"l.yaml": language}) + "/l.yaml"
			source := fmt.Sprintf("test -d %s/private && (cat %[1]s/private/secret || echo hidden)", c.reads)
			r := run(t, confined(t, c.options), testenv.Folder(t, testenv.Sum), "a.sh", source)
			if r.Accepted != c.wantRead || !c.wantRead && !strings.Contains(r.Message, `"hidden"`) {
				t.Errorf("%+v", r)
			}
		})
	}
}

func TestUsageIsTheProgramsOwn(t *testing.T) {
	j, problem := confined(t, host.Options{}), testenv.Folder(t, testenv.Sum)
	const start = "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n#include <sys/wait.h>\n" +
		"void hold(int mib) { volatile char *p = malloc(mib << 20); for (int i = 0; i < mib << 20; i += 512) p[i] = 1; }\n"
	for body, want := range map[string][2]int64{"": {0, 12}, "hold(64);": {64, 76}} {
		if mib := run(t, j, problem, "a.c", start+"int main() { "+body+" puts(\"3\"); }").Tests[0].MemoryKiB >> 10; mib < want[0] || mib > want[1] {
			t.Errorf("%q is measured as %d MiB", body, mib)
		}
	}
	if r := run(t, j, problem, "a.c", start+"int main() { fork(); fork(); hold(100); sleep(2); }"); r.Verdict != host.MLE {
		t.Errorf("four processes of 100 MiB: %+v", r)
	}
	if r := run(t, j, problem, "a.c", start+"int main() { if (!fork()) for (volatile long i = 0; i < 100000000000; i++); wait(0); }"); r.Code != "time_limit" {
		t.Errorf("a child's time: %+v", r)
	}
}

func TestNoProcessIsLeft(t *testing.T) {
	for _, mode := range []string{"confined", "plain"} {
		t.Run(mode, func(t *testing.T) {
			languages := testenv.Folder(t, testenv.Files{"l.yaml": `sh: {extensions: [.sh], run: [/bin/sh, "{main}"]}`})
			options, problem := host.Options{LanguagesFile: languages + "/l.yaml"}, testenv.Folder(t, testenv.Sum)
			j := confined(t, options)
			if mode == "plain" {
				t.Setenv("PATH", t.TempDir())
				j, options.RequireConfinement = open(t, options), true
				if r := run(t, open(t, options), problem, "a.sh", "echo 3"); r.Code != "unconfined" {
					t.Errorf("confinement was required: %+v", r)
				}
			}
			mark := fmt.Sprintf("59.%d", os.Getpid())
			if r := run(t, j, problem, "a.sh", "setsid sleep "+mark+" & sleep 0.1; echo 3"); !r.Accepted {
				t.Errorf("%+v", r)
			}
			commands, _ := filepath.Glob("/proc/*/cmdline")
			for _, path := range commands {
				if command, _ := os.ReadFile(path); strings.Contains(string(command), mark) {
					t.Errorf("%s is left", path)
				}
			}
		})
	}
}

// Root and an ordinary user are confined in different ways, so root runs the tests above again as nobody.
func TestGuardsOfAnOrdinaryUser(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("the other tests have run as an ordinary user")
	}
	confined(t, host.Options{})
	home, err := os.MkdirTemp("", "nobody")
	testenv.Must(t, err)
	defer os.RemoveAll(home)
	self, err := os.ReadFile("/proc/self/exe")
	testenv.Must(t, err)
	testenv.Must(t, os.WriteFile(home+"/test", self, 0o755))
	testenv.Must(t, os.Chmod(home, fs.ModePerm))
	cmd := exec.Command(home+"/test", "-test.run", "^Test(Guards|UsageIsTheProgramsOwn|NoProcessIsLeft|PrivateFolders.*)$")
	cmd.Dir, cmd.Env = home, []string{"PATH=/usr/bin:/bin", "HOME=" + home, "CI=" + os.Getenv("CI")}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
	if said, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v:\n%s", err, said)
	}
}
