package checkerrpc

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"google.golang.org/grpc"

	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/internal/checkerpb"
	"github.com/arbiter/arbiter/shared/internal/guard"
	"github.com/arbiter/arbiter/shared/internal/wire"
)

const (
	maxInline   = 64 << 10 // larger data goes by path
	maxResponse = 16 << 20
)

// A Client is the host's end of a connection to one plugin.
type Client struct {
	rpc checkerpb.CheckerClient
	dir string
}

// A Reply is a plugin's answer to one case: a verdict, or why there is none.
type Reply struct {
	Verdict checker.Verdict
	Err     error
}

// DialOptions returns the options that a connection to a plugin should have.
func DialOptions() []grpc.DialOption {
	return []grpc.DialOption{grpc.WithStaticStreamWindowSize(wire.Window), grpc.WithStaticConnWindowSize(wire.Window)}
}

// Connect makes sure that the plugin behind conn can check cases. The Client
// writes large data to files in dir, which must be its own and absolute.
func Connect(ctx context.Context, conn grpc.ClientConnInterface, dir string) (*Client, error) {
	c := &Client{rpc: checkerpb.NewCheckerClient(conn), dir: dir}
	description, err := c.rpc.Describe(ctx, &checkerpb.DescribeRequest{}, grpc.MaxCallRecvMsgSize(maxResponse))
	if err != nil {
		return nil, fmt.Errorf("its Describe call failed: %w", err)
	}
	if !slices.Contains(description.GetCapabilities(), wire.CheckCapability) {
		return nil, fmt.Errorf("it does not list the capability %q", wire.CheckCapability)
	}
	return c, nil
}

// Check sends cases in one call, so together they must fit in a request.
// It passes the replies to deliver in order, as they arrive. An error means
// that the plugin died or broke the protocol, and that replies are missing.
func (c *Client) Check(ctx context.Context, cases []*checker.Case, deliver func([]Reply)) error {
	packer := packer{dir: c.dir}
	defer packer.removeFiles()
	request, err := packer.pack(cases)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stream, err := c.rpc.Check(ctx, request, grpc.MaxCallRecvMsgSize(maxResponse))
	if err != nil {
		return err
	}
	for left := len(cases); left > 0; {
		response, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			return fmt.Errorf("it answered %d of %d cases", len(cases)-left, len(cases))
		} else if err != nil {
			return err
		}
		results := response.GetResults()
		left -= len(results)
		if left < 0 || left == 0 && !hasEnded(stream) {
			return errors.New("it did not end the call after one result for each case")
		}
		if len(results) > 0 {
			deliver(toReplies(results))
		}
	}
	return nil
}

func hasEnded(stream checkerpb.Checker_CheckClient) bool {
	for {
		response, err := stream.Recv()
		if err != nil || len(response.GetResults()) > 0 {
			return errors.Is(err, io.EOF)
		}
	}
}

// toReplies cleans the results again, since not every plugin is built on this SDK.
func toReplies(results []*checkerpb.Result) []Reply {
	replies := make([]Reply, len(results))
	for i, r := range results {
		if r.GetOutcome() == checkerpb.Outcome_OUTCOME_ERROR {
			replies[i].Err = errors.New(checker.Printable(r.GetMessage(), guard.MaxMessage))
			continue
		}
		replies[i].Verdict, replies[i].Err = guard.Clean(guard.Parts{
			Outcome: checker.Outcome(r.GetOutcome()), Score: r.GetScore(), Code: r.GetCode(), Message: r.GetMessage(),
			Note: r.GetNote(), Figure: checker.Figure{Text: r.GetFigureText(), SVG: r.GetFigureSvg()},
		})
	}
	return replies
}

// A packer builds a request, and remembers the files that it wrote for it.
type packer struct {
	dir   string
	files []string
	err   error
}

func (p *packer) pack(cases []*checker.Case) (*checkerpb.CheckRequest, error) {
	request := &checkerpb.CheckRequest{Cases: make([]*checkerpb.Case, len(cases))}
	wired := make([]checkerpb.Case, len(cases))
	data := make([]checkerpb.Data, len(cases))
	for i, c := range cases {
		if i == 0 || !sameTest(cases[i-1], c) {
			test := &checkerpb.Test{Input: &checkerpb.Data{}, Answer: &checkerpb.Data{}, Args: c.Args}
			p.fill(test.Input, c.Input)
			p.fill(test.Answer, c.Answer)
			request.Tests = append(request.Tests, test)
		}
		p.fill(&data[i], c.Output)
		wired[i].Test, wired[i].Output, wired[i].Explain = uint32(len(request.Tests)-1), &data[i], c.Explain
		request.Cases[i] = &wired[i]
	}
	return request, p.err
}

func (p *packer) fill(wired *checkerpb.Data, data checker.Data) {
	if p.err != nil {
		return
	}
	if data.Size() <= maxInline {
		wired.Content, p.err = data.Bytes()
		return
	}
	var path string
	path, p.err = data.Path(p.dir)
	if filepath.Dir(path) == p.dir {
		p.files = append(p.files, path)
	}
	wired.Path = []byte(path)
}

func (p *packer) removeFiles() {
	for _, path := range p.files {
		_ = os.Remove(path)
	}
}

func sameTest(a, b *checker.Case) bool {
	return sameSmallData(a.Input, b.Input) && sameSmallData(a.Answer, b.Answer) && slices.Equal(a.Args, b.Args)
}

func sameSmallData(a, b checker.Data) bool {
	if a.Size() != b.Size() || a.Size() > maxInline {
		return false
	}
	first, errA := a.Bytes()
	second, errB := b.Bytes()
	return errA == nil && errB == nil && string(first) == string(second)
}
