package jsonl

import (
	"bytes"
	"slices"
)

// parseUsual is the short cut for a line that has a problem, an output in a string,
// and at most an id and a case besides. It passes over the output once, where the
// decoder does twice. It words no fault, and reports false for any other line.
func (p *Parser) parseUsual(line []byte) (r Request, ok bool) {
	for before := byte('{'); ; before = ',' {
		if len(line) == 0 || line[0] != before {
			return r, before == ',' && r.Output != nil && string(bytes.TrimRight(line, "\r\n")) == "}"
		}
		var key, value []byte
		if key, line = cutBare(skipSpace(line[1:])); len(line) == 0 || line[0] != ':' {
			return r, false
		}
		line = skipSpace(line[1:])
		if string(key) == `"output"` && r.Output == nil {
			r.Output, line = p.cutOutput(line)
			continue
		}
		switch value, line = cutBare(line); {
		case len(value) == 0 || len(value) > maxID || string(value) == `""`:
			return r, false
		case string(key) == `"id"` && r.ID == nil:
			r.ID = p.keep(append(p.values, value...))
		case string(key) == `"problem"` && r.Problem == "" && value[0] == '"':
			r.Problem = p.problem.unquote(value)
		case string(key) == `"case"` && r.Case == "" && value[0] == '"':
			r.Case = p.caseID.unquote(value)
		default:
			return r, false
		}
	}
}

func skipSpace(text []byte) []byte {
	if len(text) > 0 && text[0] == ' ' {
		return text[1:]
	}
	return text
}

// isLiteral holds the ASCII characters that stand for themselves in a string.
var isLiteral = func() (set [256]bool) {
	for c := ' '; c <= '~'; c++ {
		set[c] = c != '"' && c != '\\'
	}
	return set
}()

var unescaped = [256]byte{'n': '\n', 'r': '\r', 't': '\t', '"': '"', '\\': '\\', '/': '/'}

// cutBare cuts off a whole number, or an ASCII string without escapes, quotes and all. Otherwise it returns nothing.
func cutBare(text []byte) (value, rest []byte) {
	if len(text) == 0 {
		return nil, nil
	}
	end := 1
	switch {
	case text[0] == '"':
		for end < len(text) && isLiteral[text[end]] {
			end++
		}
		if end == len(text) || text[end] != '"' {
			return nil, nil
		}
		end++
	case '1' <= text[0] && text[0] <= '9':
		for end < len(text) && '0' <= text[end] && text[end] <= '9' {
			end++
		}
	default:
		return nil, nil
	}
	return text[:end], text[end:]
}

// cutOutput cuts off an ASCII string with only common escapes, and keeps its content. Otherwise it returns nothing.
func (p *Parser) cutOutput(text []byte) (output, rest []byte) {
	if len(text) == 0 || text[0] != '"' {
		return nil, nil
	}
	p.values = slices.Grow(p.values, len(text))
	room, n := p.values[len(p.values):][:len(text)], 0
	for i := 1; i < len(text); i++ {
		c := text[i]
		if !isLiteral[c] {
			if c == '"' {
				return p.keep(p.values[:len(p.values)+n]), text[i+1:]
			}
			if i++; c != '\\' || i == len(text) || unescaped[text[i]] == 0 {
				break
			}
			c = unescaped[text[i]]
		}
		room[n] = c
		n++
	}
	return nil, nil
}
