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
	structure := regexp.MustCompile(`\bpackage\s+([\w.]+)\s*;|(\bpublic\s+(?:(?:final|abstract|strictfp|sealed)\s+)*)?\b(?:class|interface|enum|record)\s+(` + name + `)|\bvoid\s+main\s*\(|[{}]`)
	var prefix, declared string
	var open []string // for each open brace, the class that it began, or ""
	for _, m := range structure.FindAllStringSubmatch(string(l.CodeOnly(source)), -1) {
		switch {
		case m[1] != "":
			prefix = m[1] + "."
		case m[3] != "":
			declared = m[3]
			if m[2] != "" && len(open) == 0 {
				public = declared
			}
		case m[0] == "{":
			open, declared = append(open, declared), ""
		case m[0] == "}":
			open = open[:max(0, len(open)-1)]
		case len(open) > 0 && !slices.Contains(open, ""):
			if class := strings.Join(open, "$"); main == "" || class == public || class == "Main" && main != prefix+public {
				main = prefix + class
			}
		}
	}
	return public, main
}
