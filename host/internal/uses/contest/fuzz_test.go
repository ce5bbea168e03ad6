package contest

import (
	"testing"

	"github.com/arbiter/arbiter/host/internal/testkit/testenv"
)

func FuzzConfig(f *testing.F) {
	f.Add("name: Cup\nscoring: points\nstart: 2027-03-01 10:00 +01:00\nduration: 5:00:00\nfreeze: 1h\nteams: [a, b]\nproblems: {A: &p ./p, B: *p}", "a@12.py")
	f.Fuzz(func(t *testing.T, text, file string) {
		c, err := readConfig(testenv.Folder(t, testenv.Files{configFile: text}))
		if err != nil {
			return
		}
		if len(c.Problems) == 0 || c.Duration < 0 || c.Freeze < 0 || duration(c.Freeze) > c.Duration {
			t.Errorf("it is read as %+v", c)
		}
		if p, minute, err := c.parseName(file); err == nil && (p == nil || minute < noMinute) {
			t.Errorf("the file is of %v, at minute %d", p, minute)
		}
	})
}
