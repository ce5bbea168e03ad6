package result

import (
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/arbiter/arbiter/shared/checker"
)

// Excerpt returns the start of data as text that is safe to show. If there are
// more than limit bytes, its last line says how many are cut.
func Excerpt(data checker.Data, limit int) (string, error) {
	start := make([]byte, min(data.Size(), int64(limit+1)))
	n, err := data.ReadAt(start, 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return "", err
	}
	return ExcerptOf(start[:n], data.Size(), limit), nil
}

// ExcerptOf is Excerpt for a stream of size bytes, of which start holds up to limit+1.
func ExcerptOf(start []byte, size int64, limit int) string {
	if len(start) <= limit {
		return checker.Printable(string(start), limit)
	}
	end := limit
	for end > max(0, limit-utf8.UTFMax) && !utf8.RuneStart(start[end]) {
		end--
	}
	return checker.Printable(string(start[:end]), limit) + "\n" + Cut(size-int64(end))
}

// Cut returns the line that stands for so many bytes of a stream, or "" for none.
func Cut(size int64) string {
	if size == 0 {
		return ""
	}
	return fmt.Sprintf("… %d bytes are cut …\n", size)
}
