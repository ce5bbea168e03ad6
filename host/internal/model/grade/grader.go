package grade

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/arbiter/arbiter/host/internal/model/problem"
	"github.com/arbiter/arbiter/host/internal/model/result"
	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/scan"
)

// forGraders words a verdict as the legacy format does, which knows four.
var forGraders = map[result.Verdict]result.Verdict{
	result.AC: result.AC, result.PC: result.AC, result.WA: result.WA, result.PE: result.WA,
	result.TLE: result.TLE, result.RTE: result.RTE, result.MLE: result.RTE, result.OLE: result.RTE,
}

// askGrader is combine for a group with a custom grader. That reads a verdict and a score for each item, and prints the group's.
func (t *tally) askGrader(g *problem.Group, items []subtotal) (subtotal, error) {
	var input strings.Builder
	for _, item := range items {
		fmt.Fprintln(&input, forGraders[item.verdict], strconv.FormatFloat(item.score, 'f', -1, 64))
	}
	output, err := t.sources.Grader(g, input.String())
	var total subtotal
	if err == nil {
		total, err = readGrade(output)
	}
	if err != nil {
		return total, fmt.Errorf("the grader %s failed on %s: %w", g.Grader, describe(g), err)
	}
	usual := combine(g, items)
	total.cause = usual.cause
	if total.cause != nil && forGraders[total.cause.Verdict] == total.verdict {
		total.verdict = total.cause.Verdict
	}
	return total, nil
}

func readGrade(output string) (subtotal, error) {
	if words := strings.Fields(output); len(words) == 2 {
		verdict := result.Verdict(words[0])
		score, isNumber := scan.ParseFloat(words[1])
		if isNumber && verdict == result.AC {
			return subtotal{verdict: verdict, score: score}, nil
		} else if isNumber && slices.Contains(bySeverity, verdict) {
			return subtotal{verdict: verdict}, nil
		}
	}
	return subtotal{}, fmt.Errorf("it printed %s, and not a verdict and a score such as AC 10", checker.Quote(strings.TrimSpace(output)))
}
