package notation

import (
	"bytes"
	"slices"
	"sync"

	"github.com/arbiter/arbiter/plugin/internal/tour"
	"github.com/arbiter/arbiter/plugin/knighttour/internal/plain"
	"github.com/arbiter/arbiter/shared/checker"
)

// Stream passes the rows of a large plain grid, which Read would take as it stands, without keeping them.
// The two halves go to upper and lower at the same time. If it returns false, the rows mean nothing.
func Stream(data checker.Data, options Options, upper, lower plain.Sink) bool {
	if data.Size() < plain.Large || options.Kind != Any && options.Kind != Grid {
		return false
	}
	start, stated, ok := skipTitles(data, options)
	if !ok {
		return false
	}
	size, ok := plain.Stream(data, start, upper, lower)
	return ok && (stated == size || stated == tour.Size{})
}

// skipTitles passes the short lines above a wide grid, if they are only titles and a size.
// They are if the general reader finds below them nothing but a small grid that is put there.
func skipTitles(data checker.Data, options Options) (start int64, stated tour.Size, ok bool) {
	const sample, sampleRows = "0|3|6\n5|8|1\n2|7|4\n", 3
	head := make([]byte, pieceSize)
	n, _ := data.ReadAt(head, 0) // the general reader reports a failure
	head = head[:bytes.LastIndexByte(head[:n], '\n')+1]
	r := collect(checker.Bytes(append(head, sample...)), options)
	stated, r.stated = r.stated, tour.Size{}
	if len(r.rows) == sampleRows && r.headed == 0 {
		if _, err := r.layOut(); err == nil {
			return int64(len(head)), stated, true
		}
	}
	return 0, tour.Size{}, options.SkipWords == 0
}

// A plainGrid is the memory that reading a small grid needs.
type plainGrid struct {
	tour tour.Tour
	plain.Buffer
}

var plainGrids = sync.Pool{New: func() any { return new(plainGrid) }}

// read returns what the general reader would, or nil if the text is not a plain grid.
func (g *plainGrid) read(data checker.Data, options Options) *tour.Tour {
	var rows [][]int32
	keepIn := func(half *[][]int32) plain.Sink {
		return func(row []int32) bool {
			*half = append(*half, slices.Clone(row))
			return true
		}
	}
	if data.Size() >= plain.Large {
		var upper, lower [][]int32
		if Stream(data, options, keepIn(&upper), keepIn(&lower)) {
			rows = slices.Concat(upper, lower)
		}
	} else if options.Kind != Moves && options.SkipWords == 0 {
		rows = g.Read(data)
	}
	if rows == nil || secondGrid(rows) > 0 {
		return nil
	}
	g.tour = tour.Tour{Form: tour.Grid, Size: tour.Size{Rows: len(rows), Cols: len(rows[0])}, Coordinates: options.Naming, Cells: rows}
	return &g.tour
}
