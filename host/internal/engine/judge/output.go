package judge

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/arbiter/arbiter/shared/checker"
)

// maxInMemory is the most of a stream that is not spooled to a file.
const maxInMemory = 1 << 20

// An Output is a contestant's output in a form that a plugin can read. It must be closed.
type Output struct {
	checker.Data
	spool string // the temporary file that holds it, if there is one
}

// Close removes the output's temporary file.
func (o Output) Close() {
	if o.spool != "" {
		_ = os.Remove(o.spool)
	}
}

// ReadOutput reads r to one byte past p's output limit, which shows that the
// limit was passed. A regular file is left where it is.
func (j *Judge) ReadOutput(p *Problem, r io.Reader) (Output, error) {
	if data, ok := regularFile(r); ok {
		return Output{Data: data}, nil
	}
	r = io.LimitReader(r, p.Limits.Output+1)
	start, err := io.ReadAll(io.LimitReader(r, maxInMemory))
	if err != nil {
		return Output{}, unreadableOutput(err)
	}
	if len(start) < maxInMemory {
		return Output{Data: checker.Bytes(start)}, nil
	}
	return j.spool(io.MultiReader(bytes.NewReader(start), r))
}

func (j *Judge) spool(r io.Reader) (Output, error) {
	file, err := j.scratch.CreateTemp("output")
	if err != nil {
		return Output{}, unwritableFolder(err)
	}
	output := Output{spool: file.Name()}
	_, err = io.Copy(struct{ io.Writer }{file}, r) // without ReadFrom, which would pass off r's errors as the file's
	if err = errors.Join(err, file.Close()); err == nil {
		output.Data, err = checker.File(output.spool)
	}
	if err == nil {
		return output, nil
	}
	output.Close()
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok && pathErr.Path == output.spool {
		return Output{}, unwritableFolder(err)
	}
	return Output{}, unreadableOutput(err)
}

func unreadableOutput(cause error) error {
	return fmt.Errorf("%w: the output cannot be read: %w", ErrBadRequest, cause)
}

func unwritableFolder(cause error) error { return fmt.Errorf("%w: %w", errTemporaryFolder, cause) }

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
	if errors.Join(pathErr, openedErr, namedErr, seekErr) != nil {
		return checker.Data{}, false
	}
	hasOwnPath := os.SameFile(opened, named) && !strings.HasPrefix(path, "/dev/fd/")
	if offset != 0 || !hasOwnPath {
		return checker.Data{}, false
	}
	data, err := checker.File(path)
	return data, err == nil
}
