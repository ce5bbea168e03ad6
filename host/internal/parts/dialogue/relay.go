package dialogue

import (
	"os"
	"sync/atomic"
)

// A relay passes on one side's words, and records them.
type relay struct {
	side       Side
	from, to   *os.File
	holdsWords atomic.Bool
}

// run records each write before it passes it on, so that no reply comes before its question. It sets relayed each time.
func (r *relay) run(transcript *Transcript, relayed *atomic.Bool) {
	defer r.to.Close()
	buffer := make([]byte, 32<<10)
	for {
		n, err := r.from.Read(buffer)
		if err != nil {
			return
		}
		r.holdsWords.Store(true)
		relayed.Store(true)
		transcript.Record(r.side, buffer[:n])
		_, _ = r.to.Write(buffer[:n]) // it fails once the program has ended
		r.holdsWords.Store(false)
	}
}

// isBehind reports whether there are words to pass on, and room for them.
func (r *relay) isBehind() bool {
	return (r.holdsWords.Load() || isReadable(r.from)) && isWritable(r.to)
}
