package bridge

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/arbiter/arbiter/shared/checker"
)

// cmsStockMessages are asked for as "translate:NAME".
var cmsStockMessages = map[string]string{
	"translate:success": acceptedMessage, "translate:partial": scoredMessage, "translate:wrong": rejectedMessage,
}

// cms takes the first line of standard error as the contestant's message.
func (k *call) cms(ctx context.Context) (checker.Verdict, error) {
	ran, err := k.run(ctx, streams{}, k.input, k.answer, k.output)
	if err != nil {
		return checker.Verdict{}, err
	}
	if ran.status != 0 {
		return checker.Verdict{}, fmt.Errorf("the checker failed with exit status %d\n%s", ran.status, ran.stderr)
	}
	firstLine, _, _ := strings.Cut(ran.stdout, "\n")
	score, err := strconv.ParseFloat(strings.TrimSpace(firstLine), 64)
	message, note, _ := strings.Cut(ran.stderr, "\n")
	message = strings.TrimSpace(message)
	message = cmp.Or(cmsStockMessages[message], message)
	var v checker.Verdict
	switch {
	case err == nil && score == 1:
		v = checker.Accept("%s", cmp.Or(message, acceptedMessage))
	case err == nil && score == 0:
		v = checker.Reject("wrong_answer", "%s", cmp.Or(message, rejectedMessage))
	case err == nil && score > 0 && score < 1:
		v = checker.Partial(score, "%s", cmp.Or(message, scoredMessage))
	default:
		return v, fmt.Errorf("the checker did not print a score from 0 to 1\nit printed %s", checker.Quote(firstLine))
	}
	return v.WithNote("%s", strings.TrimSpace(strings.ReplaceAll(note, "ADMIN_MESSAGE:", ""))), nil
}
