package report

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/pgxpool"
)

// A Format writes rows whose values are in Postgres's text form, nil for NULL.
type Format interface {
	start(out *bytes.Buffer, columns []pgconn.FieldDescription)
	row(out *bytes.Buffer, values [][]byte)
	end(out *bytes.Buffer)
}

// NewFormat returns the format "table", "csv" or "json". raw turns off CSV's
// guard against formulas.
func NewFormat(name string, raw bool) (Format, error) {
	switch name {
	case "table":
		return new(table), nil
	case "csv":
		return &csv{raw: raw}, nil
	case "json":
		return new(jsonLines), nil
	}
	return nil, fmt.Errorf("unknown format %q; use table, csv or json", name)
}

const beginQuery = `BEGIN READ ONLY;
	SELECT set_config('search_path', current_setting('search_path') || ', mazeq', true);
	SET LOCAL DateStyle = ISO`

// Query runs one statement in a read-only transaction, and writes its rows as
// they arrive.
func Query(ctx context.Context, pool *pgxpool.Pool, sql string, format Format, w io.Writer) error {
	tx, err := pool.BeginTx(ctx, pgx.TxOptions{BeginQuery: beginQuery})
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx) //nolint:errcheck // nothing was written
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	// The extended protocol takes one statement, so none can follow a COMMIT.
	result := tx.Conn().PgConn().ExecParams(ctx, sql, nil, nil, nil, nil)
	var out bytes.Buffer
	columns := result.FieldDescriptions()
	format.start(&out, columns)
	for result.NextRow() {
		if format.row(&out, result.Values()); out.Len() >= 64<<10 {
			if _, err := out.WriteTo(w); err != nil {
				cancel()
				_, _ = result.Close()
				return err
			}
		}
	}
	if _, err := result.Close(); err != nil {
		return err
	}
	if len(columns) == 0 {
		return errors.New("the statement returns no columns; use a SELECT, and --format for CSV")
	}
	format.end(&out)
	_, err = out.WriteTo(w)
	return err
}

func isNumber(oid uint32) bool {
	switch oid {
	case pgtype.Int2OID, pgtype.Int4OID, pgtype.Int8OID, pgtype.Float4OID, pgtype.Float8OID, pgtype.NumericOID, pgtype.OIDOID:
		return true
	}
	return false
}
