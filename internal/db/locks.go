package db

import (
	"context"
	"fmt"
	"hash/crc32"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/mazeq/mazeq/internal/db/postgres"
)

// Commits to a batch share its lock, and a delete or a swap takes it alone.
// Batches share 64 locks, since a commit may have more of them than Postgres has room to lock.
const batchLocks = 0x6d7a6261 // "mzba"

// A lockSet has a bit for each lock.
type lockSet uint64

func (s *lockSet) add(batch string) { *s |= 1 << (crc32.ChecksumIEEE([]byte(batch)) % 64) }

// take returns SQL that takes the locks in order, with a function of Postgres.
func (s lockSet) take(function string) string {
	var sql strings.Builder
	for lock := range 64 {
		if s>>lock&1 != 0 {
			fmt.Fprintf(&sql, "SELECT %s(%d, %d);", function, batchLocks, lock)
		}
	}
	return sql.String()
}

// alone runs a transaction while nothing else writes to some batches.
func (d *DB) alone(ctx context.Context, batches []string, work func(pgx.Tx) error) error {
	var locks lockSet
	for _, batch := range batches {
		locks.add(batch)
	}
	for {
		err := pgx.BeginTxFunc(ctx, d.pool, pgx.TxOptions{BeginQuery: beginWrite}, func(tx pgx.Tx) error {
			if _, err := tx.Exec(ctx, locks.take("pg_advisory_xact_lock")); err != nil {
				return err
			}
			return work(tx)
		})
		if code := postgres.Code(err); code != postgres.LockTimeout && code != postgres.Deadlock {
			return err
		}
		if err := d.evictStalledWriters(ctx); err != nil {
			return err
		}
	}
}
