// Package notation reads a tour as people write it. It never looks at whether
// the moves are legal, so no reading is chosen because it passes.
//
// Reading has four stages: the lexer cuts the text into tokens, lines.go tells
// the tour's lines from titles and frames, rows.go gathers numbers into rows,
// and layout.go settles what the rows are. docs/notations.md states the rules.
package notation

import (
	"fmt"
	"sync"

	"github.com/arbiter/arbiter/plugin/knighttour/internal/tour"
	"github.com/arbiter/arbiter/shared/checker"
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
	Hole        string           // a word that stands for a blank cell
	SkipWords   int              // the length of a required heading
}

// A Refusal is the contestant's fault. Any other error from Read is not.
type Refusal struct {
	Code    string // empty if the text is unreadable
	Message string
}

func (r *Refusal) Error() string { return r.Message }

func unreadable(format string, args ...any) error {
	return &Refusal{Message: fmt.Sprintf(format, args...)}
}

func wrongSize(format string, args ...any) error {
	return &Refusal{Code: "wrong_size", Message: fmt.Sprintf(format, args...)}
}

var readers = sync.Pool{New: func() any { return &reader{room: make([]int32, 256)} }}

// Read reads the one tour in data and passes it to use, which must not keep it.
func Read(data checker.Data, options Options, use func(*tour.Tour)) error {
	r, _ := readers.Get().(*reader)
	t, err := r.readKind(data, options)
	if err == nil {
		use(t)
	}
	if data.Size() <= wholeSize { // a large one's buffers are not worth their memory
		readers.Put(r)
	}
	return err
}

func (r *reader) readKind(data checker.Data, options Options) (*tour.Tour, error) {
	switch options.Kind {
	case Numbers:
		return readNumbers(data, options)
	case Squares:
		return readSquares(data, options)
	case JSON:
		return r.readJSON(data, options)
	}
	r.reset(data, options)
	return r.read()
}
