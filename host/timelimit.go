package host

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/arbiter/arbiter/host/internal/base/logging"
	"github.com/arbiter/arbiter/host/internal/model/problem"
)

const (
	measuringTimeLimit = time.Minute
	// fallbackTimeLimit holds where a package states none and has no solution that runs here.
	fallbackTimeLimit = 10 * time.Second
)

var errNothingToMeasure = errors.New("the package states no time limit, and has no solution that runs here")

// rememberedTimeLimit returns the stated limit, or one derived on this machine.
func (j *Judge) rememberedTimeLimit(ctx context.Context, p *loaded, deriveAgain bool) (time.Duration, error) {
	if p.Limits.Time > 0 {
		return p.Limits.Time, nil
	}
	digest, err := p.Digest()
	if err != nil {
		return 0, err
	}
	derive := func(dir string) error {
		deriveAgain = false
		limit, err := j.deriveTimeLimit(ctx, p)
		if err != nil {
			return err
		}
		j.log.Info("time limit derived", logging.Problem, p.Name, "time_limit", limit)
		return os.WriteFile(filepath.Join(dir, "limit"), []byte(limit.String()), 0o600)
	}
	machine, _ := os.Hostname() // a home folder may be shared between machines
	dir, err := j.builder().Cache.Get(ctx, "time-limits", []string{digest, machine}, derive)
	if err == nil && deriveAgain {
		err = derive(dir)
	}
	if errors.Is(err, errNothingToMeasure) {
		j.log.Warn(errNothingToMeasure.Error(), logging.Problem, p.Name, "time_limit", fallbackTimeLimit)
		return fallbackTimeLimit, nil
	} else if err != nil {
		return 0, err
	}
	text, err := os.ReadFile(filepath.Join(dir, "limit"))
	if err != nil {
		return 0, err
	}
	return time.ParseDuration(string(text))
}

// deriveTimeLimit multiplies the time of the slowest solution that must be in time, and rounds up.
func (j *Judge) deriveTimeLimit(ctx context.Context, p *loaded) (time.Duration, error) {
	solutions, err := p.Solutions()
	if err != nil {
		return 0, err
	}
	var mu sync.Mutex
	var times []int64
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(cap(j.cores))
	for _, s := range solutions {
		if !slices.ContainsFunc(s.Promises, problem.Promise.BoundsTimeLimit) {
			continue
		}
		group.Go(func() error {
			result, err := j.runSolution(ctx, p, s, measuringTimeLimit)
			if errors.Is(err, ErrUnknownLanguage) {
				return nil
			}
			if result.Verdict == JE && !result.cannotRunHere() {
				return errors.New(result.Message + "\n" + result.JuryNote) // too few cases ran to go by
			}
			mu.Lock()
			defer mu.Unlock()
			times = append(times, boundingTimes(s, result)...)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return 0, err
	}
	if len(times) == 0 {
		return 0, errNothingToMeasure
	}
	exact := time.Duration(float64(slices.Max(times)) * p.Limits.TimeMultiplier * float64(time.Millisecond))
	step := p.Limits.TimeResolution
	return max(step, (exact+step-1)/step*step), nil
}

// boundingTimes returns the milliseconds of the cases that the time limit must leave room for.
func boundingTimes(s problem.Solution, result Result) (times []int64) {
	for _, t := range result.Tests {
		bounds := func(p problem.Promise) bool { return p.BoundsTimeLimit() && p.Covers(t.Case) }
		if t.Verdict != TLE && slices.ContainsFunc(s.Promises, bounds) {
			times = append(times, t.TimeMS)
		}
	}
	return times
}

func (j *Judge) runSolution(ctx context.Context, p *loaded, s problem.Solution, limit time.Duration) (Result, error) {
	files, err := p.ReadProgram(s.Path)
	if err != nil {
		return Result{}, err
	}
	source, err := j.source(s.Language, files)
	if err != nil {
		return Result{}, err
	}
	source.Main = s.Entry
	// The promises of 2025-09 are about every case. The legacy ones are about where judging stops.
	return (&run{judge: j, problem: p, source: source, timeLimit: limit, allCases: !p.Legacy}).execute(ctx)
}
