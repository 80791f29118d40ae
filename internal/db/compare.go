package db

import (
	"bytes"
	"context"
	"errors"
	"iter"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
)

// A Change is what became of one id from one batch to another.
type Change struct {
	ID       string
	Kind     Kind
	Old, New *Side // nil where a batch lacks the id
}

// HasEarlierVersions reports whether either batch has rows for the id that were left out.
func (c Change) HasEarlierVersions() bool {
	return c.Old != nil && c.Old.reused || c.New != nil && c.New.reused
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
	Longer  Kind = "longer"  // by the least cost, as far as that is proved
	Shorter Kind = "shorter"
	Edited  Kind = "edited" // any other change of maze, rules or status
)

// Kinds lists them in that order.
var Kinds = []Kind{Added, Removed, Broke, Fixed, Losable, Longer, Shorter, Edited}

// A Side is the newest version of an id in one batch.
type Side struct {
	Status      string
	Steps       pgtype.Int4
	Cost        pgtype.Float8
	MaybeLonger bool // so Cost only bounds the least
	Losable     pgtype.Bool
	Analyzed    bool // its job asked for that
	Digest      [16]byte

	reused   bool
	level    pgtype.UUID
	mazeHash []byte
	rules    string
	grading  string
}

const sideColumns = "id, is_latest, status, steps, coalesce(cost, steps), maybe_longer IS TRUE, losable, wants_analysis, " +
	"digest, level, maze_hash, coalesce(rules, ''), coalesce(grading, '')"

// Postgres merges the two walks along the primary key, so neither it nor mazeq
// holds more than the rows of one id.
const compareQuery = `
	(SELECT true, ` + sideColumns + ` FROM mazeq.ranked_results WHERE batch = $1 AND id >= $3 ORDER BY id) UNION ALL
	(SELECT false, ` + sideColumns + ` FROM mazeq.ranked_results WHERE batch = $2 AND id >= $3 ORDER BY id)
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
		c               Change
		isOld, isLatest bool
		id              string
		s               Side
	)
	targets := []any{&isOld, &id, &isLatest, &s.Status, &s.Steps, &s.Cost, &s.MaybeLonger, &s.Losable, &s.Analyzed, &s.Digest, &s.level, &s.mazeHash, &s.rules, &s.grading}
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
			c.Old = c.Old.with(s, isLatest)
		} else {
			c.New = c.New.with(s, isLatest)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return flush()
}

// with takes in another row of the id. A version has a row for each answer to
// it, and the one that knows the most about the level stands for them all.
func (s *Side) with(row Side, isLatest bool) *Side {
	if s == nil {
		s = new(Side)
	}
	if !isLatest {
		s.reused = true
		return s
	}
	row.reused, row.Analyzed = s.reused, row.Analyzed || s.Analyzed
	if s.Analyzed = row.Analyzed; row.knowledge() > s.knowledge() {
		*s = row
	}
	return s
}

func (s *Side) knowledge() int {
	switch {
	case s.Losable.Valid && !s.MaybeLonger:
		return 6
	case s.Losable.Valid:
		return 5
	case s.Status == "solved" && !s.MaybeLonger:
		return 4
	case s.Status == "solved" || s.Status == "unsolvable":
		return 3
	case s.Status == "failed":
		return 2
	case s.Status == "invalid":
		return 1
	}
	return 0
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
	case is.Cost.Float64 > was.Cost.Float64 && !is.MaybeLonger:
		return Longer
	case is.Cost.Float64 < was.Cost.Float64 && !was.MaybeLonger:
		return Shorter
	case was.Status != is.Status || !sameLevel(was, is):
		return Edited
	}
	return ""
}

// sameLevel knows rules that mean the same, but for an answer that schema 2 stored,
// and for two gradings.
func sameLevel(a, b *Side) bool {
	if a.level.Valid && b.level.Valid && a.grading == b.grading {
		return a.level == b.level
	}
	return bytes.Equal(a.mazeHash, b.mazeHash) && a.rules == b.rules
}
