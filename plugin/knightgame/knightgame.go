// Package knightgame is the interactor of a game: a program and the judge move one
// knight in turn to squares that it has not visited, and whoever cannot move loses.
//
// knightgame.go holds the dialogue, position.go the board, matching.go who wins a
// position, and strategy.go the judge's choice of move.
package knightgame

import (
	"context"
	"fmt"
	"slices"

	"github.com/arbiter/arbiter/plugin/internal/picture"
	"github.com/arbiter/arbiter/plugin/internal/tour"
	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/scan"
)

// New returns the interactor. A test's input is "ROWS COLS SQUARE", such as "3 4 a1".
func New() checker.InteractorFunc { return scan.Interactor(interact) }

func interact(_ context.Context, d *scan.Dialogue) (checker.Verdict, error) {
	if len(d.Args) > 0 {
		return checker.Verdict{}, fmt.Errorf("knightgame takes no arguments, but was given %q", d.Args)
	}
	g := &game{Dialogue: d, position: readStart(d.Input), marks: picture.Marks{IsGame: true}}
	verdict := g.play()
	if d.Explain {
		g.marks.Title = verdict.Message()
		verdict = verdict.WithFigure(picture.Draw(&tour.Tour{Form: tour.Algebraic, Size: g.size, Moves: g.path}, g.marks))
	}
	return verdict, nil
}

func readStart(input *scan.Scanner) *position {
	size := tour.Size{Rows: input.Int(1, maxSide), Cols: input.Int(1, maxSide)}
	token := input.Token()
	start, ok := parseSquare(token)
	if !ok || !size.Holds(start) {
		input.Reject("", "%s is no square of a %s board", checker.Quote(token), size)
	}
	p := newPosition(size, start)
	if len(p.winningMoves()) == 0 {
		input.Reject("", "the first player cannot win from %s on a %s board", token, size)
	}
	_ = input.End() // a fault ends the interactor
	return p
}

// A game is one dialogue. Moves are numbered from 1, so the program's are odd.
type game struct {
	*scan.Dialogue
	*position
	mistake *mistake // the program's first
	marks   picture.Marks
}

// A mistake is a legal move after which the judge wins.
type mistake struct {
	move   int
	better tour.Square
}

func (g *game) play() checker.Verdict {
	g.Say("%d %d %s", g.size.Rows, g.size.Cols, name(g.knight()))
	for {
		to, rejection, ok := g.readMove()
		if !ok {
			return rejection
		}
		if winning := g.winningMoves(); g.mistake == nil && !slices.Contains(winning, to) {
			g.mistake = &mistake{move: len(g.path), better: winning[0]}
		}
		g.move(to)
		if len(g.legalMoves()) == 0 {
			g.Say("resign")
			return checker.Accept("you won: the judge cannot move from %s, after move %d", name(to), len(g.path)-1)
		}
		g.move(g.bestMove())
		g.Say("%s", name(g.knight()))
		if len(g.legalMoves()) == 0 {
			return g.lost()
		}
	}
}

// readMove returns the program's next move if it is legal, and otherwise the rejection.
func (g *game) readMove() (to tour.Square, rejection checker.Verdict, ok bool) {
	from, number := g.knight(), len(g.path)
	if !g.Output.More() {
		g.marks.Faulty = []tour.Square{from}
		return to, checker.Reject("abandoned", "the output ends before move %d, with the knight on %s", number, name(from)), false
	}
	token := g.Output.Token()
	to, isSquare := parseSquare(token)
	switch {
	case !isSquare:
		g.marks.Faulty = []tour.Square{from}
		rejection = checker.Malformed("move %d: expected a square such as b3, found %s", number, checker.Quote(token))
	case !g.size.Holds(to):
		g.marks.Faulty = []tour.Square{from}
		last := tour.Square{Row: int32(g.size.Rows - 1), Col: int32(g.size.Cols - 1)}
		rejection = checker.Reject("off_board", "move %d: %s is off the board, which runs from a1 to %s", number, token, name(last))
	case !from.Reaches(to):
		g.markMove(from, to)
		rejection = checker.Reject("illegal_move", "move %d: %s to %s is not a knight's move", number, name(from), token)
	case !g.isFree(to):
		g.markMove(from, to)
		rejection = checker.Reject("visited", "move %d: the knight has been on %s already", number, token)
	default:
		ok = true
	}
	return to, rejection, ok
}

// lost explains a defeat. Every game begins as one that the program can win, so it has made a mistake.
func (g *game) lost() checker.Verdict {
	number := g.mistake.move
	from, to := g.path[number-1], g.path[number]
	g.markMove(from, to)
	return checker.Reject("lost", "you cannot move from %s; the mistake was move %d, %s to %s", name(g.knight()), number, name(from), name(to)).
		WithNote("move %d to %s would have won", number, name(g.mistake.better))
}

func (g *game) markMove(from, to tour.Square) {
	g.marks.Faulty, g.marks.FaultIsMove = []tour.Square{from, to}, true
}
