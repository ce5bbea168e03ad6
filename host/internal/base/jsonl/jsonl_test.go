package jsonl_test

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/arbiter/arbiter/host/internal/base/jsonl"
)

// numberedLines returns each line that is not blank as "NUMBER:TEXT".
func numberedLines(r io.Reader) (lines []string, err error) {
	for chunk, err := range jsonl.Chunks(r) {
		if err != nil {
			return lines, err
		}
		if chunk.Overlong {
			lines = append(lines, fmt.Sprint(chunk.FirstLine, ":overlong"))
		}
		for i, line := range strings.Split(string(chunk.Text), "\n") {
			if line != "" {
				lines = append(lines, fmt.Sprintf("%d:%.8s", chunk.FirstLine+i, line))
			}
		}
	}
	return lines, nil
}

func TestChunks(t *testing.T) {
	longest := strings.Repeat("x", jsonl.MaxLine)
	for _, c := range []struct {
		name  string
		input io.Reader
		want  []string
		err   error
	}{
		{"no last newline", strings.NewReader("a\n\nb"), []string{"1:a", "3:b"}, nil},
		{"a byte at a time", iotest.OneByteReader(strings.NewReader("abc\nde\n")), []string{"1:abc", "2:de"}, nil},
		{"a byte-order mark", strings.NewReader("\ufeffa\n"), []string{"1:a"}, nil},
		{"the longest line", strings.NewReader(longest + "\nb\n"), []string{"1:xxxxxxxx", "2:b"}, nil},
		{"an overlong line", strings.NewReader("a\n" + longest + "x\nb\n"), []string{"1:a", "2:overlong", "3:b"}, nil},
		{"a read error", io.MultiReader(strings.NewReader("a\nb"), iotest.ErrReader(io.ErrClosedPipe)), []string{"1:a"}, io.ErrClosedPipe},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got, err := numberedLines(c.input); !slices.Equal(got, c.want) || !errors.Is(err, c.err) {
				t.Errorf("got %q, %v", got, err)
			}
		})
	}
}

func TestParse(t *testing.T) {
	var parser jsonl.Parser
	for _, c := range []struct {
		name, line string
		want       jsonl.Request
	}{
		{"a string", `{"id":"a","problem":"p","case":"c","output":"1\n"}`, jsonl.Request{ID: []byte(`"a"`), Problem: "p", Case: "c", Output: []byte("1\n")}},
		{"an array as the output", `{"output":[[1, 2]],"explain":true}`, jsonl.Request{Output: []byte("[[1, 2]]"), Explain: true}},
		{"an empty output", `{"output":""}`, jsonl.Request{Output: []byte{}}},
		{"null is absent", `{"output":null,"output_file":"f"}`, jsonl.Request{OutputFile: "f"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got, err := parser.Parse([]byte(c.line)); err != nil || !reflect.DeepEqual(got, c.want) {
				t.Errorf("got %+v, %v", got, err)
			}
		})
	}
}

func TestAFaultIsNamedAndKeepsTheID(t *testing.T) {
	var parser jsonl.Parser
	for _, c := range []struct{ name, line, id, says string }{
		{"no object", `[1]`, "", "expected a JSON object"},
		{"an unknown key", `{"colour":"","id":7}`, "7", `unknown key "colour"`},
		{"a repeated key", `{"id":"a","output":"","output":""}`, "a", "given twice"},
		{"no output", `{"id":7}`, "7", "exactly one"},
		{"a list as the id", `{"id":[],"output":""}`, "", "id must be"},
		{"cut short", `{"id":7,"output":"1`, "7", "ends too soon"},
		{"two on a line", `{"id":7,"output":""} {}`, "7", "text follows"},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, err := parser.Parse([]byte(c.line))
			if err == nil || !strings.Contains(err.Error(), c.says) || got.Name() != c.id {
				t.Errorf("got the id %q and %v", got.Name(), err)
			}
		})
	}
}
