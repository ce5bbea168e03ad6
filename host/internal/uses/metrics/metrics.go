// Package metrics is what arbiterd tells Prometheus.
package metrics

import (
	"context"
	"math"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/arbiter/arbiter/host"
	"github.com/arbiter/arbiter/host/internal/uses/store"
)

// Metrics are those of one process.
type Metrics struct {
	http.Handler
	verdicts  *prometheus.CounterVec
	durations *prometheus.HistogramVec
}

// New registers the metrics.
func New(judge *host.Judge, db *store.Store) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(registry)
	with.NewCounterFunc(prometheus.CounterOpts{Name: "arbiter_plugin_restarts_total", Help: "Checker processes replaced after a fault."},
		func() float64 { return float64(judge.Restarts()) })
	backlog := func(name, help string, pick func(depth int, age time.Duration) float64) {
		with.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 {
			ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
			defer cancel()
			depth, age, err := db.Backlog(ctx)
			if err != nil {
				return math.NaN()
			}
			return pick(depth, age)
		})
	}
	backlog("arbiter_queue_depth", "Submissions without a result, on all machines.", func(depth int, _ time.Duration) float64 { return float64(depth) })
	backlog("arbiter_queue_oldest_age_seconds", "How long the oldest of them has waited.", func(_ int, age time.Duration) float64 { return age.Seconds() })
	return &Metrics{
		Handler: promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
		verdicts: with.NewCounterVec(prometheus.CounterOpts{Name: "arbiter_verdicts_total", Help: "Results given by this process."},
			[]string{"problem", "verdict"}),
		durations: with.NewHistogramVec(prometheus.HistogramOpts{
			Name: "arbiter_judging_duration_seconds", Help: "Time to judge, without the wait in the queue.", Buckets: prometheus.ExponentialBuckets(0.0005, 4, 11),
		}, []string{"kind"}),
	}
}

// Observe counts a result.
func (m *Metrics) Observe(r *host.Result, took time.Duration) {
	kind := "output"
	if r.Language != "" {
		kind = "program"
	}
	m.verdicts.WithLabelValues(r.Problem, string(r.Verdict)).Inc()
	m.durations.WithLabelValues(kind).Observe(took.Seconds())
}
