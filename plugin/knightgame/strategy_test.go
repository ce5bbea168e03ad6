package knightgame

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/arbiter/arbiter/plugin/internal/tour"
)

// A search decides positions by trying every game. It shares no code with the matching.
type search struct {
	size  tour.Size
	known map[searchState]bool
}

type searchState struct {
	knight  tour.Square
	visited uint64
}

func (s search) bit(sq tour.Square) uint64 { return 1 << (int(sq.Row)*s.size.Cols + int(sq.Col)) }

func (s search) winningMoves(from tour.Square, visited uint64) []tour.Square {
	var winning []tour.Square
	for _, to := range squaresOf(s.size) {
		if from.Reaches(to) && visited&s.bit(to) == 0 && !s.moverWins(searchState{to, visited | s.bit(to)}) {
			winning = append(winning, to)
		}
	}
	return winning
}

func (s search) moverWins(state searchState) bool {
	wins, ok := s.known[state]
	if !ok {
		wins = len(s.winningMoves(state.knight, state.visited)) > 0
		s.known[state] = wins
	}
	return wins
}

func squaresOf(size tour.Size) []tour.Square {
	squares := make([]tour.Square, size.Area())
	for i := range squares {
		squares[i] = tour.Square{Row: int32(i / size.Cols), Col: int32(i % size.Cols)}
	}
	return squares
}

func TestTheJudgeAgreesWithExhaustiveSearchInEveryPosition(t *testing.T) {
	const maxArea = 18
	var won, lost int
	for rows := 1; rows <= maxSide; rows++ {
		for cols := 1; cols <= maxSide && rows*cols <= maxArea; cols++ {
			s := search{size: tour.Size{Rows: rows, Cols: cols}, known: map[searchState]bool{}}
			compared := map[searchState]bool{}
			var compare func(p *position, visited uint64)
			compare = func(p *position, visited uint64) {
				state := searchState{p.knight(), visited}
				if compared[state] {
					return
				}
				compared[state] = true
				want := s.winningMoves(p.knight(), visited)
				if got := p.winningMoves(); !slices.Equal(got, want) {
					t.Fatalf("on %s after %v, the winning moves are %v, not %v", s.size, p.path, want, got)
				}
				if len(want) == 0 {
					lost++
				} else if won++; !slices.Contains(want, p.bestMove()) {
					t.Fatalf("on %s after %v, the judge throws away a win", s.size, p.path)
				}
				for _, to := range p.legalMoves() {
					p.move(to)
					compare(p, visited|s.bit(to))
					p.takeBack()
				}
			}
			for _, start := range squaresOf(s.size) {
				compare(newPosition(s.size, start), s.bit(start))
			}
		}
	}
	if won == 0 || lost == 0 {
		t.Error("one kind of position was never met")
	}
	t.Logf("%d positions are won and %d lost", won, lost)
}

func TestOneMistakeLosesOnLargeBoards(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 20 {
		size := tour.Size{Rows: 5 + random.IntN(8), Cols: 5 + random.IntN(8)}
		p := newPosition(size, squaresOf(size)[random.IntN(size.Area())])
		// Both sides wander until the mover cannot win. From there that side guesses, and the judge is the other.
		guess := func() {
			moves := p.legalMoves()
			p.move(moves[random.IntN(len(moves))])
		}
		for len(p.winningMoves()) > 0 {
			guess()
		}
		for len(p.legalMoves()) > 0 {
			guess()
			if len(p.legalMoves()) == 0 {
				t.Fatalf("on %s the judge lost a won game: %v", size, p.path)
			}
			p.move(p.bestMove())
		}
	}
}

func FuzzASquareIsReadAsItIsWritten(f *testing.F) {
	f.Add("b12")
	f.Fuzz(func(t *testing.T, token string) {
		if square, ok := parseSquare(token); ok && !strings.EqualFold(name(square), token) {
			t.Errorf("it is read as %s", name(square))
		}
	})
}
