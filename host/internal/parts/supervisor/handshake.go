package supervisor

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/arbiter/arbiter/shared/checkerrpc"
)

// A handshake picks the line CORE|VERSION|NETWORK|ADDRESS|grpc out of a
// plugin's standard output, and sends all other lines to the log.
type handshake struct {
	relay     *relay
	forPlugin *io.PipeReader
	pipe      *io.PipeWriter
	refused   atomic.Pointer[error]
}

func newHandshake(r *relay) *handshake {
	h := &handshake{relay: r}
	h.forPlugin, h.pipe = io.Pipe()
	return h
}

func (h *handshake) read(stdout io.Reader) {
	defer h.pipe.Close()
	seen := false
	_, _ = io.Copy(&lineWriter{emit: func(line string) {
		if seen || !h.offer(line) {
			h.relay.record(line, "stdout")
			return
		}
		seen = true
	}}, stdout)
}

// offer reports whether line was the handshake.
func (h *handshake) offer(line string) bool {
	fields := strings.Split(line, "|")
	if len(fields) < 4 || !strings.HasSuffix(fields[0], "1") {
		return false
	}
	version, err := strconv.Atoi(fields[1])
	if err != nil {
		return false
	}
	defer h.pipe.Close()
	if fields[0] != "1" { // something was printed without a newline
		h.relay.record(strings.TrimSuffix(fields[0], "1"), "stdout")
		fields[0] = "1"
	}
	if version != checkerrpc.ProtocolVersion {
		older := "the checker"
		if version > checkerrpc.ProtocolVersion {
			older = "arbiter"
		}
		h.refused.Store(new(fmt.Errorf("%w: version %d, where arbiter speaks %d; upgrade %s", errVersion, version, checkerrpc.ProtocolVersion, older)))
		return true
	}
	if !usesTCP {
		fields = fields[:min(len(fields), 5)] // a certificate that was not asked for panics go-plugin
	}
	_, _ = io.WriteString(h.pipe, strings.Join(fields, "|")+"\n")
	return true
}

func (h *handshake) refusal() error {
	if err := h.refused.Load(); err != nil {
		return *err
	}
	return nil
}
