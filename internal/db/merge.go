package db

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// mergeWithStored applies the rules for jobs that have a row already, and
// returns the rows that are left to insert. It deletes those that they replace.
func (t *Results[R]) mergeWithStored(ctx context.Context, conn *pgx.Conn, rows []row[R], changes changes) (fresh []row[R], err error) {
	stored, err := t.lookUp(ctx, conn, rows, "SELECT "+t.layout.Columns.Names()+` FROM `+keys+`,
		LATERAL (SELECT * FROM mazeq.result_rows r WHERE `+sameKey+` LIMIT 1 FOR UPDATE) r`) // LIMIT keeps this one probe per key
	if err != nil {
		return nil, err
	}
	var replaced []row[R]
	for _, r := range rows {
		old := stored[r.Key]
		if old == nil {
			fresh = append(fresh, r)
		} else if merged, differs := t.layout.Merge(old, r.result); differs {
			changes.remove(t.layout.Head(old))
			replaced = append(replaced, t.newRow(&merged))
		}
	}
	if len(replaced) > 0 {
		_, err = t.lookUp(ctx, conn, replaced, "DELETE FROM mazeq.result_rows r USING "+keys+" WHERE "+sameKey)
	}
	return append(fresh, replaced...), err
}

const (
	keys    = "unnest($1::text[], $2::text[], $3::uuid[]) AS k (b, i, d)"
	sameKey = "(r.batch, r.id, r.digest) = (k.b, k.i, k.d)"
)

func (t *Results[R]) lookUp(ctx context.Context, conn *pgx.Conn, rows []row[R], sql string) (map[Key]*R, error) {
	batches, ids, digests := make([]string, len(rows)), make([]string, len(rows)), make([][16]byte, len(rows))
	for i, r := range rows {
		batches[i], ids[i], digests[i] = r.Batch, r.ID, r.Digest
	}
	found, _ := conn.Query(ctx, sql, pgx.QueryExecModeDescribeExec, pgx.QueryResultFormats{pgx.BinaryFormatCode}, batches, ids, digests)
	defer found.Close()
	stored := make(map[Key]*R)
	for found.Next() {
		result := t.layout.Scan(t.layout.Columns, found.RawValues())
		stored[t.layout.Head(&result).Key] = &result
	}
	return stored, found.Err()
}
