package checkertest

import (
	"bytes"
	"slices"
)

// A Probe is an output of a kind that checkers' authors forget to try.
// No probe may crash a checker or give a judge error.
type Probe struct {
	Name   string
	Output []byte
	// Harmless is set if the probe should be accepted like the output that it
	// was made from. Junk is set if it should be rejected. With neither, it
	// depends on the problem.
	Harmless, Junk bool
}

// Probes returns the probes that can be made from an accepted output.
func Probes(accepted []byte) []Probe {
	unix := bytes.ReplaceAll(accepted, []byte("\r\n"), []byte("\n"))
	trimmed := bytes.TrimRight(unix, "\n")
	return []Probe{
		{Name: "an empty output", Junk: len(bytes.TrimSpace(accepted)) > 0},
		{Name: "binary bytes", Output: []byte("\x00\xff\x80\x1b[2J\xfe\x01\n"), Junk: true},
		{Name: "a truncated output", Output: trimmed[:len(trimmed)/2]},
		{Name: "an overlong token", Output: bytes.Repeat([]byte("7"), 200_000), Junk: true},
		{Name: "an overflowing number", Output: withFirstNumber(unix, "18446744073709551617000"), Junk: true},
		{Name: "a negative number", Output: withFirstNumber(unix, "-2147483648")},
		{Name: "trailing junk", Output: slices.Concat(trimmed, []byte("\n1 2 3 junk\n")), Junk: true},
		{Name: "CRLF line ends", Output: bytes.ReplaceAll(unix, []byte("\n"), []byte("\r\n")), Harmless: true},
		{Name: "no last newline", Output: trimmed, Harmless: true},
	}
}

// withFirstNumber replaces the first run of digits, or the whole text if it has none.
func withFirstNumber(text []byte, number string) []byte {
	const digits = "0123456789"
	start := bytes.IndexAny(text, digits)
	if start < 0 {
		return []byte(number + "\n")
	}
	return slices.Concat(text[:start], []byte(number), bytes.TrimLeft(text[start:], digits))
}
