package dialogue

import (
	"os/exec"
	"syscall"
	"testing"

	"github.com/arbiter/arbiter/host/internal/testkit/testenv"
)

func TestActivityOfAnInteractor(t *testing.T) {
	for script, want := range map[string]activity{
		"read line":                       reading,
		"cat | cat":                       reading,
		"yes; exit":                       writing,
		"sleep 600":                       busy,
		"sleep 600 | cat":                 busy, // it reads another pipe
		"(while :; do :; done) & read it": busy,
	} {
		t.Run(script, func(t *testing.T) {
			wires, err := connect(t.TempDir(), nil)
			defer wires.close()
			testenv.Must(t, err)
			cmd := exec.Command("sh", "-c", "echo started; "+script)
			cmd.Stdin = wires.fromProgram.reader
			cmd.Stdout = wires.toProgram.writer
			cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
			testenv.Must(t, cmd.Start())
			defer func() {
				_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
				_ = cmd.Wait()
			}()
			_, err = wires.stdin.Read(make([]byte, 1))
			testenv.Must(t, err)
			looks := 0
			testenv.Eventually(t, "twenty looks in a row that agree", func() bool {
				looks++
				if activityOf(cmd.Process.Pid, wires) != want {
					looks = 0
				}
				return looks == 20
			})
		})
	}
}
