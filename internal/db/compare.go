package db

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"iter"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
)

// A Change is what became of one id from one batch to another.
type Change struct {
	ID       string
	Kind     Kind
	Old, New *Side // nil where a batch lacks the id
}

// HasSeveralRows reports whether either batch has more than one result for the id.
func (c Change) HasSeveralRows() bool {
	return c.Old != nil && c.Old.rows > 1 || c.New != nil && c.New.rows > 1
}

// A Kind says how an id changed. It is empty for one that did not.
type Kind string

// The kinds. An id gets the first that holds.
const (
	Added   Kind = "added"
	Removed Kind = "removed"
	Broke   Kind = "broke"   // it was solved and is not
	Fixed   Kind = "fixed"   // it was not solved and is
	Losable Kind = "losable" // it was not known to be, and now is
	Longer  Kind = "longer"
	Shorter Kind = "shorter"
	Edited  Kind = "edited" // any other change of maze, rules or status
)

// Kinds lists them in that order.
var Kinds = []Kind{Added, Removed, Broke, Fixed, Losable, Longer, Shorter, Edited}

// A Side is the newest result of an id in one batch.
type Side struct {
	Status  string
	Steps   pgtype.Int4
	Losable pgtype.Bool
	Digest  [16]byte

	rows               int // that the id has there
	hasAnswer          bool
	mazeHash           []byte
	rules              string
	sentAt, finishedAt time.Time
}

const sideColumns = "id, status, steps, losable, digest, answer IS NOT NULL OR answer_missing IS TRUE OR sample > 1 IS TRUE, maze_hash, coalesce(rules, ''), sent_at, finished_at"

// Postgres merges the two walks along the primary key, so neither it nor mazeq
// holds more than the rows of one id.
const compareQuery = `
	(SELECT true, ` + sideColumns + ` FROM mazeq.stored_results WHERE batch = $1 AND id >= $3 ORDER BY id) UNION ALL
	(SELECT false, ` + sideColumns + ` FROM mazeq.stored_results WHERE batch = $2 AND id >= $3 ORDER BY id)
	ORDER BY id`

var errEnough = errors.New("the caller has seen enough")

// Compare yields a Change for every id of two batches, changed or not, in the
// order of the ids. It starts after an id unless that is empty, ends after the
// first error, and needs only a reader's rights.
func (d *DB) Compare(ctx context.Context, oldBatch, newBatch, after string) iter.Seq2[Change, error] {
	return func(yield func(Change, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		from := after
		if after != "" {
			from += "\x01" // the next text there is
		}
		options := pgx.TxOptions{BeginQuery: beginScan + "SET LOCAL enable_sort = off"}
		err := pgx.BeginTxFunc(ctx, d.pool, options, func(tx pgx.Tx) error {
			rows, _ := tx.Query(ctx, compareQuery, oldBatch, newBatch, from)
			return matchByID(rows, func(c Change) error {
				c.Kind = kindOf(c.Old, c.New)
				if yield(c, nil) {
					return nil
				}
				cancel() // or the rest would be read first
				return errEnough
			})
		})
		if err != nil && !errors.Is(err, errEnough) {
			yield(Change{}, wrap("compare the batches", err))
		}
	}
}

func matchByID(rows pgx.Rows, each func(Change) error) error {
	var (
		c     Change
		isOld bool
		id    string
		s     Side
	)
	targets := []any{&isOld, &id, &s.Status, &s.Steps, &s.Losable, &s.Digest, &s.hasAnswer, &s.mazeHash, &s.rules, &s.sentAt, &s.finishedAt}
	flush := func() error {
		if c == (Change{}) {
			return nil
		}
		return each(c)
	}
	_, err := pgx.ForEachRow(rows, targets, func() error {
		if id != c.ID {
			if err := flush(); err != nil {
				return err
			}
			c = Change{ID: id}
		}
		if isOld {
			c.Old = newer(c.Old, s)
		} else {
			c.New = newer(c.New, s)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return flush()
}

// newer follows newestFirst.
func newer(known *Side, other Side) *Side {
	if known == nil {
		other.rows = 1
		return &other
	}
	known.rows++
	if cmp.Or(other.sentAt.Compare(known.sentAt), other.finishedAt.Compare(known.finishedAt), bytes.Compare(known.Digest[:], other.Digest[:])) > 0 {
		other.rows = known.rows
		return &other
	}
	return known
}

func kindOf(was, is *Side) Kind {
	switch {
	case was == nil:
		return Added
	case is == nil:
		return Removed
	case was.Steps.Valid && !is.Steps.Valid:
		return Broke
	case !was.Steps.Valid && is.Steps.Valid:
		return Fixed
	case !was.Losable.Bool && is.Losable.Bool:
		return Losable
	case is.Steps.Int32 > was.Steps.Int32:
		return Longer
	case is.Steps.Int32 < was.Steps.Int32:
		return Shorter
	case was.Status != is.Status || !sameLevel(was, is):
		return Edited
	}
	return ""
}

// sameLevel goes by the digest, which knows rules that mean the same, unless
// an answer is part of that.
func sameLevel(a, b *Side) bool {
	if a.hasAnswer || b.hasAnswer {
		return bytes.Equal(a.mazeHash, b.mazeHash) && a.rules == b.rules
	}
	return a.Digest == b.Digest
}
