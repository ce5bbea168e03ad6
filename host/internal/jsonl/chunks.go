// Package jsonl reads the requests of a batch, one JSON object a line.
package jsonl

import (
	"bytes"
	"errors"
	"io"
	"iter"

	"github.com/arbiter/arbiter/shared/scan"
)

const (
	// MaxLine is the longest request. A larger output goes by output_file.
	MaxLine  = 32 << 20
	readSize = 192 << 10
)

// A Chunk is the whole lines that one read brought.
type Chunk struct {
	FirstLine int
	Text      []byte
	Overlong  bool // it stands for one line that was longer than MaxLine, and has no Text
}

// Chunks yields lines as soon as they have arrived, in bounded memory.
func Chunks(r io.Reader) iter.Seq2[Chunk, error] {
	return func(yield func(Chunk, error) bool) {
		r = scan.Decode(r)
		buffer := make([]byte, readSize)
		var partial []byte // the start of a line
		skipping := false  // the rest of an overlong line
		for line := 1; ; {
			n, err := r.Read(buffer)
			fresh := buffer[:n]
			firstEnd := bytes.IndexByte(fresh, '\n')
			if firstEnd < 0 {
				firstEnd = n
			}
			if !skipping && len(partial)+firstEnd > MaxLine {
				if partial, skipping = nil, true; !yield(Chunk{FirstLine: line, Overlong: true}, nil) {
					return
				}
			}
			if skipping {
				fresh, skipping = fresh[firstEnd:], firstEnd == n
			}
			whole := bytes.LastIndexByte(fresh, '\n') + 1
			if errors.Is(err, io.EOF) {
				whole = len(fresh)
			}
			if whole > 0 || errors.Is(err, io.EOF) && len(partial) > 0 {
				if !yield(Chunk{FirstLine: line, Text: append(partial, fresh[:whole]...)}, nil) {
					return
				}
				partial, line = nil, line+bytes.Count(fresh, []byte("\n"))
			}
			if partial = append(partial, fresh[whole:]...); err != nil {
				if !errors.Is(err, io.EOF) {
					yield(Chunk{}, err)
				}
				return
			}
		}
	}
}
