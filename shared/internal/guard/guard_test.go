package guard_test

import (
	"context"
	"math"
	"strings"
	"testing"

	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/internal/guard"
)

func validate(t *testing.T, decide func() checker.Verdict) (checker.Verdict, error) {
	v := checker.Func(func(context.Context, *checker.Case) (checker.Verdict, error) { return decide(), nil })
	return guard.Validate(t.Context(), v, &checker.Case{})
}

func TestASlipIsAnError(t *testing.T) {
	for _, c := range []struct {
		name   string
		decide func() checker.Verdict
		says   string
	}{
		{"a panic", func() checker.Verdict { panic("oops") }, "panicked: oops"},
		{"no verdict", func() checker.Verdict { return checker.Verdict{} }, "no verdict"},
		{"a fraction over 1", func() checker.Verdict { return checker.Partial(1.5, "") }, "fraction 1.5"},
		{"a fraction that is no number", func() checker.Verdict { return checker.Partial(math.NaN(), "") }, "fraction NaN"},
		{"endless points", func() checker.Verdict { return checker.Points(math.Inf(1), "") }, "+Inf points"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if _, err := validate(t, c.decide); err == nil || !strings.Contains(err.Error(), c.says) {
				t.Errorf("got %v, want %q", err, c.says)
			}
		})
	}
}

func TestAVerdictIsCleaned(t *testing.T) {
	sound := checker.Partial(0.5, "half").WithCode("half").WithNote("note").WithFigure(checker.Figure{Text: "x", SVG: "<svg/>"})
	long := strings.Repeat("x", 5<<20)
	for _, c := range []struct {
		name        string
		given, want checker.Verdict
	}{
		{"a sound one is unchanged", sound, sound},
		{"stray bytes are escaped", checker.Reject("bad", "\xff\x1b"), checker.Reject("bad", `\xff\x1b`)},
		{"a long message is cut", checker.Accept("%s", long), checker.Accept("%s…", long[:guard.MaxMessage])},
		{"a huge picture is dropped", checker.Accept("ok").WithFigure(checker.Figure{SVG: long}), checker.Accept("ok")},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got, err := validate(t, func() checker.Verdict { return c.given }); err != nil || got != c.want {
				t.Errorf("got %.80q, %v", got.Message(), err)
			}
		})
	}
}
