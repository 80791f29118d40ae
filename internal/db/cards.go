package db

import (
	"cmp"
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/mazeq/mazeq/internal/job"
)

// A Card is what a list says of a result.
type Card struct {
	ID          string
	Digest      job.Digest
	Status      string
	Steps       int64
	Cost        float64
	MaybeLonger bool
	Code        string
	Losable     bool
	Verdict     string
	Correct     bool
	Meta        string
	HasMaze     bool // and rules to draw it by
	SentAt      time.Time

	Sentence string // the start of what is wrong with its answer, or else with its maze

	Outdated bool     // its id was later sent with another maze or other rules
	Measure  *float64 // what the list is sorted by
}

// selectCards completes the rows of a query named picked, which has an id, a
// digest, whether it is outdated, a measure and a position.
const selectCards = `
	SELECT r.id, r.digest, status, coalesce(steps, 0), coalesce(cost, steps, 0), maybe_longer IS TRUE,
		coalesce(reason_code, ''), losable IS TRUE, coalesce(verdict, ''), ` + correctRow + ` IS TRUE,
		coalesce(meta::text, ''), maze IS NOT NULL AND rules IS NOT NULL, sent_at,
		left(coalesce(CASE WHEN NOT ` + correctRow + ` THEN answer_note END, reason, trap_reason, ''), 400), picked.outdated, picked.measure::float8
	FROM picked, LATERAL (SELECT * FROM mazeq.stored_results WHERE batch = $1 AND id = picked.id AND digest = picked.digest LIMIT 1) r
	ORDER BY position`

// cards runs a query for picked, whose first parameter is the batch.
func (d *DB) cards(ctx context.Context, picked string, args []any) (cards []Card, err error) {
	err = pgx.BeginTxFunc(ctx, d.pool, pgx.TxOptions{BeginQuery: beginScan}, func(tx pgx.Tx) error {
		rows, _ := tx.Query(ctx, "WITH picked AS MATERIALIZED ("+picked+")"+selectCards, args...)
		cards, err = pgx.CollectRows(rows, pgx.RowToStructByPos[Card])
		return err
	})
	return cards, wrap("list results", err)
}

// Card returns that of one result, or [ErrNoResult].
func (d *DB) Card(ctx context.Context, key Key) (Card, error) {
	cards, err := d.cards(ctx, `
		SELECT id, digest, NOT is_latest AS outdated, NULL::bigint AS measure, 1 AS position
		FROM mazeq.ranked_results WHERE batch = $1 AND id = $2 AND digest = $3`,
		[]any{key.Batch, key.ID, [16]byte(key.Digest)})
	if len(cards) == 0 {
		return Card{}, cmp.Or(err, ErrNoResult)
	}
	return cards[0], nil
}

// RowsOf returns up to limit results of one id, with the last to be sent first,
// and how many it has in all.
func (d *DB) RowsOf(ctx context.Context, batch, id string, limit int) (cards []Card, count int64, err error) {
	cards, err = d.cards(ctx, `
		SELECT id, digest, NOT is_latest AS outdated, count(*) OVER () AS measure, rank AS position
		FROM mazeq.ranked_results WHERE batch = $1 AND id = $2 ORDER BY position LIMIT $3`, []any{batch, id, limit})
	if len(cards) > 0 {
		count = int64(*cards[0].Measure)
	}
	return cards, count, err
}

// MostTelling returns up to limit of a batch's latest results. Those that need attention
// come first, and their kinds of trouble take turns, so that a rare kind is not
// crowded out. The longest solved mazes follow.
func (d *DB) MostTelling(ctx context.Context, batch string, limit int) ([]Card, error) {
	view, err := d.latestOf(ctx, batch)
	if err != nil {
		return nil, err
	}
	return d.cards(ctx, `
		SELECT id, digest, false AS outdated, NULL::bigint AS measure, row_number() OVER (ORDER BY trouble IS NULL, turn, trouble) AS position
		FROM (
			SELECT id, digest, trouble, row_number() OVER (PARTITION BY trouble ORDER BY trap_steps, steps DESC, id, digest) AS turn
			FROM `+view+`, LATERAL (SELECT CASE
				WHEN NOT correct THEN verdict WHEN losable THEN 'losable' ELSE reason_code END COLLATE "C" AS trouble) t
			WHERE batch = $1) ranked
		WHERE turn <= $2 ORDER BY position LIMIT $2`, []any{batch, limit})
}
