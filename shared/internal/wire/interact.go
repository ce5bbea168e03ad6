package wire

import (
	"context"
	"errors"
	"fmt"
	"os"
	"syscall"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/internal/checkerpb"
	"github.com/arbiter/arbiter/shared/internal/guard"
)

func (s *server) Interact(request *checkerpb.InteractRequest, stream checkerpb.Checker_InteractServer) error {
	interactor, ok := s.validator.(checker.Interactor)
	if !ok {
		return status.Error(codes.Unimplemented, "this checker is no interactor")
	}
	announce := func() error { return stream.Send(&checkerpb.InteractResponse{}) }
	result := &checkerpb.Result{}
	verdict, err := interact(stream.Context(), interactor, request, announce)
	setResult(result, verdict, err)
	return stream.Send(&checkerpb.InteractResponse{Result: result})
}

func interact(ctx context.Context, i checker.Interactor, request *checkerpb.InteractRequest, announce func() error) (checker.Verdict, error) {
	test := request.GetTest()
	input, inputErr := toData(test.GetInput())
	answer, answerErr := toData(test.GetAnswer())
	if err := errors.Join(inputErr, answerErr); err != nil {
		return checker.Verdict{}, err
	}
	from, err := openPipe(string(request.GetFromProgram()), syscall.O_RDONLY)
	if err != nil {
		return checker.Verdict{}, err
	}
	defer from.Close()
	to, err := openPipe(string(request.GetToProgram()), syscall.O_WRONLY)
	if err != nil {
		return checker.Verdict{}, err
	}
	defer to.Close()
	if err := announce(); err != nil {
		return checker.Verdict{}, err
	}
	c := &checker.Case{Input: input, Answer: answer, Args: test.GetArgs(), Explain: request.GetExplain()}
	return guard.Interact(ctx, i, c, pipes{from, to})
}

// openPipe keeps the pipe out of Go's poller, which os.Open would not. A read that
// blocks is quicker, and shows the host that the interactor waits for the program.
func openPipe(path string, mode int) (*os.File, error) {
	fd, err := syscall.Open(path, mode|syscall.O_CLOEXEC, 0)
	if err != nil {
		return nil, fmt.Errorf("the pipe %s cannot be opened: %w", path, err)
	}
	return os.NewFile(uintptr(fd), path), nil
}

// pipes are an interactor's line to the program.
type pipes struct{ from, to *os.File }

func (p pipes) Read(b []byte) (int, error)  { return p.from.Read(b) }
func (p pipes) Write(b []byte) (int, error) { return p.to.Write(b) }

// Files lets an interactor hand the pipes to a child process.
func (p pipes) Files() (fromProgram, toProgram *os.File) { return p.from, p.to }
