package daemon

import (
	"context"
	"errors"
	"maps"
	"net"
	"net/http"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/hashicorp/go-hclog"
	"golang.org/x/net/netutil"

	"github.com/arbiter/arbiter/host"
	"github.com/arbiter/arbiter/host/internal/base/logging"
	"github.com/arbiter/arbiter/host/internal/faces/api"
	"github.com/arbiter/arbiter/host/internal/uses/metrics"
	"github.com/arbiter/arbiter/host/internal/uses/queue"
	"github.com/arbiter/arbiter/host/internal/uses/store"
)

const maxConnections = 4096

var errUnconfined = errors.New("programs are refused, since they cannot be confined here; install bubblewrap, or start arbiterd with --allow-unconfined")

// run works until ctx ends, and then drains.
func (n *node) run(ctx context.Context) error {
	hangUps := make(chan os.Signal, 1)
	signal.Notify(hangUps, syscall.SIGHUP)
	db, err := n.openStore()
	if err != nil {
		return err
	}
	defer db.Close()
	n.Options.SnapshotProblems, n.Options.RequireConfinement = true, !n.allowUnconfined
	if db.Postgres == nil {
		n.Options.PrivateDirs = []string{n.data}
	}
	judge, err := host.Open(host.Options(n.Options))
	if err != nil {
		return err
	}
	defer judge.Close()
	if _, err := judge.LanguageOf(host.Submission{}); !errors.Is(err, host.ErrUnknownLanguage) {
		return err // the file of languages is broken
	}
	n.loadProblems(judge)
	config := api.Config{Judge: judge, Store: db, Metrics: metrics.New(judge, db), Log: n.Log, Token: n.token, AdminToken: n.adminToken, Stopping: ctx}
	work := queue.Config{Store: db, Judge: judge, Metrics: config.Metrics, Log: n.Log, Digests: n.heldDigests, MaxDepth: n.maxQueue, Works: n.workers > 0, Programs: n.workers}
	if work.Works && !n.allowUnconfined && judge.Confinement().Unavailable != nil {
		n.Log.Warn(errUnconfined.Error(), "reason", judge.Confinement().Unavailable)
		config.NoPrograms = errUnconfined
		if db.Postgres != nil {
			work.Programs = 0 // they are left to workers that can confine them
		}
	}
	var listener net.Listener
	if n.listen != "" {
		if listener, err = net.Listen("tcp", n.listen); err != nil {
			return err
		}
		defer listener.Close()
	}
	if config.Queue, err = queue.Start(ctx, work); err != nil {
		return err
	}
	server, failed := n.serve(listener, config)
	for err == nil && ctx.Err() == nil {
		select {
		case <-hangUps:
			n.reload(ctx, judge, db)
		case err = <-failed:
		case <-ctx.Done():
		}
	}
	n.Log.Info("draining")
	drained := make(chan error, 1)
	go func() { drained <- config.Queue.Stop() }()
	patience, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	return errors.Join(err, server.Shutdown(patience), <-drained)
}

// openStore also takes the secrets out of the environment, which the builds of validators inherit.
func (n *node) openStore() (*store.Store, error) {
	defer func() {
		for _, name := range []string{"ARBITER_TOKEN", "ARBITER_ADMIN_TOKEN", "ARBITER_DATABASE", "PGPASSWORD", "PGSSLPASSWORD"} {
			_ = os.Unsetenv(name)
		}
	}()
	if n.database != "" {
		return store.OpenPostgres(n.database)
	}
	return store.OpenSQLite(n.data)
}

func (n *node) serve(listener net.Listener, config api.Config) (*http.Server, <-chan error) {
	server := &http.Server{
		Handler: api.NewForWorker(config), MaxHeaderBytes: 16 << 10,
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute, WriteTimeout: 10 * time.Minute, IdleTimeout: time.Minute,
		ErrorLog: n.Log.StandardLogger(&hclog.StandardLoggerOptions{ForceLevel: hclog.Warn}),
	}
	if n.serves {
		server.Handler = api.New(config)
	}
	failed := make(chan error, 1)
	if listener == nil {
		n.Log.Info("working")
		return server, failed
	}
	n.Log.Info("listening", "url", "http://"+listener.Addr().String())
	go func() { failed <- server.Serve(netutil.LimitListener(listener, maxConnections)) }()
	return server, failed
}

func (n *node) heldDigests() []string { return slices.Collect(maps.Values(*n.digests.Load())) }

// loadProblems notes, and returns, the digest of each problem that loads.
func (n *node) loadProblems(judge *host.Judge) map[string]string {
	digests := map[string]string{}
	for _, name := range judge.Problems() {
		p, err := judge.Problem(name)
		if err == nil {
			digests[name], err = p.Digest()
		}
		if err != nil {
			n.Log.Error("problem not loaded", logging.Problem, name, logging.Error, err)
		}
	}
	n.digests.Store(&digests)
	return digests
}

// reload also moves the submissions that wait for a replaced problem on to its successor.
func (n *node) reload(ctx context.Context, judge *host.Judge, db *store.Store) {
	before := *n.digests.Load()
	if err := judge.Reload(); err != nil {
		n.Log.Error("a broken problem stays as it was", logging.Error, err)
	}
	after := n.loadProblems(judge)
	for name, digest := range after {
		if old, known := before[name]; known && old != digest {
			if err := db.Retarget(ctx, name, old, digest); err != nil {
				n.Log.Error("waiting submissions still ask for the old problem; rejudge it", logging.Problem, name, logging.Error, err)
			}
		}
	}
	n.Log.Info("problems reloaded", "count", len(after))
}
