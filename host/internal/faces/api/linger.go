package api

import (
	"io"
	"net/http"
	"time"
)

const lingerTime, lingerBytes = 5 * time.Second, 8 * maxBody

// discardRest reads on in a body that was refused, within bounds. Many clients
// send all of it before they read, and would see a broken pipe and not the reason.
func discardRest(w http.ResponseWriter, body io.Reader) {
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(lingerTime))
	_, _ = io.CopyN(io.Discard, body, lingerBytes)
}
