package host

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync/atomic"
	"time"

	"github.com/arbiter/arbiter/host/internal/base/jsonl"
	"github.com/arbiter/arbiter/host/internal/parts/supervisor"
	"github.com/arbiter/arbiter/shared/checker"
)

// chunksInFlight bounds a batch's memory, and is enough to keep every stage busy.
const chunksInFlight = 8

// Batch judges a stream of requests in JSON Lines, and writes a result for each
// to out, in order, as soon as it is known. A request that cannot be judged gets
// a JE result, and the stream goes on. Batch returns how many results were JE.
//
// Requests may name files and packages by path, so they must come from someone
// who may read this machine's files. If ctx ends, a read of in may be left pending.
func (j *Judge) Batch(ctx context.Context, in io.Reader, out io.Writer) (judgeErrors int, err error) {
	ctx, done := j.within(ctx)
	defer done()
	b := &batch{judge: j, out: out}
	ctx, b.abort = context.WithCancelCause(ctx)
	defer b.abort(nil)

	chunks := make(chan jsonl.Chunk)
	var readErr error
	go func() {
		defer close(chunks)
		for chunk, err := range jsonl.Chunks(in) {
			readErr = err
			if err != nil {
				return
			}
			select {
			case chunks <- chunk:
			case <-ctx.Done():
				return
			}
		}
	}()
	// Each chunk is judged by a goroutine of its own, which writes when the one before has finished.
	slots := make(chan struct{}, chunksInFlight)
	last := make(chan struct{})
	close(last)
	for {
		var chunk jsonl.Chunk
		more := false
		select {
		case chunk, more = <-chunks:
		case <-ctx.Done():
		}
		if !more {
			break
		}
		slots <- struct{}{}
		turn, finished := last, make(chan struct{})
		last = finished
		go func() {
			b.answer(ctx, chunk, turn)
			<-turn
			close(finished)
			<-slots
		}()
	}
	<-last
	if ctx.Err() != nil {
		return int(b.judgeErrors.Load()), context.Cause(ctx)
	}
	return int(b.judgeErrors.Load()), readErr
}

type batch struct {
	judge       *Judge
	out         io.Writer
	abort       context.CancelCauseFunc
	judgeErrors atomic.Int64
}

// A line is one request of a batch. One that was refused has a check with only its early result.
type line struct {
	id    []byte // as JSON, or nil
	check *check
}

func (b *batch) answer(ctx context.Context, chunk jsonl.Chunk, turn <-chan struct{}) {
	lines := b.submit(ctx, chunk)
	text := make([]byte, 0, 256*len(lines))
	flush := func() {
		<-turn
		if len(text) > 0 && ctx.Err() == nil {
			if _, err := b.out.Write(text); err != nil {
				b.abort(err)
			}
		}
		text = text[:0]
	}
	for _, l := range lines {
		k := l.check
		if len(text) > 0 && k.isPending() {
			flush()
		}
		result, err := k.result(ctx)
		k.release()
		if err != nil {
			b.abort(err)
			continue
		}
		k.log(ctx, &result)
		if result.Verdict == JE {
			b.judgeErrors.Add(1)
		}
		text = appendResult(text, l.id, &result)
	}
	flush()
}

// submit parses a chunk and queues its checks, each run of them for one pool at once.
func (b *batch) submit(ctx context.Context, chunk jsonl.Chunk) []line {
	number := chunk.FirstLine - 1
	if chunk.Overlong {
		tooLong := fmt.Errorf("%w: line %d is longer than the limit of %s; use output_file", ErrBadRequest, number+1, mebibytes(jsonl.MaxLine))
		return []line{b.refuse(jsonl.Request{}, tooLong)}
	}
	var parser jsonl.Parser
	var pool *supervisor.Pool
	var jobs []*supervisor.Job
	lines := make([]line, 0, min(bytes.Count(chunk.Text, []byte("\n"))+1, 2048))
	for text := range bytes.Lines(chunk.Text) {
		// Files that were joined bring their byte-order marks along.
		number, text = number+1, bytes.TrimPrefix(text, []byte("\ufeff"))
		if len(bytes.TrimSpace(text)) == 0 {
			continue
		}
		var k *check
		request, err := parser.Parse(text)
		if err != nil {
			err = fmt.Errorf("%w: line %d: %w", ErrBadRequest, number, err)
		} else {
			k, err = b.prepare(ctx, &request)
		}
		if err != nil {
			lines = append(lines, b.refuse(request, err))
			continue
		}
		lines = append(lines, line{request.ID, k})
		if k.early != nil {
			continue
		}
		if k.pool != pool && pool != nil {
			pool.Submit(ctx, jobs...)
			jobs = jobs[:0]
		}
		pool, jobs = k.pool, append(jobs, &k.job)
	}
	if pool != nil {
		pool.Submit(ctx, jobs...)
	}
	return lines
}

func (b *batch) prepare(ctx context.Context, request *jsonl.Request) (*check, error) {
	k, err := b.judge.newCheck(b.logName(request), request.Problem, request.Case)
	if err != nil {
		return nil, err
	}
	output := checker.Bytes(request.Output)
	if request.OutputFile != "" {
		// A pipe or a device could hold up the whole stream, so it is not even opened.
		if _, err := checker.File(request.OutputFile); err != nil {
			return nil, fmt.Errorf("%w: output_file: %w", ErrBadRequest, err)
		}
		file, err := os.Open(request.OutputFile)
		if err != nil {
			return nil, fmt.Errorf("%w: output_file: %w", ErrBadRequest, err)
		}
		defer file.Close()
		if output, err = k.take(file); err != nil {
			return nil, err
		}
	}
	k.prepare(ctx, output, request.Explain)
	return k, nil
}

func (b *batch) logName(request *jsonl.Request) string {
	if !b.judge.log.IsInfo() {
		return ""
	}
	return request.Name()
}

func (b *batch) refuse(request jsonl.Request, err error) line {
	code := "bad_request"
	if errors.Is(err, ErrUnknownProblem) || errors.Is(err, ErrBrokenProblem) {
		code = "unknown_problem"
	} else if errors.Is(err, ErrUnknownCase) {
		code = "unknown_case"
	}
	result := Result{Problem: checker.Printable(request.Problem, 200), Case: checker.Printable(request.Case, 200)}.judgeError(code, err)
	return line{request.ID, &check{judge: b.judge, id: b.logName(&request), began: time.Now(), early: &result}}
}

func (k *check) isPending() bool {
	if k.early != nil {
		return false
	}
	select {
	case <-k.job.Done():
		return false
	default:
		return true
	}
}
