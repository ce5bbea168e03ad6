package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/arbiter/arbiter/host/internal/model/problem"
	"github.com/arbiter/arbiter/host/internal/parts/supervisor"
	"github.com/arbiter/arbiter/shared/checker"
)

// A check is one output on its way to a verdict. Outputs, batches, programs
// and verification all go this way.
type check struct {
	judge   *Judge
	id      string
	problem *loaded
	test    *problem.Case
	began   time.Time
	spooled string

	// Either the pool has the job to do, or early is the result.
	pool  *supervisor.Pool
	job   supervisor.Job
	early *Result
}

// checkerSetup is how a problem's checker is reached.
type checkerSetup struct {
	pool *supervisor.Pool
	args []string
}

func (j *Judge) setUpChecker(p *loaded) (*checkerSetup, error) {
	c := p.Checker
	args := c.Args
	if c.Program != "" {
		languages, err := j.languages()
		if err != nil {
			return nil, err
		}
		command, err := j.builder().Trusted(j.ctx, p.Problem, c.Program, languages)
		if err != nil {
			return nil, fmt.Errorf("the checker %s cannot be built: %w", c.Program, err)
		}
		args = []string{"protocol=" + c.Protocol, fmt.Sprint("points_out_of=", c.PointsOutOf), fmt.Sprint("output_limit=", p.Limits.ValidationOutput)}
		for _, word := range command {
			args = append(args, "command="+word)
		}
	}
	return &checkerSetup{pool: j.supervisor.Pool(c.Plugin, args, p.Limits.ValidationMemory), args: args}, nil
}

// judgeNow fails only if ctx ends or the judge is closed.
func (k *check) judgeNow(ctx context.Context, output checker.Data, explain bool) (Result, error) {
	k.prepare(ctx, output, explain)
	if k.early == nil {
		k.pool.Submit(ctx, &k.job)
	}
	return k.result(ctx)
}

func (k *check) prepare(ctx context.Context, output checker.Data, explain bool) {
	p := k.problem
	if output.Size() > p.Limits.Output {
		k.early = new(k.rejected(OLE, "output_limit", "the output is larger than the limit of "+mebibytes(p.Limits.Output)))
		return
	}
	data, err := k.test.Data()
	if err != nil {
		k.early = new(k.blank().judgeError("broken_test_data", err))
		return
	}
	setup, err := p.setup.get(ctx)
	if err != nil {
		k.early = new(k.blank().judgeError("checker_unavailable", err))
		return
	}
	args := setup.args
	if p.Checker.Program != "" {
		args = slices.Concat(args, []string{"scores=" + string(k.test.OwnScore), "--"}, p.Checker.Args)
	}
	if len(k.test.ValidatorArgs) > 0 {
		args = slices.Concat(args, k.test.ValidatorArgs)
	}
	k.pool = setup.pool
	k.job.Timeout = cmp.Or(k.judge.options.CheckerTimeout, p.Limits.ValidationTime)
	k.job.Case = checker.Case{Input: data.Input, Answer: data.Answer, Output: output, Args: args, Explain: explain}
}

// result waits for the checker.
func (k *check) result(ctx context.Context) (Result, error) {
	if k.early == nil {
		if err := await(ctx, k.job.Done()); err != nil {
			return Result{}, err
		}
		if k.job.Err == nil {
			return k.scored(k.job.Verdict), nil
		}
		k.early = new(k.blank().judgeError(faultCode(k.job.Err), k.job.Err))
	}
	if k.early.Verdict == JE {
		if err := k.judge.interruption(ctx); err != nil {
			return Result{}, err
		}
	}
	return *k.early, nil
}

// interruption is not nil if a fault may only be the echo of the caller's giving up.
func (j *Judge) interruption(ctx context.Context) error {
	if j.ctx.Err() != nil {
		return ErrClosed
	}
	return context.Cause(ctx)
}

func faultCode(err error) string {
	switch {
	case errors.Is(err, supervisor.ErrUnavailable):
		return "checker_unavailable"
	case errors.Is(err, supervisor.ErrCrashed):
		return "checker_crashed"
	case errors.Is(err, supervisor.ErrTimedOut):
		return "checker_timeout"
	}
	return "checker_error"
}

func (k *check) blank() Result { return newResult(k.problem.Name, k.test.ID, k.test.MaxScore) }

func (k *check) rejected(verdict Verdict, code, message string) Result {
	return k.blank().decide(verdict, k.test.RejectScore, code, message)
}

// scored puts a checker's verdict in the problem's points.
func (k *check) scored(v checker.Verdict) Result {
	c := k.test
	verdict, score := AC, c.AcceptScore
	switch v.Outcome() {
	case checker.Rejected:
		verdict, score = WA, c.RejectScore
	case checker.Unreadable:
		verdict, score = PE, c.RejectScore
	case checker.Fractional:
		verdict, score = share(v.Score(), 1), v.Score()*c.AcceptScore
	case checker.Scored:
		verdict, score = share(v.Score(), c.MaxScore), v.Score()
		if score > c.MaxScore+scoreTolerance || score < 0 && !k.problem.Legacy {
			return k.blank().judgeError("checker_error", fmt.Errorf("the checker gave %v points, but the case has 0 to %v", score, c.MaxScore))
		}
	}
	if math.IsInf(score, 0) || math.IsNaN(score) {
		return k.blank().judgeError("checker_error", errors.New("the case's score is unbounded, but the checker gave no points"))
	}
	r := k.blank().decide(verdict, score, v.Code(), v.Message())
	r.JuryNote = v.Note()
	if v.Figure() != (checker.Figure{}) {
		r.Figure = new(v.Figure())
	}
	return r
}

// scoreTolerance absorbs the rounding of, say, three thirds of 100.
const scoreTolerance = 1e-9

func share(score, most float64) Verdict {
	switch {
	case score >= most-scoreTolerance || math.IsInf(most, 1):
		return AC
	case score > 0:
		return PC
	}
	return WA
}

func mebibytes(size int64) string {
	return strconv.FormatFloat(float64(size)/(1<<20), 'f', -1, 64) + " MiB"
}
