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
	Losable        *bool
	Verdict        string // or Correct or Incorrect
	IDPart         string
	MetaField      string
	MetaValue      string // as text, so that 3 is "3"
	Steps          *[2]int64

	Sort       string // one of the Measures; by default the id
	Descending bool
}

// The groups of verdicts that a Selection may ask for.
const (
	Correct   = "correct"
	Incorrect = "incorrect"
)

// conditions has quote write each of the user's texts, as a parameter or a
// literal, so that what is run and what is shown cannot differ.
func (s Selection) conditions(quote func(string) string) string {
	conditions := []string{"batch = " + quote(s.Batch)}
	add := func(condition string) { conditions = append(conditions, condition) }
	if s.Status != "" {
		add("status = " + quote(s.Status))
	}
	if s.Reason != "" {
		add("reason_code = " + quote(s.Reason))
	}
	if s.Losable != nil {
		add("losable = " + strconv.FormatBool(*s.Losable))
	}
	switch s.Verdict {
	case "":
	case Correct:
		add("correct")
	case Incorrect:
		add("NOT correct")
	default:
		add("verdict = " + quote(s.Verdict))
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
	return strings.Join(conditions, "\n  AND ")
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
	literal := func(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }
	return "SELECT " + columns + " FROM mazeq.latest\nWHERE " + s.conditions(literal) + "\nORDER BY " + order
}

// parameters collects the arguments of a statement as it is written.
type parameters []any

func (p *parameters) add(text string) string {
	*p = append(*p, text)
	return "$" + strconv.Itoa(len(*p)) + "::text"
}

// Count returns how many results a selection has. It reads the whole batch.
func (d *DB) Count(ctx context.Context, s Selection) (n int64, err error) {
	var args parameters
	sql := "SELECT count(*) FROM mazeq.latest WHERE " + s.conditions(args.add)
	err = d.pool.QueryRow(ctx, sql, args...).Scan(&n)
	return n, wrap("count results", err)
}

// Measures returns the columns of mazeq.results that hold numbers.
func (d *DB) Measures(ctx context.Context) ([]string, error) {
	rows, _ := d.pool.Query(ctx, `
		SELECT attname::text FROM pg_attribute
		WHERE attrelid = 'mazeq.results'::regclass AND atttypid IN ($1, $2, $3) AND attname <> 'sample' ORDER BY attnum`,
		pgtype.Int4OID, pgtype.Int8OID, pgtype.Float8OID)
	return pgx.CollectRows(rows, pgx.RowTo[string])
}
