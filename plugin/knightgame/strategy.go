package knightgame

import (
	"math"

	"github.com/arbiter/arbiter/plugin/internal/tour"
)

// bestMove returns a winning move if there is one. Otherwise it returns the one after which
// the smallest share of replies win, so that a program which guesses is soon found out.
// There must be a legal move.
func (p *position) bestMove() tour.Square {
	if winning := p.winningMoves(); len(winning) > 0 {
		return winning[0]
	}
	var best tour.Square
	least := math.Inf(1)
	for _, to := range p.legalMoves() {
		p.move(to)
		share := float64(len(p.winningMoves())) / float64(len(p.legalMoves()))
		p.takeBack()
		if share < least {
			best, least = to, share
		}
	}
	return best
}
