package db

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/mazeq/mazeq/internal/job"
)

// A submitter that is killed can say nothing. So workers note how far each input has
// come, and it stands as unfinished until it, or one that began after that, is whole.

// An Input is what is known of one submission's jobs for one batch.
type Input struct {
	Batch      string
	Submission job.Submission
	SentUntil  int64 // in Unix nanoseconds by the stream's clock
	WholeFrom  int64 // when it began, if the stream has accepted all of it, or else 0
}

// WholeInputs returns those of a submission that was whole by some time.
func WholeInputs(submission job.Submission, whole job.Whole, by job.Stamp) (inputs []Input) {
	for _, batch := range whole.Batches {
		inputs = append(inputs, Input{batch, submission, by.UnixNano, min(max(whole.Began, 1), by.UnixNano)}) // any client can write a seal
	}
	return inputs
}

// NoteInputs adds to what is known, in any order and any number of times. An input
// that is whole makes up for what was dropped from its batch before it began.
func (d *DB) NoteInputs(ctx context.Context, known *Cancels, inputs []Input) error {
	var batches []string
	var submissions [][16]byte
	var sent, whole []int64
	var mends []Entry
	for _, in := range inputs {
		if in.WholeFrom == 0 && known.replacement(in.Batch, in.Submission) != nil { // it shows whole or not at all
			continue
		}
		batches, submissions = append(batches, in.Batch), append(submissions, in.Submission)
		sent, whole = append(sent, in.SentUntil), append(whole, in.WholeFrom)
		lost, found := known.drops[in.Batch]
		if e := (Entry{Kind: Mend, Batch: in.Batch, Through: lost.at}); found && lost.at.UnixNano < in.WholeFrom && !slices.Contains(mends, e) {
			mends = append(mends, e)
		}
	}
	if batches == nil {
		return nil
	}
	all := new(pgx.Batch)
	if slices.Max(whole) == 0 { // the next commit flushes it
		all.Queue("SELECT set_config('synchronous_commit', 'off', true)")
	}
	all.Queue(`INSERT INTO mazeq.inputs AS i
		SELECT batch, submission, max(sent), max(whole) FROM unnest($1::text[], $2::uuid[], $3::bigint[], $4::bigint[]) AS n (batch, submission, sent, whole)
		GROUP BY 1, 2 ORDER BY 1, 2
		ON CONFLICT (batch, submission) DO UPDATE
		SET sent_until = greatest(i.sent_until, excluded.sent_until), whole_from = greatest(i.whole_from, excluded.whole_from)`,
		batches, submissions, sent, whole)
	noting, cancel := briefly(ctx)
	defer cancel()
	if err := d.pool.SendBatch(noting, all).Close(); err != nil || mends == nil {
		return wrap("note the inputs", err)
	}
	return d.Record(ctx, mends...)
}

// HasUnfinishedInput reports whether a batch has rows of an input whose end has not come.
func (d *DB) HasUnfinishedInput(ctx context.Context, batch string) (unfinished bool, err error) {
	ctx, cancel := briefly(ctx)
	defer cancel()
	err = d.pool.QueryRow(ctx, `SELECT coalesce(max(sent_until) FILTER (WHERE whole_from = 0) >= max(whole_from), false)
		FROM mazeq.inputs WHERE batch = $1`, batch).Scan(&unfinished)
	return unfinished, wrap("read the inputs", err)
}

// tidyInputs forgets those that a later one has made up for, and those of batches that were gone by some time.
const tidyInputs = `DELETE FROM mazeq.inputs i
	USING (SELECT batch, max(whole_from) AS whole_from, max(sent_until) AS sent_until FROM mazeq.inputs GROUP BY batch) last
	WHERE i.batch = last.batch AND (i.sent_until < last.whole_from OR
		last.sent_until < $1 AND NOT EXISTS (SELECT FROM mazeq.batch_counts c WHERE c.batch = i.batch))`
