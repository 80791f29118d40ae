package db

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/mazeq/mazeq/internal/job"
)

// Claims let several workers, at once or in turn, share the jobs of one message.
// A job is known by its position in that message.
type Claims struct {
	DB     *DB
	Worker string
	Life   time.Duration // of a claim that is not renewed
}

const ofMessage = " WHERE (unix_nano, sequence) = ($1, $2)"

// History returns how often a message was offered, and whether any of its jobs was claimed.
func (c Claims) History(ctx context.Context, m job.Stamp) (offers int, claimed bool, err error) {
	ctx, cancel := briefly(ctx)
	defer cancel()
	err = c.DB.pool.QueryRow(ctx, "SELECT coalesce((SELECT offers FROM mazeq.offers"+ofMessage+"), 0), EXISTS (SELECT FROM mazeq.claims"+ofMessage+")",
		m.UnixNano, m.Sequence).Scan(&offers, &claimed)
	return offers, claimed, wrap("read the claims", err)
}

// Claim takes or renews those of some jobs that are neither done nor another
// worker's, and reports whether there were any.
func (c Claims) Claim(ctx context.Context, m job.Stamp, positions ...int) (won bool, err error) {
	ctx, cancel := briefly(ctx)
	defer cancel()
	tag, err := c.DB.pool.Exec(ctx, `
		INSERT INTO mazeq.claims AS c SELECT $1, $2, unnest($3::int[]), $4, now() + $5::interval ORDER BY 3
		ON CONFLICT (unix_nano, sequence, position) DO UPDATE SET worker = $4, until = excluded.until
		WHERE c.counts IS NULL AND (c.worker = $4 OR c.until < now())`, m.UnixNano, m.Sequence, positions, c.Worker, c.Life)
	return tag.RowsAffected() > 0, wrap("claim jobs", err)
}

// Finish notes that some jobs have their rows. Once all the jobs of the message
// have, it returns their counts; until then, nil.
func (c Claims) Finish(ctx context.Context, m job.Stamp, jobs int, positions []int, counts []job.Counts) (*job.Counts, error) {
	ctx, cancel := briefly(ctx)
	defer cancel()
	_, err := c.DB.pool.Exec(ctx, `
		INSERT INTO mazeq.claims AS c SELECT $1, $2, position, $3, now(), counts FROM unnest($4::int[], $5::jsonb[]) AS done (position, counts) ORDER BY 3
		ON CONFLICT (unix_nano, sequence, position) DO UPDATE SET counts = excluded.counts WHERE c.counts IS NULL`,
		m.UnixNano, m.Sequence, c.Worker, positions, counts)
	if err != nil {
		return nil, wrap("finish claims", err)
	}
	// After the commit, so that of two workers that finish together, one sees it all.
	rows, _ := c.DB.pool.Query(ctx, "SELECT counts FROM mazeq.claims"+ofMessage+" AND (SELECT count(counts) FROM mazeq.claims"+ofMessage+") = $3",
		m.UnixNano, m.Sequence, jobs)
	all, err := pgx.CollectRows(rows, pgx.RowTo[job.Counts])
	if err != nil || len(all) == 0 {
		return nil, wrap("count finished claims", err)
	}
	return new(job.Sum(all)), nil
}

// Offer notes that a message is about to be offered to other workers, unless
// all of its jobs are done or claimed.
func (c Claims) Offer(ctx context.Context, m job.Stamp, jobs int) (worthIt bool, err error) {
	ctx, cancel := briefly(ctx)
	defer cancel()
	tag, err := c.DB.pool.Exec(ctx, `
		INSERT INTO mazeq.offers AS o SELECT $1, $2, 1
		WHERE (SELECT count(*) FROM mazeq.claims`+ofMessage+` AND (counts IS NOT NULL OR until > now())) < $3
		ON CONFLICT (unix_nano, sequence) DO UPDATE SET offers = o.offers + 1`, m.UnixNano, m.Sequence, jobs)
	return tag.RowsAffected() > 0, wrap("offer a message", err)
}

// Release frees the worker's unfinished jobs of a message.
func (c Claims) Release(ctx context.Context, m job.Stamp) error {
	ctx, cancel := briefly(ctx)
	defer cancel()
	_, err := c.DB.pool.Exec(ctx, "DELETE FROM mazeq.claims"+ofMessage+" AND worker = $3 AND counts IS NULL", m.UnixNano, m.Sequence, c.Worker)
	return wrap("release claims", err)
}
