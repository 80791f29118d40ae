package db

import (
	"context"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
)

// A Selection is some of the latest results of a batch, in an order. A field left empty matches all.
type Selection struct {
	Batch          string
	Status, Reason string
	Verdict        string
	Losable        *bool
	Correct        *bool
	IDPart         string
	MetaField      string
	MetaValue      string // as text, so that 3 is "3"
	Steps          *[2]int64

	Sort       string // one of the Measures; by default the id
	Descending bool
}

// IsFiltered reports whether the selection may leave results out.
func (s Selection) IsFiltered() bool {
	return s != Selection{Batch: s.Batch, Sort: s.Sort, Descending: s.Descending}
}

// conditions has quote write each of the user's texts, as a parameter or a
// literal, so that what is run and what is shown cannot differ.
func (s Selection) conditions(quote func(string) string) string {
	return "batch = " + quote(s.Batch) + s.filters(quote)
}

// filters are the conditions beyond the batch, each after an AND.
func (s Selection) filters(quote func(string) string) (sql string) {
	add := func(condition string) { sql += "\n  AND " + condition }
	if s.Status != "" {
		add("status = " + quote(s.Status))
	}
	if s.Reason != "" {
		add("reason_code = " + quote(s.Reason))
	}
	if s.Losable != nil {
		add("losable = " + strconv.FormatBool(*s.Losable))
	}
	if s.Verdict != "" {
		add("verdict = " + quote(s.Verdict))
	}
	if s.Correct != nil {
		add("correct = " + strconv.FormatBool(*s.Correct))
	}
	if s.IDPart != "" {
		add("strpos(id, " + quote(s.IDPart) + ") > 0")
	}
	if s.MetaField != "" {
		add("meta ->> " + quote(s.MetaField) + " = " + quote(s.MetaValue))
	}
	if s.Steps != nil {
		add("steps BETWEEN " + strconv.FormatInt(s.Steps[0], 10) + " AND " + strconv.FormatInt(s.Steps[1], 10) + " AND shortest")
	}
	return sql
}

// SQL returns a statement that a user can run for the same results.
func (s Selection) SQL() string {
	columns, direction := "id, status, steps, reason", ""
	if s.Descending {
		direction = " DESC"
	}
	order := "id" + direction
	if s.Sort != "" {
		order = s.Sort + direction + " NULLS LAST, " + order
	}
	if s.Sort != "" && s.Sort != "steps" {
		columns += ", " + s.Sort
	}
	return "SELECT " + columns + " FROM mazeq.latest\nWHERE " + s.conditions(Literal) + "\nORDER BY " + order
}

// Literal quotes text for a statement that is shown to a user.
func Literal(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

// parameters collects the arguments of a statement as it is written.
type parameters []any

func (p *parameters) add(text string) string {
	*p = append(*p, text)
	return "$" + strconv.Itoa(len(*p)) + "::text"
}

// Measures returns the columns of mazeq.results that hold numbers.
func (d *DB) Measures(ctx context.Context) ([]string, error) {
	rows, _ := d.pool.Query(ctx, `
		SELECT attname::text FROM pg_attribute
		WHERE attrelid = 'mazeq.results'::regclass AND atttypid IN ($1, $2, $3) AND attname <> 'sample' ORDER BY attnum`,
		pgtype.Int4OID, pgtype.Int8OID, pgtype.Float8OID)
	return pgx.CollectRows(rows, pgx.RowTo[string])
}

// MetaFields returns some names at the top of meta that hold plain values. It looks at a batch's first thousand rows.
func (d *DB) MetaFields(ctx context.Context, batch string) (names []string, err error) {
	err = pgx.BeginTxFunc(ctx, d.pool, pgx.TxOptions{BeginQuery: beginScan}, func(tx pgx.Tx) error {
		rows, _ := tx.Query(ctx, `
			SELECT DISTINCT key FROM (SELECT meta FROM mazeq.stored_results WHERE batch = $1 ORDER BY id LIMIT 1000) r,
				jsonb_each(CASE WHEN jsonb_typeof(meta) = 'object' THEN meta END)
			WHERE jsonb_typeof(value) NOT IN ('object', 'array') ORDER BY key LIMIT 100`, batch)
		names, err = pgx.CollectRows(rows, pgx.RowTo[string])
		return err
	})
	return names, wrap("list the fields of meta", err)
}
