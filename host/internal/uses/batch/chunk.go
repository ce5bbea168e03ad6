package batch

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"time"

	"github.com/arbiter/arbiter/host/internal/base/jsonl"
	"github.com/arbiter/arbiter/host/internal/engine/judge"
	"github.com/arbiter/arbiter/host/internal/model/result"
	"github.com/arbiter/arbiter/shared/checker"
)

// A line is one request. It has either a check, or the result with which it was refused.
type line struct {
	id      []byte // as JSON, or nil
	logName string
	problem *judge.Problem
	output  judge.Output
	check   *judge.Check
	refusal *result.Result
}

// answer judges a chunk, and writes its results after turn is closed.
func (b *batch) answer(ctx context.Context, chunk jsonl.Chunk, turn <-chan struct{}) {
	began := time.Now()
	held := heldProblems{}
	defer held.release()
	lines := b.parse(ctx, chunk, held)
	checks := make([]*judge.Check, 0, len(lines))
	for i := range lines {
		if lines[i].check != nil {
			checks = append(checks, lines[i].check)
		}
	}
	judge.Submit(ctx, checks...)

	text := make([]byte, 0, 256*len(lines))
	for i := range lines {
		l := &lines[i]
		if mustWait := l.check != nil && !l.check.IsDone(); mustWait && len(text) > 0 {
			b.write(ctx, text, turn)
			text = text[:0]
		}
		r, err := l.result(ctx)
		if err != nil {
			b.abort(err)
			continue
		}
		b.judge.LogVerdict(ctx, l.problem, &r, l.logName, began)
		if r.Verdict == result.JE {
			b.judgeErrors.Add(1)
		}
		if b.Redact {
			r = l.problem.Redact(r)
		}
		text = r.AppendLine(text, l.id)
	}
	b.write(ctx, text, turn)
}

func (l *line) result(ctx context.Context) (result.Result, error) {
	if l.refusal != nil {
		return *l.refusal, nil
	}
	defer l.output.Close()
	return l.check.Wait(ctx)
}

func (b *batch) write(ctx context.Context, text []byte, turn <-chan struct{}) {
	<-turn
	if len(text) == 0 || ctx.Err() != nil {
		return
	}
	if _, err := b.out.Write(text); err != nil {
		b.abort(err)
	}
}

func (b *batch) parse(ctx context.Context, chunk jsonl.Chunk, held heldProblems) []line {
	if chunk.Overlong {
		tooLong := fmt.Errorf("%w: line %d is longer than the limit of %s; use output_file", judge.ErrBadRequest, chunk.FirstLine, result.Mebibytes(jsonl.MaxLine))
		return []line{{refusal: refusal(&jsonl.Request{}, tooLong)}}
	}
	var parser jsonl.Parser
	lines := make([]line, 0, min(bytes.Count(chunk.Text, []byte("\n"))+1, 2048))
	number := chunk.FirstLine - 1
	for text := range bytes.Lines(chunk.Text) {
		number++
		text = bytes.TrimPrefix(text, []byte("\ufeff")) // files that were joined bring their byte-order marks along
		if len(bytes.TrimSpace(text)) == 0 {
			continue
		}
		request, err := parser.Parse(text)
		l := line{id: request.ID}
		if b.judge.LogsVerdicts() {
			l.logName = request.Name()
		}
		if err != nil {
			err = fmt.Errorf("%w: line %d: %w", judge.ErrBadRequest, number, err)
		} else {
			err = b.prepare(ctx, &l, &request, held)
		}
		if err != nil {
			l.refusal = refusal(&request, err)
		}
		lines = append(lines, l)
	}
	return lines
}

// prepare gives l its check.
func (b *batch) prepare(ctx context.Context, l *line, request *jsonl.Request, held heldProblems) error {
	p, err := held.get(b.judge, request.Problem)
	if err != nil {
		return err
	}
	c, err := p.Case(request.Case)
	if err != nil {
		return err
	}
	l.output.Data = checker.Bytes(request.Output)
	if request.OutputFile != "" {
		if l.output, err = b.readFile(p, request.OutputFile); err != nil {
			return err
		}
	}
	l.problem = p
	l.check = b.judge.NewCheck(ctx, p, c, l.output.Data, request.Explain)
	return nil
}

func (b *batch) readFile(p *judge.Problem, path string) (judge.Output, error) {
	// A pipe or a device could hold up the whole stream, so it is not even opened.
	if _, err := checker.File(path); err != nil {
		return judge.Output{}, fmt.Errorf("%w: output_file: %w", judge.ErrBadRequest, err)
	}
	file, err := os.Open(path)
	if err != nil {
		return judge.Output{}, fmt.Errorf("%w: output_file: %w", judge.ErrBadRequest, err)
	}
	defer file.Close()
	return b.judge.ReadOutput(p, file)
}

func refusal(request *jsonl.Request, err error) *result.Result {
	r := result.Result{Problem: checker.Printable(request.Problem, 200), Case: checker.Printable(request.Case, 200)}
	return new(r.JudgeError(judge.CodeOf(err, result.CodeBadRequest), err))
}

// heldProblems are those that a chunk uses, each taken from the catalog once.
type heldProblems map[string]*judge.Problem

func (held heldProblems) get(j *judge.Judge, ref string) (*judge.Problem, error) {
	if p := held[ref]; p != nil {
		return p, nil
	}
	p, err := j.Problem(ref)
	if err == nil {
		held[ref] = p
	}
	return p, err
}

func (held heldProblems) release() {
	for _, p := range held {
		p.Release()
	}
}
