package kattis_test

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/arbiter/arbiter/host/internal/model/problem"
	"github.com/arbiter/arbiter/host/internal/testkit/testenv"
)

func TestWhatBearsOnNoVerdictIsAWarning(t *testing.T) {
	for says, files := range map[string]testenv.Files{
		`the key "input_validator_flags" is repeated`: {"data/testdata.yaml": "input_validator_flags: a\ninput_validator_flags: b"},
		`the key "on_reject" is repeated`:             {"data/testdata.yaml": "on_reject: break\non_reject: break"},
		`the key "source" is repeated`:                {"problem.yaml": "source: a\nsource: b"},
		"the name holds a colon":                      {"problem.yaml": "name: Cats 2: The Return\r\n"},
		"the output validator's flags are used":       {"problem.yaml": "output_validator_flags: case_sensitive"},
		"submissions/a.py is not tried":               {"submissions/a.py": "", "submissions/README.md": ""},
		"data/secret/none is an empty group":          {"data/secret/none/testdata.yaml": "answer_validator_args: [a]"},
		"data/valid_output/1.in tests nothing":        {"data/valid_output/1.in": ""},
		`"accepted/typo.py" matches no solution`:      {"submissions/accepted/a.py": "", "submissions/submissions.yaml": "accepted/typo.py: {}\naccepted/a.py: {}"},
	} {
		p, err := load(testenv.Folder(t, testenv.Sum, files))
		if err != nil || len(p.Warnings) != 1 || !strings.Contains(p.Warnings[0], says) {
			t.Errorf("%s: got %v, %+v", says, err, p)
		}
	}
}

func TestAllFaultsAreListedAtOnce(t *testing.T) {
	_, err := load(testenv.Folder(t, testenv.Sum, testenv.Files{
		"problem.yaml":              "type: scoring\ngrading: {objective: min}\nlimits: {time_multipliers: {ac_to_timelimit: 2}}",
		"domjudge-problem.ini":      "special_compare = float\nspecial_run='talk'",
		"static_validator/v.py":     "",
		"data/secret/testdata.yaml": "range: 0 1\nrange: 0 2",
		"data/sample/1.in":          "",
	}))
	for _, says := range []string{
		"it has 7 faults", "problem.yaml: objective: min", `time_multipliers has an unknown key "ac_to_timelimit"`, "domjudge-problem.ini: special_compare",
		"special_run", "static_validator: ", `data/secret/testdata.yaml: line 2: mapping key "range" already defined`, "data/sample/1.in has no 1.ans",
	} {
		if err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%q is not in: %v", says, err)
		}
	}
}

func TestValidatorFlags(t *testing.T) {
	for want, files := range map[string]testenv.Files{
		"float_tolerance 1e-6": {"problem.yaml": "output_validator_flags: float_tolerance 1e-6"},
		"a float_absolute_tolerance 2 float_relative_tolerance 1": {
			"problem.yaml": "validator_flags: float_tolerance 1 a", "data/testdata.yaml": "output_validator_flags: float_absolute_tolerance 2",
		},
		"float_tolerance 1 float_tolerance 2": {"problem.yaml": current, "data/test_group.yaml": "output_validator_args: [float_tolerance, 1, float_tolerance, 2]"},
		"1e-09 x {{other}}": {
			"problem.yaml":         current + "constants: {eps: 1e-09, n: {value: 5, tex: x}}",
			"data/test_group.yaml": "output_validator_args: ['{{eps}}', '{{n.tex}}', '{{other}}']",
		},
	} {
		p, err := load(testenv.Folder(t, testenv.Sum, files))
		testenv.Must(t, err)
		if got := strings.Join(p.Cases[0].ValidatorArgs, " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestNamesThatTheFormatIgnores(t *testing.T) {
	p, err := load(testenv.Folder(t, testenv.Sum, testenv.Files{
		"problem.yaml": "validation: custom", "output_validators/v.py": "", "output_validators/v.py~": "", "output_validators/testlib.h": "",
		"data/secret/1 (old).in": "",
	}))
	testenv.Must(t, err)
	if want := []string{"output_validators/v.py~", "data/secret/1 (old).in"}; !slices.Equal(p.IgnoredFiles, want) || len(p.Cases) != 1 {
		t.Errorf("got %q and %d cases", p.IgnoredFiles, len(p.Cases))
	}
}

func TestALinkOutOfThePackageIsNeverFollowed(t *testing.T) {
	outside := testenv.Folder(t, testenv.Files{"secret": "private"})
	dir := testenv.Folder(t, testenv.Sum, testenv.Files{"problem_statement/own.png": "own"})
	if err := errors.Join(os.Symlink(outside+"/secret", dir+"/problem_statement/problem.pdf"), os.Symlink("problem_statement", dir+"/attachments")); err != nil {
		t.Skip(err)
	}
	p, err := load(dir)
	testenv.Must(t, err)
	if p.Statement != "" || !strings.Contains(fmt.Sprint(p.Warnings), "problem.pdf is a link that leaves the package") {
		t.Errorf("got %q, %q", p.Statement, p.Warnings)
	}
	if files, err := p.ReadProgram("attachments"); err != nil || len(files) != 1 || string(files["own.png"]) != "own" {
		t.Errorf("through a link inside the package: %q, %v", files, err)
	}
	if _, err := p.Data("attachments/problem.pdf"); err == nil {
		t.Error("the file outside was read")
	}
}

func TestUseForTimeLimitIsAPromise(t *testing.T) {
	p, err := load(testenv.Folder(t, testenv.Sum, testenv.Files{
		"problem.yaml": current, "submissions/other/a.py": "", "submissions/other/b.py": "",
		"submissions/submissions.yaml": "other/a.py: {use_for_time_limit: lower}\nother/b.py: {use_for_time_limit: upper}",
	}))
	testenv.Must(t, err)
	solutions, err := p.Solutions()
	testenv.Must(t, err)
	for i, want := range []problem.Promise{
		{Permitted: []string{"AC", "WA", "RTE"}, BoundsTimeLimit: true},
		{Required: []string{"TLE"}, ExceedsTimeLimit: true},
	} {
		if !slices.ContainsFunc(solutions[i].Promises, func(got problem.Promise) bool { return reflect.DeepEqual(got, want) }) {
			t.Errorf("got %+v", solutions[i])
		}
	}
}

func TestEachGroupsFaultIsListedOnce(t *testing.T) {
	cases := testenv.Files{"data/secret/a/1.in": "", "data/secret/a/1.ans": "", "data/secret/b/1.in": "", "data/secret/b/1.ans": ""}
	for _, files := range []testenv.Files{
		{"problem.yaml": "type: scoring", "data/secret/testdata.yaml": "on_reject: stop", "data/secret/b/testdata.yaml": "{on_reject: break, range: 1}"},
		{"problem.yaml": current + "type: scoring", "data/secret/a/test_group.yaml": "max_score: -1", "data/secret/b/test_group.yaml": "{max_score: 1, require_pass: c}"},
	} {
		if _, err := load(testenv.Folder(t, cases, files)); err == nil || !strings.Contains(err.Error(), "it has 2 faults") {
			t.Errorf("got %v", err)
		}
	}
}
