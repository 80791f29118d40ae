package db

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// A Field is a column of a statement's rows.
type Field struct {
	Name string
	OID  uint32 // of its type
}

const beginQuery = `BEGIN READ ONLY;
	SELECT set_config('search_path', current_setting('search_path') || ', mazeq', true);
	SET LOCAL DateStyle = ISO`

// Query runs a user's statement in a read-only transaction. It calls start once,
// and then row as each arrives, with values in text format and nil for NULL.
func (d *DB) Query(ctx context.Context, sql string, start func([]Field), row func([][]byte) error) error {
	if err := d.upgradeIfOlder(ctx); err != nil {
		return err
	}
	tx, err := d.pool.BeginTx(ctx, pgx.TxOptions{BeginQuery: beginQuery})
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx) //nolint:errcheck // nothing was written
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	// The extended protocol takes one statement, so none can follow a COMMIT.
	result := tx.Conn().PgConn().ExecParams(ctx, sql, nil, nil, nil, nil)
	var fields []Field
	for _, field := range result.FieldDescriptions() {
		fields = append(fields, Field{field.Name, field.DataTypeOID})
	}
	start(fields)
	for result.NextRow() {
		if err := row(result.Values()); err != nil {
			cancel()
			_, _ = result.Close()
			return err
		}
	}
	_, err = result.Close()
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && refusal.Hint != "" {
		return fmt.Errorf("%w\n%s", err, refusal.Hint)
	}
	if err == nil && len(fields) == 0 {
		return errors.New("the statement returns no columns; use a SELECT, and --format for CSV")
	}
	return err
}
