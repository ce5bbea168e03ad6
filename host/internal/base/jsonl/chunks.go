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
		var pieces [][]byte // of a line that has begun; joined once, so that a long one leaves no garbage
		begun := 0          // their length
		skipping := false   // the rest of an overlong line
		for line := 1; ; {
			n, err := r.Read(buffer)
			fresh, atEnd := buffer[:n], errors.Is(err, io.EOF)
			firstEnd := bytes.IndexByte(fresh, '\n')
			if firstEnd < 0 {
				firstEnd = n
			}
			if !skipping && begun+firstEnd > MaxLine {
				pieces, begun, skipping = nil, 0, true
				if !yield(Chunk{FirstLine: line, Overlong: true}, nil) {
					return
				}
			}
			if skipping {
				fresh, skipping = fresh[firstEnd:], firstEnd == n
			}
			whole := bytes.LastIndexByte(fresh, '\n') + 1
			if atEnd {
				whole = len(fresh)
			}
			if whole > 0 || atEnd && begun > 0 {
				if !yield(Chunk{FirstLine: line, Text: bytes.Join(append(pieces, fresh[:whole]), nil)}, nil) {
					return
				}
				pieces, begun, line = nil, 0, line+bytes.Count(fresh, []byte("\n"))
			}
			if rest := fresh[whole:]; len(rest) > 0 {
				pieces, begun = append(pieces, bytes.Clone(rest)), begun+len(rest)
			}
			if err != nil {
				if !atEnd {
					yield(Chunk{}, err)
				}
				return
			}
		}
	}
}
