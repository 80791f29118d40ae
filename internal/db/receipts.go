package db

import (
	"context"
	"encoding/hex"

	"github.com/jackc/pgx/v5"

	"github.com/mazeq/mazeq/internal/job"
)

// A Receipt says that the jobs of one message have their rows.
//
// Counting rows could not tell that: a job sent twice adds none, and others
// may be adding to the same batch. Nor could an empty stream, since acked
// messages can linger after NATS crashes.
type Receipt struct {
	Submission [16]byte
	Message    int32
	job.Counts
}

// IssueReceipts records receipts. It must follow the commit of their results.
func (d *DB) IssueReceipts(ctx context.Context, receipts []Receipt) error {
	if len(receipts) == 0 {
		return nil
	}
	ctx, cancel := briefly(ctx)
	defer cancel()
	rows := make([]map[string]any, len(receipts))
	for i, r := range receipts {
		rows[i] = map[string]any{"submission": hex.EncodeToString(r.Submission[:]), "message": r.Message, "repeats": r.Repeats}
		for _, c := range counters {
			rows[i][c.name] = *c.field(&r.Counts)
		}
	}
	_, err := d.pool.Exec(ctx, `
		INSERT INTO mazeq.receipts (`+receiptColumns+`)
		SELECT `+receiptColumns+` FROM json_populate_recordset(NULL::mazeq.receipts, $1) ORDER BY 1, 2
		ON CONFLICT DO NOTHING`, rows)
	return wrap("issue receipts", err)
}

var receiptColumns = "submission, message, repeats, " + counterNames

// A Collector adds up the receipts of one submission as they come in.
type Collector struct {
	DB         *DB
	Submission [16]byte
	Counts     job.Counts

	next int32          // every message before this one is counted
	seen map[int32]bool // the later ones that are
}

// Collect adds the new receipts to Counts.
func (c *Collector) Collect(ctx context.Context) error {
	ctx, cancel := briefly(ctx)
	defer cancel()
	rows, _ := c.DB.pool.Query(ctx, `
		SELECT message, repeats, `+counterNames+` FROM mazeq.receipts
		WHERE submission = $1 AND message >= $2`, c.Submission, c.next)
	if c.seen == nil {
		c.seen = make(map[int32]bool)
	}
	var message int32
	var n job.Counts
	_, err := pgx.ForEachRow(rows, withCounts(&n, &message, &n.Repeats), func() error {
		if !c.seen[message] {
			c.seen[message], c.Counts = true, c.Counts.Plus(n)
		}
		return nil
	})
	for ; c.seen[c.next]; c.next++ {
		delete(c.seen, c.next)
	}
	return wrap("read receipts", err)
}

// Has reports whether a message's receipt has been counted.
func (c *Collector) Has(message int32) bool { return message < c.next || c.seen[message] }

// Discard removes the submission's receipts, and those that killed submitters
// left behind long ago.
func (c *Collector) Discard(ctx context.Context) error {
	_, err := c.DB.pool.Exec(ctx, "DELETE FROM mazeq.receipts WHERE submission = $1 OR stored_at < now() - interval '30 days'", c.Submission)
	return wrap("discard receipts", err)
}
