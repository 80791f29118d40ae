// Package store saves and reads mazeq's results in Postgres 15 or later.
//
// For questions about many results, query the views mazeq.results and
// mazeq.batches with any Postgres client.
package store

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/postgres"
)

// A Result is a row of mazeq.results. A field is zero where its column is
// NULL, but for an analysed OpenSteps, which is -1.
type Result = job.Result

// A Status says how a job ended.
type Status = job.Status

// The statuses.
const (
	Solved     = job.Solved
	Unsolvable = job.Unsolvable
	Invalid    = job.Invalid // the input is at fault
	Failed     = job.Failed  // mazeq gave up
)

// Counts has the number of results of each status.
type Counts = job.Counts

// A Store is a pool of connections to one database. It is safe for concurrent use.
type Store struct {
	pool *pgxpool.Pool
}

// Open returns a Store for a URL or a keyword/value string; what it leaves out
// comes from the PG* variables. Open does not connect, so the server need not
// be up yet. No error of a Store holds the password.
func Open(url string) (*Store, error) {
	pool, err := postgres.NewPool(url)
	if err != nil {
		return nil, err
	}
	return &Store{pool}, nil
}

// Ping checks that the server can be reached.
func (s *Store) Ping(ctx context.Context) error { return postgres.Ping(ctx, s.pool) }

// Close waits for the calls in progress, and closes the connections.
func (s *Store) Close() { s.pool.Close() }
