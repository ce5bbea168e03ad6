package scan_test

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/arbiter/arbiter/shared/scan"
)

func TestOnlyMarkedTextIsConverted(t *testing.T) {
	const marked = "UTF-8 with a byte-order mark"
	for _, c := range []struct{ name, saved, want, encoding string }{
		{"empty", "", "", ""},
		{"plain", "a 1\n", "a 1\n", ""},
		{"NULs after letters", "A\x00B\x00C\x00", "A\x00B\x00C\x00", ""},
		{"NULs before letters", "\x00A\x00B", "\x00A\x00B", ""},
		{"not UTF-8", "\xffcaf\xe9", "\xffcaf\xe9", ""},
		{"half a mark", "\xef\xbb", "\xef\xbb", ""},
		{"UTF-8 mark", "\ufeffa 1\n", "a 1\n", marked},
		{"UTF-8 mark before other bytes", "\ufeffcaf\xe9", "caf\xe9", marked},
		{"UTF-16 mark alone", "\xff\xfe", "", "UTF-16"},
		{"UTF-16LE", "\xff\xfe\xe9\x00\n\x00", "é\n", "UTF-16"},
		{"UTF-16BE", "\xfe\xff\x00\xe9\x00\n", "é\n", "UTF-16"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := scan.Encoding([]byte(c.saved)); got != c.encoding {
				t.Errorf("its encoding is %q, want %q", got, c.encoding)
			}
			for _, deliver := range []func(io.Reader) io.Reader{iotest.OneByteReader, iotest.DataErrReader} {
				got, err := io.ReadAll(scan.Decode(deliver(strings.NewReader(c.saved))))
				if string(got) != c.want || err != nil {
					t.Errorf("got %q, %v; want %q", got, err, c.want)
				}
			}
		})
	}
}

// A waitingReader stands for a pipe whose writer waits for an answer.
type waitingReader struct{ t *testing.T }

func (r waitingReader) Read([]byte) (int, error) {
	r.t.Error("it waited for more than the first line")
	return 0, io.EOF
}

func TestDecodeDoesNotWaitPastALine(t *testing.T) {
	for name, c := range map[string]struct{ saved, want string }{
		"blank":  {"\n", "\n"},
		"short":  {"{}\n", "{}\n"},
		"UTF-8":  {"\ufeff\n", "\n"},
		"UTF-16": {"\xff\xfe\n\x00", "\n"},
	} {
		t.Run(name, func(t *testing.T) {
			text := scan.Decode(io.MultiReader(strings.NewReader(c.saved), waitingReader{t}))
			got := make([]byte, len(c.want))
			if _, err := io.ReadFull(text, got); err != nil || string(got) != c.want {
				t.Errorf("got %q, %v", got, err)
			}
		})
	}
}

func TestDecodeKeepsLargeReadsWhole(t *testing.T) {
	for name, mark := range map[string]string{"plain": "", "UTF-8 mark": "\ufeff"} {
		t.Run(name, func(t *testing.T) {
			buffer := make([]byte, 1<<20)
			text := scan.Decode(strings.NewReader(mark + strings.Repeat("x", len(buffer))))
			first, _ := text.Read(buffer)
			second, _ := text.Read(buffer)
			if first+second != len(buffer) {
				t.Errorf("two reads gave %d and %d bytes", first, second)
			}
		})
	}
}

func TestDecodeKeepsAnEarlyError(t *testing.T) {
	_, err := io.ReadAll(scan.Decode(iotest.TimeoutReader(strings.NewReader("\xef"))))
	if !errors.Is(err, iotest.ErrTimeout) {
		t.Errorf("got %v", err)
	}
}
