package tokens

import (
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/arbiter/arbiter/shared/checker"
)

var (
	pieces = []string{" ", " ", "\n", "\n", "\r\n", "\t", "\v", "1", "0", ".", "1.05", "a", "A", "é", "\x00", "abcdefghijklm"}
	marks  = []string{"\ufeff", "\xff\xfe", "\xfe\xff", "\xef\xbb"}
)

func pick(random *rand.Rand, from []string) string { return from[random.IntN(len(from))] }

// randomPair returns an answer, and an output that is a few edits away from it.
func randomPair(random *rand.Rand) (answer, output string) {
	var text []string
	if random.IntN(8) == 0 {
		text = append(text, pick(random, marks))
	}
	for range random.IntN(30) {
		text = append(text, pick(random, pieces))
	}
	answer = strings.Join(text, "")
	output = answer
	for range random.IntN(3) {
		anywhere := random.IntN(len(output) + 1)
		at := []int{0, len(output), anywhere, anywhere}[random.IntN(4)]
		before, after := output[:at], output[at:]
		output = pick(random, []string{
			before,
			before + pick(random, pieces) + after,
			before + pick(random, marks) + after,
			before + after[min(1, len(after)):],
			before + strings.ToUpper(after),
			before + strings.ReplaceAll(after, "\n", " \n"),
		})
	}
	if random.IntN(2) == 0 {
		return output, answer
	}
	return answer, output
}

func TestSkippingEqualBytesChangesNoVerdict(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	plain := validator{smallOutput: math.MaxInt64, blockSize: 1 << 10}
	afterASkip := map[string]int{}
	for range 30_000 {
		answer, output := randomPair(random)
		flags := pick(random, []string{"", "case_sensitive "}) +
			pick(random, []string{"", "space_change_sensitive "}) +
			pick(random, []string{"", "float_tolerance 0.1", "float_absolute_tolerance 1", "float_relative_tolerance 0.1"})
		c := &checker.Case{Answer: checker.Bytes([]byte(answer)), Output: checker.Bytes([]byte(output)), Args: strings.Fields(flags)}
		skipping := validator{blockSize: 1 + random.Int64N(12)}
		want, wantErr := plain.Validate(t.Context(), c)
		if want.Outcome() == checker.Accepted && output != "" {
			want = checker.Accept("all tokens as expected")
		}
		got, err := skipping.Validate(t.Context(), c)
		if got != want || err != nil || wantErr != nil {
			t.Fatalf("%q against %q with %q, in blocks of %d:\ngot  %+v, %v\nwant %+v, %v", output, answer, flags, skipping.blockSize, got, err, want, wantErr)
		}
		if skippable(c.Output, c.Answer, skipping.blockSize) > 0 {
			afterASkip[got.Code()]++
		}
	}
	for _, code := range []string{asExpected, wrongSpace, wrongToken, extraOutput, missingOutput} {
		if afterASkip[code] < 100 {
			t.Errorf("only %d cases were %s after a skip", afterASkip[code], code)
		}
	}
}

func TestSkippingGoesToTheLastWholeToken(t *testing.T) {
	for _, c := range []struct{ output, answer, skipped string }{
		{"1 22 333\n", "1 22 333\n", "1 22 333"},
		{"1 22 333", "1 22 333\n", "1 22"},
		{"1 22 334 5", "1 22 333 5", "1 22"},
		{"1 22 \n\n 3", "1 22 \n\n\n3", "1 22"},
		{"  12", "  13", ""},
	} {
		for _, blockSize := range []int64{1, 3, 100} {
			n := skippable(checker.Bytes([]byte(c.output)), checker.Bytes([]byte(c.answer)), blockSize)
			if c.output[:n] != c.skipped {
				t.Errorf("%q against %q in blocks of %d: skipped %q", c.output, c.answer, blockSize, c.output[:n])
			}
		}
	}
}

func TestLargeFiles(t *testing.T) {
	lines := []byte(strings.Repeat("12 345\n", 200_000))
	file := func(ending string) (checker.Data, string) {
		path, _ := checker.Bytes(slices.Concat(lines, []byte(ending))).Path(t.TempDir())
		data, err := checker.File(path)
		if err != nil {
			t.Fatal(err)
		}
		return data, path
	}
	answer, answerPath := file("6\n")
	for ending, want := range map[string]string{
		"6\n": "all tokens as expected",
		"6\r": "all tokens as expected",
		"\n7": `line 200002: token 400001, "7", is wrong`,
		"":    "line 200000: the output ends too soon, after 400000 tokens",
	} {
		output, _ := file(ending)
		if v, err := New().Validate(t.Context(), &checker.Case{Answer: answer, Output: output}); v.Message() != want {
			t.Errorf("%q: got %q, %v", ending, v.Message(), err)
		}
	}
	_ = os.Remove(answerPath)
	if v, err := New().Validate(t.Context(), &checker.Case{Answer: answer, Output: answer}); err == nil {
		t.Errorf("lost files got the verdict %q", v.Message())
	}
}
