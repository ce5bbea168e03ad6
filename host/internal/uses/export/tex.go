package export

import (
	"errors"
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
		if isRich := regexp.MustCompile(`(?m)!\[|^\|`).Match(markdown); isRich && !e.Legacy {
			continue // 2025-09 allows it, and it would lose too much
		} else if isRich {
			e.Warn("the tables and pictures of " + name + " are written to TeX as plain text")
		}
		title := "" // in 2025-09 it then comes from problem.yaml, in the statement's language
		if e.Legacy {
			title = escapeTeX(e.problem.Title)
		}
		tex := `\problemname{` + title + "}\n\n" + toTeX(string(markdown))
		if err := errors.Join(e.write(strings.TrimSuffix(name, ".md")+".tex", tex, 0o644), os.Remove(e.path(name))); err != nil {
			return err
		}
	}
	return nil
}

// toTeX converts headings, bullet lists, code, emphasis and mathematics. All else stays text.
func toTeX(markdown string) string {
	var tex strings.Builder
	inCode, inList := false, false
	for line := range strings.Lines(markdown + "\n\n") {
		line = strings.TrimRight(line, "\r\n")
		item, isItem := strings.CutPrefix(line, "- ")
		if inList && !isItem && !strings.HasPrefix(line, " ") {
			tex.WriteString("\\end{itemize}\n")
			inList = false
		}
		switch {
		case strings.HasPrefix(line, "```"):
			line, inCode = `\begin{verbatim}`, !inCode
			if !inCode {
				line = `\end{verbatim}`
			}
		case inCode:
		case strings.HasPrefix(line, "#"):
			line = `\section*{` + inlineTeX(strings.TrimLeft(line, "# ")) + "}"
		case isItem:
			line = `\item ` + inlineTeX(item)
			if !inList {
				line, inList = "\\begin{itemize}\n"+line, true
			}
		default:
			line = inlineTeX(line)
		}
		tex.WriteString(line + "\n")
	}
	return strings.TrimRight(tex.String(), "\n") + "\n"
}

func inlineTeX(line string) string {
	return regexp.MustCompile("\\$\\$?[^$]+\\$\\$?|`[^`]+`|\\*\\*[^*]+\\*\\*|\\*[^* ][^*]*\\*|[^$`*]+|.").ReplaceAllStringFunc(line, func(part string) string {
		switch {
		case len(part) == 1:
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
