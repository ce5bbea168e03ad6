package wire

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/arbiter/arbiter/shared/checker"
	"github.com/arbiter/arbiter/shared/internal/checkerpb"
)

// A recordingStream keeps the responses that a host would get.
type recordingStream struct {
	checkerpb.Checker_CheckServer
	ctx       context.Context
	responses [][]string
}

func (s *recordingStream) Context() context.Context { return s.ctx }

func (s *recordingStream) Send(response *checkerpb.CheckResponse) error {
	encoded, err := proto.Marshal(response)
	response = &checkerpb.CheckResponse{}
	if err = errors.Join(err, proto.Unmarshal(encoded, response)); err != nil {
		return err
	}
	var messages []string
	for _, result := range response.GetResults() {
		messages = append(messages, result.GetMessage())
	}
	s.responses = append(s.responses, messages)
	return nil
}

func TestCheck(t *testing.T) {
	output := func(text string) *checkerpb.Case {
		return &checkerpb.Case{Output: &checkerpb.Data{Content: []byte(text)}}
	}
	explained := output("figure")
	explained.Explain = true
	for _, c := range []struct {
		name  string
		cases []*checkerpb.Case
		want  [][]string
	}{
		{"quick results share a response", []*checkerpb.Case{output("a"), output("b")}, [][]string{{"a", "b"}}},
		{"none waits for a slow case", []*checkerpb.Case{output("a"), output("slow")}, [][]string{{"a"}, {"slow"}}},
		{"a figure goes at once", []*checkerpb.Case{explained, output("b")}, [][]string{{"figure"}, {"b"}}},
		{"a wrong index fails one case", []*checkerpb.Case{{Test: 1}, output("b")}, [][]string{{"the request has no test 1", "b"}}},
		{"a cancelled call stops", []*checkerpb.Case{output("cancel"), output("b")}, [][]string{{"cancel"}}},
	} {
		t.Run(c.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { // its clock moves only when the checker sleeps
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				echo := func(_ context.Context, c *checker.Case) (checker.Verdict, error) {
					text, err := c.Output.Bytes()
					switch string(text) {
					case "slow":
						time.Sleep(2 * holdTime)
					case "cancel":
						cancel()
					}
					return checker.Accept("%s", text), err
				}
				stream := &recordingStream{ctx: ctx}
				request := &checkerpb.CheckRequest{Tests: []*checkerpb.Test{{}}, Cases: c.cases}
				err := (&server{validator: checker.Func(echo)}).Check(request, stream)
				if err != nil || !slices.EqualFunc(stream.responses, c.want, slices.Equal) {
					t.Errorf("got %q, %v", stream.responses, err)
				}
			})
		})
	}
}
