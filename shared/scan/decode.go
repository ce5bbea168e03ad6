package scan

import (
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Encoding names what start, the first four bytes of a file, shows it to be:
// "UTF-8 with a byte-order mark", "UTF-16", or "" for anything else.
func Encoding(start []byte) string {
	name, _ := sniff(start)
	return name
}

// Decode returns the text of r as UTF-8, without a byte-order mark. It
// converts UTF-16, which Windows programs write, and passes other bytes on
// unchanged. It reads the first bytes of r at once, but never waits for more
// than a line.
func Decode(r io.Reader) io.Reader {
	var head [4]byte
	size := 0
	for size < len(head) && bytes.IndexByte(head[:size], '\n') < 0 {
		n, err := r.Read(head[size:])
		size += n
		if err != nil {
			r = endedReader{err}
			break
		}
	}
	start := bytes.TrimPrefix(head[:size], utf8Mark)
	whole := io.MultiReader(bytes.NewReader(start), r)
	if _, decoder := sniff(head[:size]); decoder != nil {
		return transform.NewReader(whole, decoder)
	}
	return whole
}

var utf8Mark = []byte("\ufeff")

func sniff(start []byte) (name string, decoder transform.Transformer) {
	var b [4]byte
	full := copy(b[:], start) == len(b)
	switch {
	case bytes.HasPrefix(start, utf8Mark):
		return "UTF-8 with a byte-order mark", nil
	case b[0] == 0xff && b[1] == 0xfe, full && isASCIIUnit(b[0], b[1]) && isASCIIUnit(b[2], b[3]):
		return "UTF-16", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder()
	case b[0] == 0xfe && b[1] == 0xff, full && isASCIIUnit(b[1], b[0]) && isASCIIUnit(b[3], b[2]):
		return "UTF-16", unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder()
	}
	return "", nil
}

func isASCIIUnit(low, high byte) bool { return high == 0 && low >= '\t' && low <= '~' }

// endedReader repeats the error of a reader that must not be read again.
type endedReader struct{ err error }

func (r endedReader) Read([]byte) (int, error) { return 0, r.err }

func isEOF(err error) bool { return errors.Is(err, io.EOF) }
