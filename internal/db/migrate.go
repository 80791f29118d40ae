package db

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"github.com/mazeq/mazeq/internal/postgres"
	"github.com/mazeq/mazeq/migrations"
)

const migrationLock = 0x6d617a6571 // "mazeq"

// Migrate creates or upgrades the schema. Any number of processes may call it
// at once. When the schema is current, it takes no lock and changes nothing.
func (d *DB) Migrate(ctx context.Context) error {
	if err := d.Ping(ctx); err != nil {
		return err
	}
	db := stdlib.OpenDB(*d.pool.Config().ConnConfig)
	defer db.Close()
	provider, err := goose.NewProvider(goose.DialectPostgres, db, migrations.FS,
		goose.WithTableName("mazeq.schema_version"), goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	sources := provider.ListSources()
	latest := sources[len(sources)-1].Version

	var current int64
	err = d.pool.QueryRow(ctx, "SELECT coalesce(max(version_id), 0) FROM mazeq.schema_version").Scan(&current)
	switch {
	case err != nil && postgres.Code(err) != postgres.UndefinedTable:
		return fmt.Errorf("read the schema's version: %w", err)
	case current > latest:
		return fmt.Errorf("the database has schema version %d, and this mazeq knows only up to %d; upgrade mazeq", current, latest)
	case current == latest:
		return nil
	}

	// goose's own lock polls every five seconds and needs a session. This one
	// wakes at once, and passes through a transaction pooler.
	err = pgx.BeginFunc(ctx, d.pool, func(lock pgx.Tx) error {
		if _, err := lock.Exec(ctx, "SELECT pg_advisory_xact_lock($1)", migrationLock); err != nil {
			return err
		}
		// IF NOT EXISTS would ask for the right to create, even of a schema's owner.
		if _, err := db.ExecContext(ctx, "DO $$ BEGIN IF to_regnamespace('mazeq') IS NULL THEN CREATE SCHEMA mazeq; END IF; END $$"); err != nil {
			return err
		}
		_, err := provider.Up(ctx)
		return err
	})
	if err != nil {
		return fmt.Errorf("migrate the schema: %w", err)
	}
	return nil
}
