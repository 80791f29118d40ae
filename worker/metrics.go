package worker

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/mazeq/mazeq/internal/job"
)

// probeTimeout bounds what a scrape or a probe asks of the servers.
const probeTimeout = 2 * time.Second

// Handler serves /metrics for Prometheus, /healthz, which is 200 while the
// process lives, and /readyz, which is 200 while the worker is running and can
// reach NATS and write to Postgres.
func (w *Worker) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(w.metrics.registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /healthz", func(reply http.ResponseWriter, _ *http.Request) { fmt.Fprintln(reply, "ok") })
	mux.HandleFunc("GET /readyz", func(reply http.ResponseWriter, request *http.Request) {
		if err := w.checkReady(request.Context()); err != nil {
			http.Error(reply, err.Error(), http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(reply, "ok")
	})
	return mux
}

func (w *Worker) isPulling() bool {
	pulling := w.pulling.Load()
	return pulling != nil && (*pulling).Err() == nil
}

func (w *Worker) checkReady(ctx context.Context) error {
	if !w.isPulling() {
		return errors.New("the worker is waiting for its servers, or stopping")
	}
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	return errors.Join(w.queue.Ping(), w.db.Ping(ctx))
}

type metrics struct {
	registry      *prometheus.Registry
	jobs          map[job.Status]prometheus.Counter
	solve, commit prometheus.Histogram
	redeliveries  prometheus.Counter
	total         atomic.Int64 // of jobs
}

func newMetrics(w *Worker) *metrics {
	m := &metrics{registry: prometheus.NewRegistry(), jobs: make(map[job.Status]prometheus.Counter)}
	m.registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(m.registry)

	jobs := add.NewCounterVec(prometheus.CounterOpts{Name: "mazeq_jobs_total", Help: "Results that this worker committed, repeats included."}, []string{"status"})
	for _, status := range []job.Status{job.Solved, job.Unsolvable, job.Invalid, job.Failed} {
		m.jobs[status] = jobs.WithLabelValues(string(status))
	}
	m.solve = add.NewHistogram(prometheus.HistogramOpts{
		Name: "mazeq_solve_seconds", Help: "Time to solve one maze.", Buckets: prometheus.ExponentialBuckets(10e-6, 4, 12),
	})
	m.commit = add.NewHistogram(prometheus.HistogramOpts{
		Name: "mazeq_commit_seconds", Help: "Time to commit one group, retries included.", Buckets: prometheus.ExponentialBuckets(1e-3, 2, 14),
	})
	m.redeliveries = add.NewCounter(prometheus.CounterOpts{Name: "mazeq_redeliveries_total", Help: "Messages that had been delivered before."})
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "mazeq_queue_messages", Help: "Messages in the queue, waiting or leased; NaN while NATS is down."}, w.depth)
	return m
}

func (w *Worker) depth() float64 {
	if !w.isPulling() {
		return math.NaN()
	}
	ctx, cancel := context.WithTimeout(context.Background(), probeTimeout)
	defer cancel()
	survey, err := w.queue.Survey(ctx)
	if err != nil {
		return math.NaN()
	}
	return float64(survey.Depths[0].Waiting + survey.Depths[0].Leased)
}

func (m *metrics) committed(results []job.Result, elapsed time.Duration) {
	m.commit.Observe(elapsed.Seconds())
	m.total.Add(int64(len(results)))
	for i := range results {
		m.jobs[results[i].Status].Inc()
		if results[i].SolveTime > 0 {
			m.solve.Observe(results[i].SolveTime.Seconds())
		}
	}
}
