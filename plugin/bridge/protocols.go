package bridge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/scan"
)

const (
	acceptedMessage = "the problem's checker accepts the output"
	rejectedMessage = "the problem's checker rejects the output"
	scoredMessage   = "the problem's checker scored the output"
)

func (k *call) testlib(ctx context.Context) (checker.Verdict, error) {
	ran, err := k.run(ctx, streams{}, k.input, k.output, k.answer)
	if err != nil {
		return checker.Verdict{}, err
	}
	return k.testlibVerdict(ran)
}

// testlibVerdict keeps testlib's message for the jury, since it often quotes the answer.
func (k *call) testlibVerdict(ran runResult) (v checker.Verdict, err error) {
	switch {
	case strings.HasPrefix(ran.stderr, "partially correct ("):
		// _pc(N) exits with N, which would otherwise pass for another verdict.
		number, _, _ := strings.Cut(strings.TrimPrefix(ran.stderr, "partially correct ("), ")")
		if k.pointsOutOf == 0 {
			return v, fmt.Errorf("the checker said \"partially correct\", which needs points_out_of in checker.yaml\n%s", ran.stderr)
		}
		v, err = k.testlibPoints(number)
	case ran.status != 0 && hasCrashed(ran.stderr):
		err = fmt.Errorf("the checker crashed with exit status %d\n%s", ran.status, ran.stderr)
	case ran.status == 0:
		v = checker.Accept(acceptedMessage)
	case ran.status == 1:
		v = checker.Reject("wrong_answer", rejectedMessage)
	case ran.status == 2, ran.status == 4, ran.status == 8: // also trailing output and an early end
		v = checker.Malformed("the problem's checker cannot read the output")
	case ran.status == 7:
		number, _, _ := strings.Cut(strings.TrimPrefix(ran.stderr, "points "), " ")
		v, err = k.testlibPoints(number)
	default:
		err = fmt.Errorf("the checker failed with exit status %d\n%s", ran.status, ran.stderr)
	}
	return v.WithNote("%s", ran.stderr), err
}

// hasCrashed spots the runtimes whose crashes exit with 1 or 2, as testlib's rejections do.
func hasCrashed(stderr string) bool {
	for _, verdict := range []string{"wrong answer", "wrong output format"} {
		if strings.HasPrefix(stderr, verdict) {
			return false // the rest may quote the contestant
		}
	}
	for line := range strings.Lines(stderr) {
		for _, sign := range []string{"Traceback (most recent call last)", "SyntaxError: ", "panic: ", "fatal error: ", "Exception in thread ", "FAIL "} {
			if strings.HasPrefix(line, sign) {
				return true
			}
		}
	}
	return false
}

func (k *call) testlibPoints(number string) (checker.Verdict, error) {
	points, ok := scan.ParseFloat(number)
	switch {
	case !ok:
		return checker.Verdict{}, fmt.Errorf("the checker gave the points %s, which are no number", checker.Quote(number))
	case k.pointsOutOf > 0:
		return checker.Partial(points/k.pointsOutOf, scoredMessage), nil
	}
	return checker.Points(points, scoredMessage), nil
}

func (k *call) kattis(ctx context.Context) (checker.Verdict, error) {
	output, err := os.Open(k.output)
	if err != nil {
		return checker.Verdict{}, err
	}
	defer output.Close()
	return k.kattisOn(ctx, streams{stdin: output})
}

func (k *call) kattisOn(ctx context.Context, given streams) (checker.Verdict, error) {
	const accepted, rejected = 42, 43
	feedback := cmp.Or(k.feedback, filepath.Join(k.dir, "feedback")) + string(filepath.Separator)
	if err := os.MkdirAll(feedback, 0o700); err != nil {
		return checker.Verdict{}, err
	}
	ran, err := k.run(ctx, given, k.input, k.answer, feedback)
	if err != nil {
		return checker.Verdict{}, err
	}
	forTeam, _, teamErr := readFeedback(feedback + "teammessage.txt")
	forJury, _, juryErr := readFeedback(feedback + "judgemessage.txt")
	points, hasPoints, pointsErr := readFeedback(feedback + "score.txt")
	fraction, hasFraction, fractionErr := readFeedback(feedback + "score_multiplier.txt")
	_, hasNextPass, passErr := readFeedback(feedback + "nextpass.in")
	scored := (hasPoints || hasFraction) && k.scores != "ignore"
	score, isNumber := scan.ParseFloat(points + fraction)
	var v checker.Verdict
	switch err = errors.Join(teamErr, juryErr, pointsErr, fractionErr, passErr); {
	case err != nil:
	case ran.status != accepted && ran.status != rejected:
		err = fmt.Errorf("the validator exited with %d, not 42 or 43\n%s", ran.status, strings.TrimSpace(forJury+"\n"+ran.stderr))
	case hasNextPass && ran.status == rejected && k.feedback != "":
		err = errors.New("the validator rejected the output, and yet wrote nextpass.in")
	case scored && k.scores == "refuse":
		err = errors.New("the validator wrote score.txt or score_multiplier.txt, but this case is not scored")
	case scored && ran.status == rejected:
		err = errors.New("the validator rejected the output, and yet wrote score.txt or score_multiplier.txt")
	case scored && (!isNumber || hasPoints && hasFraction):
		err = errors.New("the validator must write one number, to either score.txt or score_multiplier.txt")
	case ran.status == rejected:
		v = checker.Reject("wrong_answer", "%s", cmp.Or(forTeam, rejectedMessage))
	case scored && hasPoints:
		v = checker.Points(score, "%s", cmp.Or(forTeam, scoredMessage))
	case scored:
		v = checker.Partial(score, "%s", cmp.Or(forTeam, scoredMessage))
	default:
		v = checker.Accept("%s", cmp.Or(forTeam, acceptedMessage))
	}
	return v.WithNote("%s", forJury), err
}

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
