// Package checkertest tests a checker as arbiter will call it. [Run] sends cases
// to a validator through go-plugin's gRPC transport, and [Play] sets opponents
// against an interactor. The checker stays in the test's process, so coverage and
// debuggers see it.
package checkertest

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"testing"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/checkerrpc"
	"github.com/arbiter/arbiter/shared/internal/wire"
)

const timeLimit = time.Minute

// A Case is one row of an author's table.
type Case struct {
	Name                  string
	Input, Answer, Output string
	Args                  []string

	Want      checker.Outcome // the outcome that the output must get
	WantCode  string          // if set, the code that it must get
	WantError bool            // in place of Want: the case must be a judge error
}

// Run checks every case as a subtest. From each accepted case it also makes
// the outputs that [Probes] lists, and tries the jury's answer as an output.
// A judge error among those fails the test. A doubtful verdict is logged as a
// warning, which go test shows under -v.
func Run(t *testing.T, v checker.Validator, cases []Case) {
	t.Helper()
	client, err := checkerrpc.Connect(t.Context(), serve(t, v), t.TempDir())
	if err != nil {
		t.Fatalf("the checker cannot be reached: %v", err)
	}
	for i, c := range cases {
		t.Run(cmp.Or(c.Name, fmt.Sprint("case ", i+1)), func(t *testing.T) {
			trial{t, client, c}.run()
		})
	}
}

// serve runs v as a plugin until the test ends, and returns a connection to it.
func serve(t *testing.T, v checker.Validator) *grpc.ClientConn {
	ready, closed := make(chan *plugin.ReattachConfig, 1), make(chan struct{})
	go plugin.Serve(&plugin.ServeConfig{
		Plugins: wire.Plugins(t.Name(), v), GRPCServer: plugin.DefaultGRPCServer, Logger: hclog.NewNullLogger(),
		Test: &plugin.ServeTestConfig{Context: t.Context(), ReattachConfigCh: ready, CloseCh: closed},
	})
	var address net.Addr
	select {
	case config := <-ready:
		address = config.Addr
	case <-closed:
		t.Fatal("the checker cannot listen on a socket; is TMPDIR too long?")
	}
	conn, err := grpc.NewClient("passthrough:checker", grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, address.Network(), address.String())
		}))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = conn.Close()
		<-closed
	})
	return conn
}

type trial struct {
	t      testing.TB
	client *checkerrpc.Client
	Case
}

func (tr trial) run() {
	v, err := tr.check([]byte(tr.Output))
	if fault := (expectation{tr.Want, tr.WantCode, tr.WantError}).compare(v, err); fault != nil {
		tr.t.Error(fault)
	} else if v.Outcome() == checker.Accepted {
		tr.probe()
	}
}

func (tr trial) probe() {
	probes := Probes([]byte(tr.Output))
	if tr.Answer != "" {
		probes = append(probes, Probe{Name: "the jury's own answer", Output: []byte(tr.Answer), Harmless: true})
	}
	for _, p := range probes {
		v, err := tr.check(p.Output)
		switch accepted := v.Outcome() == checker.Accepted; {
		case err != nil:
			tr.t.Errorf("with %s, got a judge error in place of a verdict: %v", p.Name, err)
		case p.Junk && accepted, p.Harmless && !accepted:
			tr.t.Logf("warning: with %s, got %s", p.Name, describe(v))
		}
	}
}

func (tr trial) check(output []byte) (checker.Verdict, error) {
	ctx, cancel := context.WithTimeout(tr.t.Context(), timeLimit)
	defer cancel()
	c := &checker.Case{
		Input: checker.Bytes([]byte(tr.Input)), Answer: checker.Bytes([]byte(tr.Answer)), Output: checker.Bytes(output),
		Args: tr.Args, Explain: true,
	}
	var reply checkerrpc.Reply
	if err := tr.client.Check(ctx, []*checker.Case{c}, func(replies []checkerrpc.Reply) { reply = replies[0] }); err != nil {
		tr.t.Fatalf("the call failed: %v", err)
	}
	return reply.Verdict, reply.Err
}
