//go:build linux

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/arbiter/arbiter/host/internal/testkit/testpg"
	"github.com/arbiter/arbiter/host/internal/testkit/tourgen"
)

const connections = 64

// A daemon is a running arbiterd, with its default logging into a file.
type daemon struct {
	cmd     *exec.Cmd
	address string
}

func (b *bench) startDaemon(flags ...any) *daemon {
	return b.startDaemonWith(nil, flags...)
}

func (b *bench) startDaemonWith(env []string, flags ...any) *daemon {
	log := get(os.CreateTemp(b.dir, "log"))
	defer log.Close()
	d := &daemon{cmd: b.command("arbiterd", append([]any{"serve", "--listen", "127.0.0.1:0"}, flags...)...)}
	d.cmd.Stderr, d.cmd.Env = log, append(os.Environ(), env...)
	must(d.cmd.Start())
	for began := time.Now(); d.address == ""; time.Sleep(20 * time.Millisecond) {
		said := string(get(os.ReadFile(log.Name())))
		if _, rest, found := strings.Cut(said, "url=http://"); found {
			d.address = strings.Fields(rest)[0]
		} else if time.Since(began) > time.Minute {
			d.stop()
			expect(false, "arbiterd did not start: %s", said)
		}
	}
	return d
}

func (d *daemon) stop() {
	_ = d.cmd.Process.Signal(syscall.SIGTERM)
	_ = d.cmd.Wait()
}

// A connection sends prepared bytes, so that the load costs as little of the two cores as it can.
type connection struct {
	net.Conn
	replies *bufio.Reader
}

func (d *daemon) dial() connection {
	conn := get(net.Dial("tcp", d.address))
	return connection{conn, bufio.NewReader(conn)}
}

func httpRequest(method, path, body string) []byte {
	return fmt.Appendf(nil, "%s %s HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s", method, path, len(body), body)
}

// call fails unless the reply holds wanted.
func (c connection) call(request []byte, wanted string) ([]byte, error) {
	if _, err := c.Write(request); err != nil {
		return nil, err
	}
	reply, err := http.ReadResponse(c.replies, nil)
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	body, err := io.ReadAll(reply.Body)
	if err == nil && (reply.StatusCode >= 300 || !bytes.Contains(body, []byte(wanted))) {
		err = fmt.Errorf("%s: %s", reply.Status, body)
	}
	return body, err
}

// load returns the requests a second.
func (d *daemon) load(count int, request []byte, wanted string) float64 {
	var group errgroup.Group
	var sent atomic.Int64
	began := time.Now()
	for range connections {
		c := d.dial()
		group.Go(func() (err error) {
			defer c.Close()
			for err == nil && sent.Add(1) <= int64(count) {
				_, err = c.call(request, wanted)
			}
			return err
		})
	}
	must(group.Wait())
	return float64(count) / time.Since(began).Seconds()
}

func (b *bench) service() {
	body := requestLine(map[string]any{"problem": "knighttour", "output": tourgen.First(7, 1)[0]})
	d := b.startDaemon("--data", b.path("data"))
	defer d.stop()
	var resident []float64
	checks, healths, ratio := inTurn(10, func() float64 {
		rate := d.load(100_000, httpRequest("POST", "/v1/check", body), `"AC"`)
		resident = append(resident, memory(d.cmd.Process.Pid, "VmRSS"))
		return rate
	}, func() float64 { return d.load(50_000, httpRequest("GET", "/healthz", ""), "ok") })
	report("/v1/check beside /healthz", "%.0f/s against %.0f/s: %.2f, %s", checks, healths, ratio, b.bar(ratio >= 0.25, "0.25"))
	early, late := median(resident[:3]), median(resident[7:])
	report("its memory over a million requests", "%.0f MiB early and %.0f MiB late, %s", early, late, b.bar(late <= early*1.2, "flat within a fifth"))
	d.durable("SQLite", body)

	server, err := testpg.Start()
	if errors.Is(err, testpg.ErrNotInstalled) {
		report("PostgreSQL", "not measured: %v", err)
		return
	}
	must(err)
	defer func() { must(server.Remove()) }()
	shared := b.startDaemon("--database", server.Address())
	defer shared.stop()
	shared.durable("PostgreSQL", body)
}

func (d *daemon) durable(database, body string) {
	const count = 5000
	submit := httpRequest("POST", "/v1/submissions", body)
	c := d.dial()
	defer c.Close()
	waits := make([]float64, 41)
	for i := range waits {
		time.Sleep(time.Duration(100+i) * time.Millisecond) // out of step with any polling
		began := time.Now()
		var sent struct{ ID string }
		must(json.Unmarshal(get(c.call(submit, "queued")), &sent))
		get(c.call(httpRequest("GET", "/v1/submissions/"+sent.ID+"?wait=30s", ""), `"AC"`))
		waits[i] = time.Since(began).Seconds()
	}
	began := time.Now()
	accepted := d.load(count, submit, "queued")
	for !bytes.Contains(get(c.call(httpRequest("GET", "/metrics", ""), "")), []byte("\narbiter_queue_depth 0\n")) {
		expect(time.Since(began) < 5*time.Minute, "the queue did not drain")
		time.Sleep(50 * time.Millisecond)
	}
	report("submissions on "+database, "%.0f/s accepted, %.0f/s judged; %.0f ms to a result when idle", accepted, count/time.Since(began).Seconds(), median(waits)*1e3)
}
