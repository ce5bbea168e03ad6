package rules

import "github.com/arbiter/arbiter/plugin/knighttour/internal/tour"

// stuck describes the squares whose successor is not a knight's move away.
type stuck struct {
	count  int
	step   int32 // the lowest among them
	square tour.Square
}

// stuckSquares gives each half of a large board to a goroutine.
func (j *judge) stuckSquares() stuck {
	const large = 1 << 18
	rows := len(j.Cells)
	if end, isChain := j.followSmall(); isChain {
		return stuck{count: 1, step: j.last(), square: end}
	}
	if j.squares < large {
		return j.stuckInRows(0, rows)
	}
	lower, half := make(chan stuck), *j
	go func() { lower <- half.stuckInRows(rows/2, rows) }()
	a, b := j.stuckInRows(0, rows/2), <-lower
	if b.step < a.step {
		a, b = b, a
	}
	a.count += b.count
	return a
}

// followSmall walks a small board by a table of positions. Nearly all its
// squares lie by an edge, where looking around each is slow.
func (j *judge) followSmall() (end tour.Square, isChain bool) {
	var path [256]tour.Square // from 1, so that 0 is a step that is missing
	if j.squares < 1 || j.squares > len(path) || len(j.Holes) > 0 {
		return end, false
	}
	for r, row := range j.Cells {
		for c, step := range row {
			if i := uint32(step - j.first); i < uint32(len(path)) {
				path[i] = tour.Square{Row: int32(r + 1), Col: int32(c + 1)}
			}
		}
	}
	from := path[0]
	for _, to := range path[1:j.squares] {
		if from.Row == 0 || !from.Reaches(to) {
			return end, false
		}
		from = to
	}
	return tour.Square{Row: from.Row - 1, Col: from.Col - 1}, from.Row > 0
}

func (j *judge) stuckInRows(from, to int) stuck {
	s := stuck{step: tour.Huge + 1}
	for r := from; r < to; r++ {
		row := j.Cells[r]
		for c := j.skipLinked(r, 0); c < len(row); c = j.skipLinked(r, c+1) {
			sq := tour.Square{Row: int32(r), Col: int32(c)}
			if step := row[c]; step != tour.Blank && !j.hasSuccessor(sq) {
				s.count++
				if step < s.step {
					s.step, s.square = step, sq
				}
			}
		}
	}
	return s
}

// skipLinked returns the first column from c on that needs a closer look. It
// passes inner squares that have their successor, without a branch for each move.
func (j *judge) skipLinked(r, c int) int {
	row := j.Cells[r]
	if r < 2 || r+2 >= len(j.Cells) || c < 2 {
		return c
	}
	up2, up1, down1, down2 := j.Cells[r-2][:len(row)], j.Cells[r-1][:len(row)], j.Cells[r+1][:len(row)], j.Cells[r+2][:len(row)]
	for ; c+2 < len(row); c++ {
		next := row[c] + 1
		if min(uint32(up2[c-1]^next), uint32(up2[c+1]^next), uint32(up1[c-2]^next), uint32(up1[c+2]^next),
			uint32(down1[c-2]^next), uint32(down1[c+2]^next), uint32(down2[c-1]^next), uint32(down2[c+1]^next)) != 0 {
			break
		}
	}
	return c
}

var knightMoves = [8]tour.Square{
	{Row: -2, Col: -1}, {Row: -2, Col: 1}, {Row: -1, Col: -2}, {Row: -1, Col: 2},
	{Row: 1, Col: -2}, {Row: 1, Col: 2}, {Row: 2, Col: -1}, {Row: 2, Col: 1},
}

func (j *judge) hasSuccessor(sq tour.Square) bool {
	cells := j.Cells
	next := cells[sq.Row][sq.Col] + 1
	for _, move := range &knightMoves {
		r, c := uint(sq.Row+move.Row), uint(sq.Col+move.Col)
		if r < uint(len(cells)) && c < uint(len(cells[r])) && cells[r][c] == next {
			return true
		}
	}
	return false
}
