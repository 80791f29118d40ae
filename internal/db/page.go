package db

import (
	"context"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
)

// A Cursor says where a page of a selection lies: after a result or, going
// backward, before it. With no result it is the first page, or the last.
type Cursor struct {
	From     *Key
	Backward bool
}

// Page returns up to size results of a selection, and whether more lie beyond
// them in the cursor's direction. In the order of ids, every page is as quick as
// the first. An order by a measure reads the whole batch.
func (d *DB) Page(ctx context.Context, s Selection, at Cursor, size int) (cards []Card, more bool, err error) {
	view, err := d.latestOf(ctx, s.Batch)
	// mazeq.latest can only be read forward, so going down it is read from some way back, and then from further.
	reachesBack := view == "mazeq.latest" && s.Sort == "" && s.Descending != at.Backward
	for rows := 2 * size; err == nil; rows *= 8 {
		var lowest string
		if reachesBack {
			lowest, err = d.idBefore(ctx, s.Batch, at.From, rows)
		}
		if err == nil {
			picked, args := pageQuery(view, s, at, lowest, size+1)
			cards, err = d.cards(ctx, picked, args)
		}
		if len(cards) > size || lowest == "" {
			break
		}
	}
	cards, more = cards[:min(size, len(cards))], len(cards) > size
	if at.Backward {
		slices.Reverse(cards)
	}
	return cards, more, err
}

// idBefore returns the id that lies some rows before a result, or before the end. It is "" if there are fewer.
func (d *DB) idBefore(ctx context.Context, batch string, from *Key, rows int) (id string, err error) {
	var args parameters
	where := "batch = " + args.add(batch)
	if from != nil {
		where += " AND id < " + args.add(from.ID)
	}
	sql := fmt.Sprintf("SELECT coalesce((SELECT id FROM mazeq.stored_results WHERE %s ORDER BY id DESC OFFSET %d LIMIT 1), '')", where, rows)
	err = pgx.BeginTxFunc(ctx, d.pool, pgx.TxOptions{BeginQuery: beginScan}, func(tx pgx.Tx) error { return tx.QueryRow(ctx, sql, args...).Scan(&id) })
	return id, wrap("list results", err)
}

func pageQuery(view string, s Selection, at Cursor, lowestID string, limit int) (picked string, args parameters) {
	where, keys, measure := s.conditions(args.add), []string{"id", "digest"}, "NULL::bigint"
	where += " AND id >= " + args.add(lowestID)
	if s.Sort != "" {
		measure = pgx.Identifier{s.Sort}.Sanitize()
		last := map[bool]string{false: "9223372036854775807", true: "-1"}[s.Descending]
		keys = slices.Insert(keys, 0, "coalesce("+measure+", "+last+")")
	}
	direction, beyond := " ASC", ">"
	if s.Descending != at.Backward {
		direction, beyond = " DESC", "<"
	}
	if at.From != nil {
		from := []string{args.add(at.From.ID), args.add(hex.EncodeToString(at.From.Digest[:])) + "::uuid"}
		if s.Sort == "" {
			where += " AND id " + beyond + "= " + from[0] // which mazeq.latest can pass on to the index
		} else {
			from = slices.Insert(from, 0, fmt.Sprintf("(SELECT %s FROM mazeq.results WHERE (batch, id, digest) = ($1, %s, %s))", keys[0], from[0], from[1]))
		}
		where += fmt.Sprintf(" AND (%s) %s (%s)", strings.Join(keys, ", "), beyond, strings.Join(from, ", "))
	}
	return fmt.Sprintf(`
		SELECT *, false AS outdated, row_number() OVER () AS position
		FROM (SELECT id, digest, %s AS measure FROM %s WHERE %s ORDER BY %s LIMIT %d) page`,
		measure, view, where, strings.Join(keys, direction+", ")+direction, limit), args
}
