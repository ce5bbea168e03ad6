package tokens

import (
	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/scan"
)

// wrongEncoding returns the encoding that spoils an output which looks right in an editor, or "".
func wrongEncoding(c *checker.Case) string {
	output := firstBytes(c.Output)
	if name := scan.Encoding(output); name != "" {
		return name
	}
	if hasAlternateNULs(output) && !hasAlternateNULs(firstBytes(c.Answer)) {
		return "UTF-16"
	}
	return ""
}

func firstBytes(text checker.Data) []byte {
	start := make([]byte, 4)
	n, _ := text.ReadAt(start, 0)
	return start[:n]
}

// hasAlternateNULs is true of ASCII in UTF-16, in either byte order.
func hasAlternateNULs(start []byte) bool {
	for i := 1; i < len(start); i++ {
		if (start[i] == 0) == (start[i-1] == 0) {
			return false
		}
	}
	return len(start) == 4
}
