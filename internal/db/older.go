package db

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/mazeq/mazeq/internal/postgres"
)

// A new mazeq can meet a database that still has schema 1. What writes upgrades
// it, as a worker would. What only reads leaves it alone, since the workers of
// that schema could not start again afterwards.

// asSchema1 gives the tables and views of schema 1 the columns that they lack.
var asSchema1 = strings.NewReplacer(
	"mazeq.result_rows", "(SELECT *, "+addedToRows+" FROM mazeq.result_rows) rows",
	"mazeq.stored_results", "(SELECT *, "+addedToRows+" FROM mazeq.result_rows) rows",
	"mazeq.results", "(SELECT *, md5(concat(maze_hash, rules, reason))::uuid digest, "+addedToRows+" FROM mazeq.results) results",
	"mazeq.batches", "(SELECT *, 0 losable, 0 unlosable, 0 answers, 0 graded, 0 correct FROM mazeq.batches) batches",
)

const addedToRows = `submitted_at sent_at, NULL::bool surely_winnable, NULL::bool losable, NULL::int trap_steps, NULL trap_route,
	NULL turns, NULL revisits, NULL forks, NULL dead_ends, NULL sealed_cells, NULL unknown_facts,
	NULL answer, NULL answer_meta, NULL verdict, NULL answer_steps, NULL answer_left, NULL answer_note`

// inEitherSchema runs some SQL that only reads.
func inEitherSchema(sql string, run func(sql string) error) error {
	err := run(sql)
	if isUndefined(err) {
		return run(asSchema1.Replace(sql))
	}
	return err
}

// upgradingIfOlder runs a write that is safe to repeat.
func (d *DB) upgradingIfOlder(ctx context.Context, write func() error) error {
	err := write()
	if !isUndefined(err) || !d.hasOlderSchema(ctx) {
		return err
	}
	if err := d.Migrate(ctx); err != nil {
		return err
	}
	return write()
}

func (d *DB) hasOlderSchema(ctx context.Context) bool {
	version, err := schemaVersion(ctx, d.pool)
	return err == nil && 0 < version && version < len(migrationFiles)
}

// Explain replaces an error that comes of a missing or older schema with one
// that says so.
func (d *DB) Explain(ctx context.Context, err error) error {
	if !isUndefined(err) {
		return err
	}
	var missing bool
	if d.pool.QueryRow(ctx, "SELECT to_regnamespace('mazeq') IS NULL").Scan(&missing) == nil && missing {
		return errors.New("this database has no mazeq schema yet; create it with: mazeq migrate")
	}
	if d.hasOlderSchema(ctx) {
		return fmt.Errorf("%w\nthis database has the schema of an older mazeq; upgrade it with: mazeq migrate", err)
	}
	return err
}

func isUndefined(err error) bool {
	code := postgres.Code(err)
	return code == postgres.UndefinedTable || code == postgres.UndefinedColumn
}
