package checkertest

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/arbiter/arbiter/shared/checker"
)

// The marks that begin the lines of an .interaction file.
const (
	interactorMark = '<'
	opponentMark   = '>'
)

// A script is a dialogue that was written down beforehand.
type script []scriptLine

type scriptLine struct {
	number int
	mark   byte
	text   string // with its line feed
}

func parseScript(text string) (script, error) {
	var s script
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimLeft(strings.TrimSuffix(line, "\r"), " \t")
		if line == "" {
			continue
		}
		if line[0] != interactorMark && line[0] != opponentMark {
			return nil, fmt.Errorf("line %d of the script begins with neither < nor >: %s", i+1, checker.Quote(line))
		}
		s = append(s, scriptLine{number: i + 1, mark: line[0], text: line[1:] + "\n"})
	}
	return s, nil
}

// play says the opponent's lines, and fails unless the interactor says exactly the others.
func (s script) play(opponent *end) error {
	heard := bufio.NewReader(opponent)
	for _, line := range s {
		if line.mark == opponentMark {
			_, _ = io.WriteString(opponent, line.text) // an interactor need not hear its opponent out
			continue
		}
		switch got, _ := heard.ReadString('\n'); got {
		case line.text:
		case "":
			return fmt.Errorf("line %d of the script expects %q, but the interactor has ended", line.number, line.text)
		default:
			return fmt.Errorf("line %d of the script expects %q, but the interactor said %q", line.number, line.text, got)
		}
	}
	opponent.stopWriting()
	if extra, _ := heard.ReadString('\n'); extra != "" {
		return fmt.Errorf("the script has ended, but the interactor said %q", extra)
	}
	return nil
}

// output returns all that the opponent says.
func (s script) output() []byte {
	var said []byte
	for _, line := range s {
		if line.mark == opponentMark {
			said = append(said, line.text...)
		}
	}
	return said
}
