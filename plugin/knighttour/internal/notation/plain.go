package notation

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/arbiter/arbiter/plugin/internal/tour"
	"github.com/arbiter/arbiter/plugin/knighttour/internal/plain"
	"github.com/arbiter/arbiter/shared/checker"
)

// readPlain returns what the general reader would, or nil if the text is not a plain grid.
func readPlain(data checker.Data, options Options, buffer *plain.Buffer) *tour.Tour {
	var rows [][]int32
	if data.Size() >= plain.Large {
		var upper, lower [][]int32
		if Stream(data, options, keepIn(&upper), keepIn(&lower)) {
			rows = slices.Concat(upper, lower)
		}
	} else if options.Kind != Moves && options.SkipWords == 0 {
		rows = buffer.Read(data)
	}
	if rows == nil {
		return nil
	}
	size := tour.Size{Rows: len(rows), Cols: len(rows[0])}
	if size.Area()-largestStep(rows) >= fewestLabels(size) { // it may hold labels, or a second tour
		return nil
	}
	return &tour.Tour{Form: tour.Grid, Size: size, Coordinates: options.Naming, Cells: rows}
}

func keepIn(rows *[][]int32) plain.Sink {
	return func(row []int32) bool {
		*rows = append(*rows, slices.Clone(row))
		return true
	}
}

// Stream passes the rows of a large plain grid, which Read would take as it stands, without keeping them.
// The two halves go to upper and lower at the same time. If it returns false, the rows mean nothing.
func Stream(data checker.Data, options Options, upper, lower plain.Sink) bool {
	if data.Size() < plain.Large || options.Kind != Any && options.Kind != Grid {
		return false
	}
	start, stated := skipTitles(data, options)
	size, ok := plain.Stream(data, start, upper, lower)
	tookHeading := start == 0 && options.SkipWords > 0
	return ok && !tookHeading && cmp.Or(stated, size) == size
}

// skipTitles passes the short lines above a wide grid, if they are only titles and a size.
// They are if the general reader finds below them nothing but a small grid that is put there.
func skipTitles(data checker.Data, options Options) (start int64, stated tour.Size) {
	const sample, sampleRows = "0|3|6\n5|8|1\n2|7|4\n", 3
	head := make([]byte, pieceSize)
	n, _ := data.ReadAt(head, 0) // the general reader reports a failure
	head = head[:bytes.LastIndexByte(head[:n], '\n')+1]
	r := collect(checker.Bytes(append(head, sample...)), options)
	stated, r.stated, r.mayBeMove = *cmp.Or(r.stated, &stated), nil, false
	if _, err := r.layOut(); err != nil || len(r.rows) != sampleRows || r.headed > 0 {
		return 0, tour.Size{}
	}
	return int64(len(head)), stated
}
