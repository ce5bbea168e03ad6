//go:build linux

package main

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
)

// serveVariable makes this program a server of the folder that it names. Like arbiterd, it is then a process of its own.
const serveVariable = "BENCH_SERVE"

func serveFiles(dir string) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	fmt.Println(listener.Addr())
	return http.Serve(listener, http.FileServer(http.Dir(dir)))
}

// startFileServer serves /page.html, which has a size.
func (b *bench) startFileServer(size int64) *daemon {
	b.write("static/page.html", strings.Repeat("x", int(size)))
	cmd := exec.Command(get(os.Executable()))
	cmd.Env = append(os.Environ(), serveVariable+"="+b.path("static"))
	output := bufio.NewReader(get(cmd.StdoutPipe()))
	must(cmd.Start())
	return &daemon{cmd: cmd, address: strings.TrimSpace(get(output.ReadString('\n')))}
}
