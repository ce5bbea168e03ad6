package lang

import (
	"regexp"
	"slices"
	"strings"
)

// Classes returns, for a Java source, the class after which its file must be
// named, and the full name of a class that has a main method. Either may be empty.
func (l *Language) Classes(source []byte) (public, main string) {
	const name = `[\pL_$][\pL\pN_$]*`
	structure := regexp.MustCompile(`\bpackage\s+([\w.]+)\s*;` +
		`|(\bpublic\s+(?:(?:final|abstract|strictfp|sealed)\s+)*)?\b(?:class|interface|enum|record)\s+(` + name + `)` +
		`|\bvoid\s+main\s*\(` +
		`|[{}]`)
	var prefix, declared string
	var open []string // for each open brace, the class that it began, or ""
	for _, match := range structure.FindAllStringSubmatch(string(l.CodeOnly(source)), -1) {
		text, packageName, modifiers, className := match[0], match[1], match[2], match[3]
		switch {
		case packageName != "":
			prefix = packageName + "."
		case className != "":
			declared = className
			if modifiers != "" && len(open) == 0 {
				public = declared
			}
		case text == "{":
			open = append(open, declared)
			declared = ""
		case text == "}":
			open = open[:max(0, len(open)-1)]
		case len(open) > 0 && !slices.Contains(open, ""): // a main method directly in a class
			class := strings.Join(open, "$")
			preferred := class == public || class == "Main" && main != prefix+public
			if main == "" || preferred {
				main = prefix + class
			}
		}
	}
	return public, main
}
