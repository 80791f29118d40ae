package db

import (
	"context"
	"encoding/binary"
	"maps"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/mazeq/mazeq/internal/job"
)

// A Summary describes all of one batch in mazeq.latest.
type Summary struct {
	Of     Batch // at that moment, with the counts of every version
	Counts job.Counts

	ReusedIDs int64  // that have earlier versions
	ReusedID  string // one of them
	Earlier   Earlier

	Reasons, Verdicts []Share
	Forms             []FormCounts   // those that some answer has, in a fixed order
	Repairs           []RepairCounts // for each aim that some job has
	Trap              *Trap
	Steps             []Bin
	MaybeLonger       int64 // routes that are not proved to be shortest, and so are in no Bin
	DuplicateMazes    int64 // that another id has too
}

// Outdated returns the counts of the earlier versions, which the rest leaves out.
func (s Summary) Outdated() job.Counts { return s.Of.Counts.Minus(s.Counts) }

// A Share is the results of one reason code or verdict, with the first by id as an example.
type Share struct {
	Name, Status string
	Count        int64
	Correct      int64 // of a verdict
	ID, Sentence string
	Digest       [16]byte
}

// A Trap is the losable maze that is quickest to lose.
type Trap struct {
	ID    string
	Steps int32 // -1 if that is not known
}

// A Bin counts the results whose fewest steps are in a range.
type Bin struct{ From, To, Count int64 }

// beginScan is for reading a batch in the order of its ids. A plain index scan
// streams, stops at a limit, and needs no statistics to be chosen.
const beginScan = `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;
	SET LOCAL enable_bitmapscan = off; SET LOCAL enable_seqscan = off; SET LOCAL jit = off; SET LOCAL work_mem = '64MB';`

// sumUp describes a batch as it is at one moment. Nearly every id has one version,
// and those are added up from their briefs. For the others, and for all if some
// rows have no brief, Postgres says which rows are the latest.
func (d *DB) sumUp(ctx context.Context, batch string) (s Summary, err error) {
	err = pgx.BeginTxFunc(ctx, d.pool, pgx.TxOptions{BeginQuery: beginScan}, func(tx pgx.Tx) (err error) {
		if s.Of, err = oneBatch(ctx, tx, batch); err != nil {
			return err
		}
		f, unsettled, rows, err := addBriefs(ctx, tx, batch)
		switch {
		case err != nil:
		case rows != s.Of.Counts.Total():
			f = newFigures()
			err = s.addRows(ctx, tx, f, "mazeq.ranked_results WHERE batch = $1", batch)
		case len(unsettled) > 0:
			err = s.addRows(ctx, tx, f, "mazeq.ranked_results WHERE batch = $1 AND id = ANY($2)", batch, unsettled)
		}
		if err != nil {
			return err
		}
		f.fill(&s)
		return s.addSentences(ctx, tx)
	})
	return s, err
}

// addBriefs leaves out the unsettled ids, which have several versions or a row
// that was replaced. It also returns how many rows the briefs stand for.
func addBriefs(ctx context.Context, tx pgx.Tx, batch string) (f *figures, unsettled []string, rows int64, err error) {
	f = newFigures()
	versions, suspects := map[uint64]uint64{}, map[uint64]bool{} // by the hash of an id
	err = eachBrief(ctx, tx, batch, func(b *brief) {
		id := idHash(b.id)
		if version, seen := versions[id]; b.replaces || seen && version != b.version {
			suspects[id] = true
		} else if !seen {
			versions[id] = b.version
		}
		if !b.replaces {
			rows++
		}
		f.add(b)
	})
	if err != nil || len(suspects) == 0 {
		return f, nil, rows, err
	}

	f = newFigures()
	ids := map[string]bool{}
	err = eachBrief(ctx, tx, batch, func(b *brief) {
		if !suspects[idHash(b.id)] {
			f.add(b)
		} else if !ids[b.id] {
			ids[strings.Clone(b.id)] = true
		}
	})
	return f, slices.Sorted(maps.Keys(ids)), rows, err
}

func (s *Summary) addRows(ctx context.Context, tx pgx.Tx, f *figures, from string, args ...any) error {
	rows, _ := tx.Query(ctx, `
		SELECT id, digest, is_latest, `+kindColumn+`, coalesce(CASE WHEN maybe_longer IS NULL THEN steps END, -1), coalesce(trap_steps, -1), substr(maze_hash, 1, 8), coalesce(grading, '')
		FROM `+from+` ORDER BY id`, args...)
	var (
		b                   brief
		isLatest            bool
		maze                []byte
		grading, lastReused string
	)
	s.Earlier = Earlier{}
	_, err := pgx.ForEachRow(rows, []any{&b.id, &b.digest, &isLatest, &b.kind, &b.steps, &b.trapSteps, &maze, &grading}, func() error {
		if !isLatest {
			s.Earlier.add(grading, b.id, b.digest)
		}
		switch {
		case isLatest:
			var start [8]byte
			copy(start[:], maze)
			b.maze = binary.LittleEndian.Uint64(start[:])
			f.add(&b)
		case s.ReusedIDs == 0:
			s.ReusedIDs, s.ReusedID, lastReused = 1, b.id, b.id
		case b.id != lastReused:
			s.ReusedIDs, lastReused = s.ReusedIDs+1, b.id
		}
		return nil
	})
	return err
}

func (s *Summary) addSentences(ctx context.Context, tx pgx.Tx) error {
	all := new(pgx.Batch)
	for column, shares := range map[string][]Share{"reason": s.Reasons, "answer_note": s.Verdicts} {
		for i, share := range shares {
			all.Queue("SELECT coalesce(min("+column+"), '') FROM mazeq.stored_results"+byKey, s.Of.Name, share.ID, share.Digest).
				QueryRow(func(row pgx.Row) error { return row.Scan(&shares[i].Sentence) })
		}
	}
	return tx.SendBatch(ctx, all).Close()
}
