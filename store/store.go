// Package store saves and reads mazeq's results in Postgres 15 or later.
//
// For questions about many results, query the views mazeq.latest, mazeq.results
// and mazeq.batches with any Postgres client.
package store

import (
	"context"
	"fmt"
	"iter"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
)

// ErrNewerSchema is the error for a database that a later release of mazeq has
// upgraded. Test for it with errors.Is.
var ErrNewerSchema = db.ErrNewerSchema

// A Store is a pool of connections to one database. It is safe for concurrent use.
type Store struct{ db *db.DB }

// Open returns a Store for a URL or a keyword/value string; what it leaves out
// comes from the PG* variables. Open does not connect, so the server need not
// be up yet. No error of a Store holds the password.
func Open(url string) (*Store, error) {
	database, err := db.Open(url)
	if err != nil {
		return nil, err
	}
	return &Store{database}, nil
}

// Ping checks that the server can be reached.
func (s *Store) Ping(ctx context.Context) error { return s.db.Ping(ctx) }

// Close waits for the calls in progress, and closes the connections.
func (s *Store) Close() { s.db.Close() }

// Migrate creates or upgrades the schema. Any number of processes may call it
// at once. When the schema is current, it takes no lock and changes nothing.
func (s *Store) Migrate(ctx context.Context) error { return s.db.Migrate(ctx) }

// Save stores results in one transaction, and is safe to repeat.
//
// A job is its batch, id, maze, rules and sample, and its answer and meta if it has
// an answer. It has one row. A later result only replaces a failed one, or fills in
// what the row lacks, but the meta with the latest SubmittedAt holds. Save works out
// MazeHash itself, and refuses a status, a verdict or rules that mazeq does not know.
func (s *Store) Save(ctx context.Context, results []Result) (err error) {
	own := make([]job.Result, len(results))
	for i, r := range results {
		if own[i], err = checked(r.own()); err != nil {
			return fmt.Errorf("save results: the id %q: %w", r.ID, err)
		}
	}
	_, err = s.db.Save(ctx, own)
	return err
}

// A Filter picks results out of one batch. A field left empty matches all.
type Filter struct {
	Batch  string // required
	ID     string
	Status Status
}

// Results yields the results that match, in no set order, as they arrive. It
// ends after the first error.
func (s *Store) Results(ctx context.Context, f Filter) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		for r, err := range s.db.Matching(ctx, f.Batch, f.ID, string(f.Status)) {
			if r.Status.Answered() {
				r.Digest = [16]byte{} // its other fields say the same
			}
			if !yield(public(r), err) {
				return
			}
		}
	}
}

// Delete removes the results of a batch, and returns how many of each status
// there were. Jobs of the batch that are still queued get rows afresh.
func (s *Store) Delete(ctx context.Context, batch string) (Counts, error) {
	c, err := s.db.Delete(ctx, batch)
	return Counts{c.Solved, c.Unsolvable, c.Invalid, c.Failed}, err
}
