package host

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/arbiter/arbiter/shared/checker"
)

// A Request asks for a finished output to be judged.
type Request struct {
	ID      string // for the log; optional
	Problem string // a name or a path, as for [Judge.Problem]
	Case    string // needed only if the problem has more than one
	// Output is read no further than the problem's output limit. An [os.File]
	// that is a regular file is not copied.
	Output  io.Reader
	Explain bool // asks for a figure
}

// Check judges an output.
func (j *Judge) Check(ctx context.Context, request Request) (Result, error) {
	if request.Output == nil {
		return Result{}, fmt.Errorf("%w: it has no output", ErrBadRequest)
	}
	k, err := j.newCheck(request.ID, request.Problem, request.Case)
	if err != nil {
		return Result{}, err
	}
	output, err := k.take(request.Output)
	if err != nil {
		return Result{}, err
	}
	defer k.release()
	result, err := k.judgeNow(ctx, output, request.Explain)
	if err == nil {
		k.log(ctx, &result)
	}
	return result, err
}

func (j *Judge) newCheck(id, ref, caseID string) (*check, error) {
	p, err := j.load(ref)
	if err != nil {
		return nil, err
	}
	c, err := p.findCase(caseID)
	return &check{judge: j, id: id, problem: p, test: c, began: time.Now()}, err
}

// maxInMemory is the most of a stream that is not spooled to a file.
const maxInMemory = 1 << 20

// take turns a stream into Data. It reads one byte past the limit, to show that it was passed.
func (k *check) take(r io.Reader) (data checker.Data, err error) {
	if data, ok := regularFile(r); ok {
		return data, nil
	}
	defer func() {
		if err != nil {
			k.release()
			err = fmt.Errorf("%w: the output cannot be read: %w", ErrBadRequest, err)
		}
	}()
	r = io.LimitReader(r, k.problem.Limits.Output+1)
	start, err := io.ReadAll(io.LimitReader(r, maxInMemory))
	if err != nil || len(start) < maxInMemory {
		return checker.Bytes(start), err
	}
	file, err := k.judge.scratch.CreateTemp("output")
	if err != nil {
		return data, err
	}
	k.spooled = file.Name()
	_, err = io.Copy(file, io.MultiReader(bytes.NewReader(start), r))
	if err = errors.Join(err, file.Close()); err != nil {
		return data, err
	}
	return checker.File(k.spooled)
}

// regularFile returns r as a path that means the same to another process.
func regularFile(r io.Reader) (checker.Data, bool) {
	file, ok := r.(*os.File)
	if !ok {
		return checker.Data{}, false
	}
	path, pathErr := filepath.EvalSymlinks(file.Name())
	opened, openedErr := file.Stat()
	named, namedErr := os.Stat(path)
	offset, seekErr := file.Seek(0, io.SeekCurrent)
	if errors.Join(pathErr, openedErr, namedErr, seekErr) != nil || offset != 0 || !os.SameFile(opened, named) || strings.HasPrefix(path, "/dev/fd/") {
		return checker.Data{}, false
	}
	data, err := checker.File(path)
	return data, err == nil
}

func (k *check) log(ctx context.Context, result *Result) {
	checkerName := ""
	if k.problem != nil {
		checkerName = k.problem.Checker.Plugin
	}
	k.judge.logVerdict(ctx, result, checkerName, k.id, k.began)
}

func (k *check) release() {
	if k.spooled != "" {
		_ = os.Remove(k.spooled)
	}
}
