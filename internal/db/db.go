// Package db has all the SQL on the schema mazeq, a file for each subject. A
// worker, a client or a store has one DB, and so one pool of connections.
package db

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/mazeq/mazeq/internal/db/postgres"
)

// A DB is a pool of connections to one database. It is safe for concurrent use.
type DB struct {
	pool        *pgxpool.Pool
	needsWrites atomic.Bool
	upgraded    atomic.Bool // the schema has been seen to be no older than this mazeq
	summaries   summaries
}

// A querier is a pool or a transaction.
type querier interface {
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
}

// Open returns a DB that connects on first use.
func Open(url string) (*DB, error) {
	config, err := postgres.ParseConfig(url)
	if err != nil {
		return nil, err
	}
	d := new(DB)
	config.BeforeConnect = func(_ context.Context, conn *pgx.ConnConfig) error {
		postgres.ChooseHost(&conn.Config, d.needsWrites.Load())
		return nil
	}
	d.pool, err = pgxpool.NewWithConfig(context.Background(), config)
	return d, err
}

// RequireWrites makes the DB pass over read-only hosts from now on, and Ping
// fail while there is no other.
func (d *DB) RequireWrites() { d.needsWrites.Store(true) }

// Ping checks that the server can be reached. The error names the server.
func (d *DB) Ping(ctx context.Context) error {
	ctx, cancel := briefly(ctx)
	defer cancel()
	if err := postgres.Ping(ctx, d.pool); err != nil || !d.needsWrites.Load() {
		return err
	}
	var readOnly bool
	if err := d.pool.QueryRow(ctx, "SELECT current_setting('transaction_read_only')::bool").Scan(&readOnly); err != nil || !readOnly {
		return wrap("ask Postgres whether it takes writes", err)
	}
	d.pool.Reset()
	return errors.New("the Postgres server has become read-only")
}

// Close waits for the calls in progress, and closes the connections.
func (d *DB) Close() { d.pool.Close() }

// briefly bounds a call that moves little data, so that a silent link ends it.
// Calls whose time goes with their size are left to their caller's context.
func briefly(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, 15*time.Second)
}

// RefusedData reports whether a value was at fault, so that trying again is no use.
func RefusedData(err error) bool {
	code := postgres.Code(err)
	return code != "" && (code[:2] == "22" || code[:2] == "54")
}

// IsForbidden reports whether the role lacked a right.
func IsForbidden(err error) bool { return postgres.Code(err) == "42501" }

func wrap(action string, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("%s: Postgres did not answer in time: %w", action, err)
	case postgres.Code(err) == postgres.UndefinedColumn && !errors.Is(err, ErrUnusable):
		return fmt.Errorf("%w: its schema has been altered, by hand or by another build of mazeq: %s: %w", ErrUnusable, action, err)
	}
	return fmt.Errorf("%s: %w", action, err)
}
