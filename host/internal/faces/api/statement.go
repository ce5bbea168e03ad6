package api

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/arbiter/arbiter/host"
)

func statementOf(p *host.Problem) (*Statement, error) {
	content, format, err := p.Statement()
	switch {
	case err != nil || format == "":
		return nil, err
	case format == "pdf":
		return &Statement{Format: format, PDF: content}, nil
	}
	statement := &Statement{Format: format, Text: strings.TrimPrefix(string(content), "\ufeff")}
	if format == "md" {
		var html strings.Builder
		// goldmark leaves out raw HTML and dangerous links unless it is told otherwise.
		err = goldmark.New(goldmark.WithExtensions(extension.Table)).Convert([]byte(withPlainMath(statement.Text)), &html)
		statement.HTML = html.String()
	}
	return statement, err
}

// withPlainMath writes the commonest TeX as Unicode, since the page has no typesetter.
func withPlainMath(markdown string) string {
	symbols := map[string]string{
		`\le`: "≤", `\leq`: "≤", `\ge`: "≥", `\geq`: "≥", `\ne`: "≠", `\neq`: "≠", `\times`: "×", `\cdot`: "·", `\dots`: "…", `\ldots`: "…", `\,`: " ",
	}
	raised := strings.NewReplacer("^", "", "{", "", "}", "", "0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")
	pieces := regexp.MustCompile(`\\[a-z]+|\\,|\^\d|\^\{\d+\}|[*_<\[]`)
	return regexp.MustCompile("(?s)```.*?```|`[^`]*`|\\$\\$?[^$]+\\$\\$?").ReplaceAllStringFunc(markdown, func(span string) string {
		if span[0] != '$' {
			return span
		}
		return pieces.ReplaceAllStringFunc(strings.Trim(span, "$"), func(piece string) string {
			switch {
			case symbols[piece] != "":
				return symbols[piece]
			case piece[0] == '^':
				return raised.Replace(piece)
			case len(piece) == 1:
				return `\` + piece // not Markdown's
			}
			return piece
		})
	})
}
