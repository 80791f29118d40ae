package report

import (
	"bytes"
	"context"
	"fmt"
	"io"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/mazeq/mazeq/internal/db"
)

// A Format writes rows whose values are in Postgres's text form, nil for NULL.
type Format interface {
	start(out *bytes.Buffer, columns []db.Field)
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

// Query runs one read-only statement, writes its rows as they arrive, and
// returns how many there were.
func Query(ctx context.Context, database *db.DB, sql string, format Format, w io.Writer) (rows int64, err error) {
	out := NewSpool(w)
	start := func(fields []db.Field) { format.start(&out.Buffer, fields) }
	err = database.Query(ctx, sql, start, func(values [][]byte) error {
		rows++
		format.row(&out.Buffer, values)
		return out.FlushIfFull()
	})
	if err != nil {
		return rows, err
	}
	format.end(&out.Buffer)
	return rows, out.Flush()
}

func isNumber(oid uint32) bool {
	switch oid {
	case pgtype.Int2OID, pgtype.Int4OID, pgtype.Int8OID, pgtype.Float4OID, pgtype.Float8OID, pgtype.NumericOID, pgtype.OIDOID:
		return true
	}
	return false
}
