package db

import (
	"context"
	"errors"
	"fmt"

	"github.com/mazeq/mazeq/internal/db/postgres"
)

// A reader may not see the table of versions, so the age of a schema is told by
// a view of the first migration and one of the last.
const schemaQuery = "SELECT to_regclass('mazeq.results') IS NOT NULL, to_regclass('mazeq.latest') IS NOT NULL"

// upgradeIfOlder migrates a schema that an earlier release made. It does not
// create one, since a database with none may just be the wrong one.
func (d *DB) upgradeIfOlder(ctx context.Context) error {
	if d.upgraded.Load() {
		return nil
	}
	look, cancel := briefly(ctx)
	defer cancel()
	var exists, current bool
	if err := d.pool.QueryRow(look, schemaQuery).Scan(&exists, &current); err != nil || !exists {
		return wrap("look at the schema", err)
	}
	if !current {
		if err := d.Migrate(ctx); err != nil {
			return fmt.Errorf("this database has the schema of an older mazeq; ask its owner to run: mazeq migrate\n%w", err)
		}
	}
	d.upgraded.Store(true)
	return nil
}

// Explain replaces an error that comes of a missing schema with one that says so.
func (d *DB) Explain(ctx context.Context, err error) error {
	var missing bool
	if LacksSchema(err) && d.pool.QueryRow(ctx, "SELECT to_regnamespace('mazeq') IS NULL").Scan(&missing) == nil && missing {
		return errors.New("this database has no mazeq schema yet; create it with: mazeq migrate")
	}
	return err
}

// LacksSchema reports whether a statement failed for want of mazeq's tables.
func LacksSchema(err error) bool { return postgres.Code(err) == postgres.UndefinedTable }
