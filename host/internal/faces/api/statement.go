package api

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/arbiter/arbiter/host/internal/engine/judge"
)

func statementOf(p *judge.Problem) (*Statement, error) {
	content, format, err := p.ReadStatement()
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

var (
	codeOrFormula = regexp.MustCompile("(?s)```.*?```|`[^`]*`|\\$\\$?[^$]+\\$\\$?")
	// formulaPiece matches a command, a numeric exponent, or a character that Markdown would take for its own.
	formulaPiece = regexp.MustCompile(`\\[a-z]+|\\,|\^\d|\^\{\d+\}|[*_<\[]`)

	texSymbols = map[string]string{
		`\le`: "≤", `\leq`: "≤", `\ge`: "≥", `\geq`: "≥", `\ne`: "≠", `\neq`: "≠",
		`\times`: "×", `\cdot`: "·", `\dots`: "…", `\ldots`: "…", `\,`: " ",
	}
	superscripts = strings.NewReplacer(
		"^", "", "{", "", "}", "",
		"0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹",
	)
)

// withPlainMath writes the commonest TeX as Unicode, since the page has no typesetter.
func withPlainMath(markdown string) string {
	return codeOrFormula.ReplaceAllStringFunc(markdown, func(span string) string {
		if span[0] != '$' {
			return span
		}
		return formulaPiece.ReplaceAllStringFunc(strings.Trim(span, "$"), plainPiece)
	})
}

func plainPiece(piece string) string {
	switch {
	case texSymbols[piece] != "":
		return texSymbols[piece]
	case piece[0] == '^':
		return superscripts.Replace(piece)
	case len(piece) == 1:
		return `\` + piece
	}
	return piece
}
