package yamlfile_test

import (
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/arbiter/arbiter/host/internal/base/yamlfile"
)

type settings struct {
	Count int            `yaml:"count"`
	Args  yamlfile.Words `yaml:"args"`
}

func read(text string) (settings, error) {
	var s settings
	err := yamlfile.Read(fstest.MapFS{"a.yaml": {Data: []byte(text)}}, "a.yaml", &s)
	return s, err
}

func TestRead(t *testing.T) {
	for _, c := range []struct {
		name, text string
		want       settings
	}{
		{"an empty file", "", settings{}},
		{"a byte-order mark", "\ufeffcount: 3", settings{Count: 3}},
		{"words in a string", "args: a  b", settings{Args: yamlfile.Words{"a", "b"}}},
		{"words in a list", "args: [a b, c]", settings{Args: yamlfile.Words{"a b", "c"}}},
		{"a no-break space in a comment", "count: 3 #:\u00a0", settings{Count: 3}},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got, err := read(c.text); err != nil || !reflect.DeepEqual(got, c.want) {
				t.Errorf("got %+v, %v", got, err)
			}
		})
	}
}

func TestFaultsAreInAUsersTerms(t *testing.T) {
	for _, c := range []struct{ name, text, says string }{
		{"an unknown key", "cuont: 3", `a.yaml: line 1: unknown key "cuont"`},
		{"a wrong kind", "count: many", "the value `many` is of the wrong kind"},
		{"a tab", "args:\n\t- a", "not tabs"},
		{"a no-break space", "\ncount:\u00a03", "line 2: a no-break space"},
		{"a second document", "count: 1\n---\ncount: 2", "second YAML document"},
		{"Latin-1", "args: caf\xe9", "save it as UTF-8"},
		{"too large", strings.Repeat("#", 2<<20), "larger than 1 MiB"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if _, err := read(c.text); err == nil || !strings.Contains(err.Error(), c.says) {
				t.Errorf("got %v, want %q", err, c.says)
			}
		})
	}
}
