package problem

import "regexp"

// Constants are texts by name, such as "max_n" and its variant "max_n.tex".
type Constants map[string]string

var constantPattern = regexp.MustCompile(`\{\{([\w.]+)\}\}`)

// Fill replaces each {{name}} in text. It leaves other names alone, since code has such braces too.
func (c Constants) Fill(text []byte) []byte {
	if len(c) == 0 {
		return text
	}
	return constantPattern.ReplaceAllFunc(text, func(sequence []byte) []byte {
		if value, ok := c[string(sequence[2:len(sequence)-2])]; ok {
			return []byte(value)
		}
		return sequence
	})
}
