package checker_test

import (
	"errors"
	"io"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/arbiter/arbiter/shared/checker"
)

func TestDataIsTheSameInMemoryAndInAFile(t *testing.T) {
	inMemory := checker.Bytes([]byte("0123456789"))
	path, err := inMemory.Path(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	inFile, err := checker.File(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range []checker.Data{inMemory, inFile, inFile} {
		streamed, _ := io.ReadAll(d.Reader())
		whole, _ := d.Bytes()
		tail := make([]byte, 5)
		n, err := d.ReadAt(tail, 7)
		if d.Size() != 10 || string(streamed) != "0123456789" || string(whole) != "0123456789" || string(tail[:n]) != "789" || !errors.Is(err, io.EOF) {
			t.Errorf("size %d, streamed %q, whole %q, tail %q, %v", d.Size(), streamed, whole, tail[:n], err)
		}
	}
	if again, _ := inFile.Path(""); again != path {
		t.Errorf("a file's path is %s, want %s", again, path)
	}
	if _, err := checker.File(os.TempDir()); err == nil {
		t.Error("a folder passed for a file")
	}
}

func TestPrintable(t *testing.T) {
	for text, want := range map[string]string{
		"8×8 桂馬\n\tok":   "8×8 桂馬\n\tok",
		"a\x00\x1b[2J\r": `a\x00\x1b[2J\r`,
		"\xff\u009b":     `\xff\u009b`,
		"\u202eevil":     `\u202eevil`,
	} {
		if got := checker.Printable(text, 100); got != want {
			t.Errorf("Printable(%q) = %q, want %q", text, got, want)
		}
	}
	if got := checker.Printable(strings.Repeat("桂", 10), 7); got != "桂桂…" {
		t.Errorf("cut to %q", got)
	}
	if got := checker.Quote(strings.Repeat("\xff", 1000)); len(got) > 200 || !utf8.ValidString(got) {
		t.Errorf("quoted as %q", got)
	}
}
