package export

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
)

// statementsToTeX replaces Markdown statements, which neither the legacy format nor BAPCtools has.
func (e *exporter) statementsToTeX() error {
	names, _ := fs.Glob(os.DirFS(e.dir), "*statement/problem*.md")
	for _, name := range names {
		markdown, err := os.ReadFile(e.path(name))
		if err != nil {
			return err
		}
		if hasPicturesOrTables(markdown) {
			if !e.Legacy {
				continue // 2025-09 allows Markdown, and TeX would lose too much
			}
			e.Warn("the tables and pictures of " + name + " are written to TeX as plain text")
		}
		title := "" // in 2025-09 it then comes from problem.yaml, in the statement's language
		if e.Legacy {
			title = escapeTeX(e.problem.Title)
		}
		tex := `\problemname{` + title + "}\n\n" + toTeX(string(markdown))
		if err := e.write(strings.TrimSuffix(name, ".md")+".tex", tex, 0o644); err != nil {
			return err
		}
		if err := os.Remove(e.path(name)); err != nil {
			return err
		}
	}
	return nil
}

func hasPicturesOrTables(markdown []byte) bool {
	return regexp.MustCompile(`(?m)!\[|^\|`).Match(markdown)
}

// toTeX converts headings, bullet lists, code, emphasis and mathematics. All else stays text.
func toTeX(markdown string) string {
	var tex strings.Builder
	inCode, inList := false, false
	for line := range strings.Lines(markdown + "\n\n") {
		line = strings.TrimRight(line, "\r\n")
		item, isItem := strings.CutPrefix(line, "- ")
		continuesList := isItem || strings.HasPrefix(line, " ")
		if inList && !continuesList {
			tex.WriteString("\\end{itemize}\n")
			inList = false
		}
		switch {
		case strings.HasPrefix(line, "```"):
			line = `\begin{verbatim}`
			if inCode {
				line = `\end{verbatim}`
			}
			inCode = !inCode
		case inCode: // stays as it is
		case strings.HasPrefix(line, "#"):
			line = `\section*{` + inlineTeX(strings.TrimLeft(line, "# ")) + "}"
		case isItem:
			line = `\item ` + inlineTeX(item)
			if !inList {
				line = "\\begin{itemize}\n" + line
				inList = true
			}
		default:
			line = inlineTeX(line)
		}
		tex.WriteString(line + "\n")
	}
	return strings.TrimRight(tex.String(), "\n") + "\n"
}

// inlineSpans are the patterns that a line of Markdown is cut into. The first that matches wins.
var inlineSpans = []string{
	`\$\$?[^$]+\$\$?`, // mathematics
	"`[^`]+`",         // code
	`\*\*[^*]+\*\*`,   // bold
	`\*[^* ][^*]*\*`,  // emphasis
	"[^$`*]+",         // plain text
	".",               // a marker without its partner
}

func inlineTeX(line string) string {
	span := regexp.MustCompile(strings.Join(inlineSpans, "|"))
	return span.ReplaceAllStringFunc(line, func(part string) string {
		switch {
		case len(part) == 1: // text, even if it is a marker
		case part[0] == '$':
			return part
		case part[0] == '`':
			return `\texttt{` + escapeTeX(strings.Trim(part, "`")) + "}"
		case strings.HasPrefix(part, "**"):
			return `\textbf{` + escapeTeX(strings.Trim(part, "*")) + "}"
		case part[0] == '*':
			return `\emph{` + escapeTeX(strings.Trim(part, "*")) + "}"
		}
		return escapeTeX(part)
	})
}

func escapeTeX(text string) string {
	return strings.NewReplacer(
		`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "_", `\_`, "%", `\%`,
		"^", `\^{}`, "~", `\~{}`, "<", `\textless{}`, ">", `\textgreater{}`, "×", `$\times$`, "≤", `$\le$`, "≥", `$\ge$`,
	).Replace(text)
}
