// Package db has all the SQL on the schema mazeq, a file for each subject. A
// worker, a client or a store has one DB, and so one pool of connections.
package db

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/mazeq/mazeq/internal/postgres"
)

// A DB is a pool of connections to one database. It is safe for concurrent use.
type DB struct {
	pool *pgxpool.Pool
}

// Open returns a DB that connects on first use.
func Open(url string) (*DB, error) {
	pool, err := postgres.NewPool(url)
	if err != nil {
		return nil, err
	}
	return &DB{pool}, nil
}

// Ping checks that the server can be reached. The error names the server.
func (d *DB) Ping(ctx context.Context) error { return postgres.Ping(ctx, d.pool) }

// Close waits for the calls in progress, and closes the connections.
func (d *DB) Close() { d.pool.Close() }

// Explain replaces an error that comes of a missing schema with one that says so.
func (d *DB) Explain(ctx context.Context, err error) error {
	if postgres.Code(err) != postgres.UndefinedTable {
		return err
	}
	var missing bool
	if d.pool.QueryRow(ctx, "SELECT to_regnamespace('mazeq') IS NULL").Scan(&missing) == nil && missing {
		return errors.New("this database has no mazeq schema yet; create it with: mazeq migrate")
	}
	return err
}

// RefusedData reports whether a value was at fault, so that trying again is no use.
func RefusedData(err error) bool {
	code := postgres.Code(err)
	return code != "" && (code[:2] == "22" || code[:2] == "54")
}

func wrap(action string, err error) error {
	if err != nil {
		return fmt.Errorf("%s: %w", action, err)
	}
	return nil
}
