package knightgame

import (
	"slices"

	"github.com/arbiter/arbiter/plugin/internal/tour"
)

// winningMoves returns the moves after which the opponent loses, however well it plays.
//
// They lead to the squares that some maximum matching of the free squares leaves out.
// Any reply from there lands on a matched square, or else the matching could grow,
// so the mover can always answer with that square's partner.
func (p *position) winningMoves() []tour.Square {
	spare := p.spareSquares()
	return slices.DeleteFunc(p.legalMoves(), func(to tour.Square) bool { return !spare.has(to) })
}

// spareSquares returns the free squares that some maximum matching leaves out.
func (p *position) spareSquares() *squareSet {
	m := maximumMatching(p)
	spare := &squareSet{}
	var leaveOut func(sq tour.Square)
	leaveOut = func(sq tour.Square) {
		if spare.has(sq) {
			return
		}
		spare.add(sq)
		for _, neighbour := range p.freeNeighbours(sq) {
			leaveOut(m.partnerOf(neighbour)) // sq can take that square's place
		}
	}
	for _, sq := range p.freeSquares() {
		if !m.matched.has(sq) {
			leaveOut(sq)
		}
	}
	return spare
}

// A matching is pairs of free squares a knight's move apart, with no square in two of them.
type matching struct {
	position *position
	matched  squareSet
	partners [maxSide][maxSide]tour.Square
}

// maximumMatching is Kuhn's algorithm, which applies because a knight changes colour with each move.
func maximumMatching(p *position) *matching {
	m := &matching{position: p}
	for _, sq := range p.freeSquares() {
		if isDark := (sq.Row+sq.Col)%2 == 0; isDark {
			m.findPartner(sq, &squareSet{})
		}
	}
	return m
}

// findPartner pairs sq with a neighbour that is unmatched, or whose partner can find another.
func (m *matching) findPartner(sq tour.Square, tried *squareSet) bool {
	for _, neighbour := range m.position.freeNeighbours(sq) {
		if tried.has(neighbour) {
			continue
		}
		tried.add(neighbour)
		if !m.matched.has(neighbour) || m.findPartner(m.partnerOf(neighbour), tried) {
			m.pair(sq, neighbour)
			return true
		}
	}
	return false
}

func (m *matching) pair(a, b tour.Square) {
	m.matched.add(a)
	m.matched.add(b)
	m.partners[a.Row][a.Col], m.partners[b.Row][b.Col] = b, a
}

func (m *matching) partnerOf(sq tour.Square) tour.Square { return m.partners[sq.Row][sq.Col] }
