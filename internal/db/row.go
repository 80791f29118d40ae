package db

import (
	"context"
	"errors"
	"strconv"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/mazeq/mazeq/internal/job"
)

// ErrNoResult is the error for a key that no row has.
var ErrNoResult = errors.New("there is no such result; its batch may have been deleted")

const byKey = " WHERE batch = $1 AND id = $2 AND digest = $3"

// One returns the result of a key. It needs only a reader's rights.
func (d *DB) One(ctx context.Context, key Key) (none job.Result, _ error) {
	for r, err := range d.read(ctx, "mazeq.stored_results"+byKey, key.Batch, key.ID, [16]byte(key.Digest)) {
		return r, err
	}
	return none, ErrNoResult
}

// A Value is a column of one row of mazeq.results, as text.
type Value struct {
	Column, Text string
	Null         bool
}

// Values returns every column of the result of a key.
func (d *DB) Values(ctx context.Context, key Key) ([]Value, error) {
	asText := pgx.QueryResultFormats{pgx.TextFormatCode}
	rows, _ := d.pool.Query(ctx, "SELECT * FROM mazeq.results"+byKey, asText, key.Batch, key.ID, [16]byte(key.Digest))
	values, err := pgx.CollectOneRow(rows, func(row pgx.CollectableRow) (values []Value, _ error) {
		for i, text := range row.RawValues() {
			field := row.FieldDescriptions()[i]
			value := Value{field.Name, string(text), text == nil}
			if field.DataTypeOID == pgtype.BoolOID {
				value.Text = strconv.FormatBool(value.Text == "t")
			}
			values = append(values, value)
		}
		return values, nil
	})
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, ErrNoResult
	}
	return values, err
}
