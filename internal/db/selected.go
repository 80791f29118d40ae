package db

import (
	"context"
	"iter"

	"github.com/jackc/pgx/v5"

	"github.com/mazeq/mazeq/internal/job"
)

// SummarizeSelection is Summarize for the results of a selection alone. A filter
// reads the whole batch, once each time that it has changed. Of and Earlier
// remain the batch's.
func (d *DB) SummarizeSelection(ctx context.Context, s Selection) (Summary, error) {
	whole, err := d.Summarize(ctx, s.Batch)
	if err != nil || !s.IsFiltered() {
		return whole, err
	}
	kept, err := d.summaries.take(ctx, "\x00"+s.conditions(Literal)) // which is no batch's name
	if err != nil {
		return Summary{}, err
	}
	defer kept.release()
	if part := kept.trueOf(whole.Of); part != nil {
		return *part, nil
	}
	part, err := d.sumUpSelection(ctx, s, whole)
	if err != nil {
		return Summary{}, wrap("sum up the selection", err)
	}
	kept.last.Store(&part)
	return part, nil
}

// viewsOwn are the columns that a Selection may name, and that a row as it is stored lacks.
const viewsOwn = correctRow + " AS correct, maybe_longer IS NULL AS shortest"

func (d *DB) sumUpSelection(ctx context.Context, s Selection, whole Summary) (part Summary, err error) {
	err = pgx.BeginTxFunc(ctx, d.pool, pgx.TxOptions{BeginQuery: beginScan}, func(tx pgx.Tx) (err error) {
		if part.Of, err = oneBatch(ctx, tx, s.Batch); err != nil {
			return err
		}
		rows := "(SELECT *, " + viewsOwn + " FROM mazeq.ranked_results) r"
		if whole.describes(part.Of) && whole.ReusedIDs == 0 { // ranking takes longer than reading
			rows = "(SELECT *, " + viewsOwn + ", true AS is_latest FROM mazeq.stored_results) r"
		}
		var args parameters
		f, where := newFigures(), s.conditions(args.add)
		if err := part.addRows(ctx, tx, f, rows+" WHERE is_latest AND "+where, args...); err != nil {
			return err
		}
		f.fill(&part)
		return part.addSentences(ctx, tx)
	})
	part.Earlier = whole.Earlier
	return part, err
}

// Selected yields the results of a selection in its order, and ends after the first error.
func (d *DB) Selected(ctx context.Context, s Selection) iter.Seq2[job.Result, error] {
	var args parameters
	keys := "SELECT batch, id, digest, row_number() OVER (ORDER BY " + s.order(false) + ") FROM mazeq.latest WHERE " + s.conditions(args.add)
	return d.read(ctx, "("+keys+" ORDER BY 4) AS k (b, i, d, position), "+
		"LATERAL (SELECT * FROM mazeq.stored_results r WHERE "+sameKey+" LIMIT 1) r ORDER BY position", args...)
}
