package wire

import (
	"bytes"
	"testing"

	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/arbiter/arbiter/shared/internal/checkerpb"
)

func marshal(t testing.TB, message proto.Message) []byte {
	t.Helper()
	encoded, err := Codec{}.Marshal(message)
	if err != nil {
		t.Fatal(err)
	}
	defer encoded.Free()
	return encoded.Materialize()
}

// Every field is set, so that one that is added to the protocol is not forgotten here.
func TestAppendResultAgreesWithTheLibrary(t *testing.T) {
	full := &checkerpb.Result{Outcome: checkerpb.Outcome_OUTCOME_SCORED, Score: -1.5}
	all := full.ProtoReflect().Descriptor().Fields()
	for i := range all.Len() {
		if field := all.Get(i); field.Kind() == protoreflect.StringKind {
			full.ProtoReflect().Set(field, protoreflect.ValueOfString(string(field.Name())+string(make([]byte, 200))))
		} else if !full.ProtoReflect().Has(field) {
			t.Fatalf("%s is not set", field.Name())
		}
	}
	bare := &checkerpb.Result{Outcome: checkerpb.Outcome_OUTCOME_ACCEPTED}
	got := appendResult(appendResult(nil, full), bare)
	if want := marshal(t, &checkerpb.CheckResponse{Results: []*checkerpb.Result{full, bare}}); !bytes.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzUnmarshalAgreesWithTheLibrary(f *testing.F) {
	usual := &checkerpb.Result{Outcome: checkerpb.Outcome_OUTCOME_ACCEPTED, Code: "ok", Message: "7×7"}
	for _, message := range []proto.Message{
		&checkerpb.CheckRequest{
			Tests: []*checkerpb.Test{{Args: []string{"a"}}, {}},
			Cases: []*checkerpb.Case{{Test: 1, Output: &checkerpb.Data{Content: []byte("text")}, Explain: true}, {Output: &checkerpb.Data{}}, {}},
		},
		&checkerpb.CheckRequest{Cases: []*checkerpb.Case{{Output: &checkerpb.Data{Path: []byte("/a")}}}},
		&checkerpb.CheckResponse{Results: []*checkerpb.Result{usual, usual, {}}},
		&checkerpb.CheckResponse{Results: []*checkerpb.Result{usual, {Note: "note", Score: 1}}},
	} {
		encoded := marshal(f, message)
		for i := range encoded {
			f.Add(encoded[:i+1])
			f.Add(append(append(bytes.Clone(encoded[:i]), 0xff), encoded[i+1:]...))
		}
	}
	f.Fuzz(func(t *testing.T, encoded []byte) {
		for _, got := range []proto.Message{&checkerpb.CheckRequest{}, &checkerpb.CheckResponse{}} {
			want := proto.Clone(got)
			err, wantErr := Codec{}.Unmarshal(mem.BufferSlice{mem.SliceBuffer(encoded)}, got), proto.Unmarshal(encoded, want)
			if (err == nil) != (wantErr == nil) || err == nil && !proto.Equal(got, want) {
				t.Errorf("got %v, %v; want %v, %v", got, err, want, wantErr)
			}
		}
	})
}
