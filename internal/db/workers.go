package db

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

// A Worker is a row of mazeq.workers.
type Worker struct {
	Name          string    `json:"worker"`
	Queue         string    `json:"queue"`
	Version       string    `json:"version"`
	Concurrency   int       `json:"concurrency"`
	Jobs          int64     `json:"jobs"`
	StartedAt     time.Time `json:"started_at"`
	SeenAt        time.Time `json:"seen_at"`
	JobsPerSecond float64   `json:"jobs_per_second"`
}

// Workers returns the live workers, by queue and then by age.
func (d *DB) Workers(ctx context.Context) ([]Worker, error) {
	ctx, cancel := briefly(ctx)
	defer cancel()
	rows, _ := d.pool.Query(ctx, `
		SELECT worker, queue, version, concurrency, jobs, started_at, seen_at, jobs_per_second
		FROM mazeq.workers ORDER BY queue, started_at, worker`)
	workers, err := pgx.CollectRows(rows, pgx.RowToStructByPos[Worker])
	if LacksSchema(err) { // none has started yet
		return nil, nil
	}
	return workers, wrap("read the workers", err)
}

// AddWorker lists a worker, with the database's own times.
func (d *DB) AddWorker(ctx context.Context, w Worker) error {
	ctx, cancel := briefly(ctx)
	defer cancel()
	_, err := d.pool.Exec(ctx, `
		INSERT INTO mazeq.worker_rows (worker, queue, version, concurrency, jobs) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (worker) DO UPDATE SET seen_at = now()`, w.Name, w.Queue, w.Version, w.Concurrency, w.Jobs)
	return wrap("list the worker", err)
}

// UpdateWorker keeps a worker listed. It adds no row, so one that arrives late
// cannot bring a stopped worker back.
func (d *DB) UpdateWorker(ctx context.Context, name string, jobs int64, jobsPerSecond float64) error {
	ctx, cancel := briefly(ctx)
	defer cancel()
	_, err := d.pool.Exec(ctx, "UPDATE mazeq.worker_rows SET jobs = $2, jobs_per_second = $3, seen_at = now() WHERE worker = $1", name, jobs, jobsPerSecond)
	return wrap("list the worker", err)
}

// RemoveWorker takes a worker off the list.
func (d *DB) RemoveWorker(ctx context.Context, name string) error {
	ctx, cancel := briefly(ctx)
	defer cancel()
	_, err := d.pool.Exec(ctx, "DELETE FROM mazeq.worker_rows WHERE worker = $1", name)
	return wrap("remove the worker", err)
}

// Reconnect replaces every connection, since each may lead to a host that has
// gone silent or become read-only.
func (d *DB) Reconnect() { d.pool.Reset() }

// Connections returns how many connections the pool may open.
func (d *DB) Connections() int { return int(d.pool.Stat().MaxConns()) }
