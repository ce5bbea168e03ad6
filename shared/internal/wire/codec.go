package wire

import (
	"math"
	"slices"
	"sync"
	"unicode/utf8"

	"google.golang.org/grpc/encoding"
	grpcproto "google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"github.com/arbiter/arbiter/shared/internal/checkerpb"
)

// Codec stands in for gRPC's own, which clears a mebibyte for each batch and
// allocates each part of each case. It decodes the usual cases and results
// itself, and leaves all else to the library. The bytes sent are the same.
// With the library's decoding and these buffers, a batch of small grids takes 18% more CPU time.
type Codec struct{}

// Name is empty, so that a call's content type stays application/grpc.
func (Codec) Name() string { return "" }

// Marshal implements [encoding.CodecV2].
func (Codec) Marshal(v any) (mem.BufferSlice, error) {
	message, ok := v.(proto.Message)
	if !ok {
		return encoding.GetCodecV2(grpcproto.Name).Marshal(v)
	}
	buffer := buffers.Get(0)
	var err error
	*buffer, err = proto.MarshalOptions{}.MarshalAppend(*buffer, message)
	return mem.BufferSlice{mem.NewBuffer(buffer, &buffers)}, err
}

// Unmarshal implements [encoding.CodecV2].
func (Codec) Unmarshal(data mem.BufferSlice, v any) error {
	switch message := v.(type) {
	case *checkerpb.CheckRequest:
		if decodeRequest(data.Materialize(), message) {
			return nil
		}
	case *checkerpb.CheckResponse:
		buffer := data.MaterializeToBuffer(&buffers)
		defer buffer.Free()
		if decodeResponse(buffer.ReadOnlyData(), message) {
			return nil
		}
	}
	return encoding.GetCodecV2(grpcproto.Name).Unmarshal(data, v)
}

// decodeRequest reports whether it knew all of r. The outputs share r's memory.
func decodeRequest(r fields, request *checkerpb.CheckRequest) bool {
	request.Reset()
	for encoded := r.bytes(1); encoded != nil; encoded = r.bytes(1) {
		test := new(checkerpb.Test)
		if proto.Unmarshal(encoded, test) != nil {
			return false
		}
		request.Tests = append(request.Tests, test)
	}
	count := r.count(2)
	cases, outputs := make([]checkerpb.Case, count), make([]checkerpb.Data, count)
	request.Cases = make([]*checkerpb.Case, count)
	for i := range cases {
		c, encoded := &cases[i], r.bytes(2)
		c.Test = uint32(encoded.varint(1))
		output := encoded.bytes(2)
		if output != nil {
			c.Output = &outputs[i]
			c.Output.Content = output.bytes(1)
		}
		c.Explain = encoded.varint(3) != 0
		if len(encoded) > 0 || len(output) > 0 {
			return false
		}
		request.Cases[i] = c
	}
	return len(r) == 0
}

// decodeResponse reports whether it knew all of r.
func decodeResponse(r fields, response *checkerpb.CheckResponse) bool {
	response.Reset()
	results := make([]checkerpb.Result, r.count(1))
	response.Results = make([]*checkerpb.Result, len(results))
	code := ""
	for i := range results {
		result, encoded := &results[i], r.bytes(1)
		result.Outcome = checkerpb.Outcome(encoded.varint(1))
		if next := encoded.bytes(2); string(next) != code { // a checker has few codes
			code = string(next)
		}
		result.Code, result.Message = code, string(encoded.bytes(3))
		if len(encoded) > 0 || !utf8.ValidString(code) || !utf8.ValidString(result.GetMessage()) {
			return false
		}
		response.Results[i] = result
	}
	return len(r) == 0
}

// appendResult adds a result to an encoded response, without the allocation that the library would need.
func appendResult(response []byte, r *checkerpb.Result) []byte {
	encoded := make([]byte, 0, 4*usualResult)
	encoded = protowire.AppendVarint(protowire.AppendTag(encoded, 1, protowire.VarintType), uint64(r.GetOutcome()))
	encoded = appendString(encoded, 2, r.GetCode())
	encoded = appendString(encoded, 3, r.GetMessage())
	encoded = appendString(encoded, 4, r.GetNote())
	if score := math.Float64bits(r.GetScore()); score != 0 {
		encoded = protowire.AppendFixed64(protowire.AppendTag(encoded, 5, protowire.Fixed64Type), score)
	}
	encoded = appendString(encoded, 6, r.GetFigureText())
	encoded = appendString(encoded, 7, r.GetFigureSvg())
	return protowire.AppendBytes(protowire.AppendTag(response, 1, protowire.BytesType), encoded)
}

func appendString(encoded []byte, number protowire.Number, text string) []byte {
	if text == "" {
		return encoded
	}
	return protowire.AppendString(protowire.AppendTag(encoded, number, protowire.BytesType), text)
}

// fields is what is left of a message. Its methods take the next field only if
// that is sound and has the given number, which must be below 16.
type fields []byte

func (f *fields) startsWith(number protowire.Number, kind protowire.Type) bool {
	return len(*f) > 0 && uint64((*f)[0]) == protowire.EncodeTag(number, kind)
}

func (f *fields) varint(number protowire.Number) uint64 {
	if f.startsWith(number, protowire.VarintType) {
		if value, n := protowire.ConsumeVarint((*f)[1:]); n > 0 {
			*f = (*f)[1+n:]
			return value
		}
	}
	return 0
}

func (f *fields) bytes(number protowire.Number) fields {
	if f.startsWith(number, protowire.BytesType) {
		if value, n := protowire.ConsumeBytes((*f)[1:]); n > 0 {
			*f = (*f)[1+n:]
			return slices.Clip(value)
		}
	}
	return nil
}

// count says how often bytes would take a field, and takes none.
func (f *fields) count(number protowire.Number) (n int) {
	for rest := *f; rest.bytes(number) != nil; {
		n++
	}
	return n
}

// A bufferPool is a [mem.BufferPool] that does not clear what it hands out.
type bufferPool struct{ pool sync.Pool }

var buffers bufferPool

func (p *bufferPool) Get(length int) *[]byte {
	buffer, ok := p.pool.Get().(*[]byte)
	if !ok {
		buffer = new([]byte)
	}
	*buffer = slices.Grow((*buffer)[:0], length)[:length]
	return buffer
}

func (p *bufferPool) Put(buffer *[]byte) {
	if cap(*buffer) <= Window {
		p.pool.Put(buffer)
	}
}
