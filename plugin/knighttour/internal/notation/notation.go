// Package notation reads a tour as people write it. It never looks at whether
// the moves are legal, so no reading is chosen because it passes.
//
// A grid of nothing but numbers takes the one short cut, in plain.go. Any other text goes
// through four stages: the lexer cuts it into tokens; lines.go and prose.go tell the tour's
// lines from titles and frames; reader.go gathers their tokens into rows and moves; and
// layout.go settles what those are, and edges.go that no title or remark took a part of them.
// docs/notations.md states the rules.
package notation

import (
	"bytes"

	"github.com/arbiter/arbiter/plugin/internal/tour"
	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/scan"
)

// A Kind is a set of notations that a problem takes.
type Kind string

// The lenient kinds, then the strict ones.
const (
	Any     Kind = "any"
	Grid    Kind = "grid"
	Moves   Kind = "moves"
	Numbers Kind = "numbers" // rows×cols integers split by whitespace
	JSON    Kind = "json"    // an array of arrays of integers
	Squares Kind = "squares" // algebraic squares split by whitespace
)

// Options say what the problem has settled in advance.
type Options struct {
	Kind        Kind
	Size        tour.Size // binds a list of moves; Numbers needs it
	Coordinates tour.Coordinates
	OriginKnown bool             // otherwise pairs count from 0 if one holds a 0, and else from 1
	Naming      tour.Coordinates // how messages name a grid's squares
	Hole        string           // the word for a hole, if the board may have holes
	SkipWords   int              // the length of a required heading
}

// A Refusal is the contestant's fault. Any other error from Read is not.
type Refusal struct{ Verdict checker.Verdict }

func (r *Refusal) Error() string { return r.Verdict.Message() }

func wrongSize(format string, args ...any) error {
	return &Refusal{checker.Reject("wrong_size", format, args...)}
}

// Read reads the one tour in data and passes it to use, which must not keep it.
func Read(data checker.Data, options Options, use func(*tour.Tour)) error {
	memory, _ := plainGrids.Get().(*plainGrid)
	defer plainGrids.Put(memory)
	t, err := readKind(data, options, memory)
	if err != nil {
		return explainNULs(data, err)
	}
	use(t)
	memory.tour = tour.Tour{}
	return nil
}

func readKind(data checker.Data, options Options, memory *plainGrid) (*tour.Tour, error) {
	switch options.Kind {
	case Numbers:
		return readNumbers(data, options)
	case Squares:
		return readSquares(data, options)
	case JSON:
		if err := checkJSON(data, options); err != nil {
			return nil, err
		}
		options.Kind = Grid
	}
	if t := memory.read(data, options); t != nil {
		return t, nil
	}
	return collect(data, options).layOut()
}

// explainNULs says why a text that looks right in an editor is refused, and otherwise returns err.
func explainNULs(data checker.Data, err error) error {
	start := make([]byte, 4)
	n, _ := data.ReadAt(start, 0)
	if i := bytes.IndexByte(start[:n], 0); i >= 0 && scan.Encoding(start[:n]) == "" {
		return position{1, i + 1}.refuse("the output has NUL bytes, as UTF-16 without a byte-order mark does; save it as UTF-8")
	}
	return err
}
