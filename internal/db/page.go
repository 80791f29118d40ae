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
	view := "mazeq.latest"
	if s.IsFiltered() || s.Sort != "" { // else only the page's own rows are ranked, which is quicker than a summary
		view, err = d.latestOf(ctx, s.Batch)
	}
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
	where := s.beyond(at, &args) + " AND id >= " + args.add(lowestID)
	return fmt.Sprintf(`
		SELECT *, false AS outdated, row_number() OVER () AS position
		FROM (SELECT id, digest, %s AS measure FROM %s WHERE %s ORDER BY %s LIMIT %d) page`,
		s.measure(), view, where, s.order(at.Backward), limit), args
}

// CountBefore returns how many results of a selection come before one. It reads those or, for a sort, the whole batch.
func (d *DB) CountBefore(ctx context.Context, s Selection, key Key) (n int64, err error) {
	view, err := d.latestOf(ctx, s.Batch)
	if err != nil {
		return 0, err
	}
	var args parameters
	sql := "SELECT count(*) FROM " + view + " WHERE " + s.beyond(Cursor{&key, true}, &args)
	err = pgx.BeginTxFunc(ctx, d.pool, pgx.TxOptions{BeginQuery: beginScan}, func(tx pgx.Tx) error { return tx.QueryRow(ctx, sql, args...).Scan(&n) })
	return n, wrap("count results", err)
}

func (s Selection) measure() string {
	if s.Sort == "" {
		return "NULL::bigint"
	}
	return pgx.Identifier{s.Sort}.Sanitize()
}

// keys put the results in one order, with those that lack the measure last.
func (s Selection) keys() []string {
	if s.Sort == "" {
		return []string{"id", "digest"}
	}
	last := map[bool]string{false: "9223372036854775807", true: "-1"}[s.Descending]
	return []string{"coalesce(" + s.measure() + ", " + last + ")", "id", "digest"}
}

func (s Selection) order(backward bool) string {
	direction := map[bool]string{false: " ASC", true: " DESC"}[s.Descending != backward]
	return strings.Join(s.keys(), direction+", ") + direction
}

// beyond returns the conditions on the results that lie in a cursor's direction. The batch is the first of args.
func (s Selection) beyond(at Cursor, args *parameters) string {
	where, keys := s.conditions(args.add), s.keys()
	if at.From == nil {
		return where
	}
	sign := map[bool]string{false: ">", true: "<"}[s.Descending != at.Backward]
	from := []string{args.add(at.From.ID), args.add(hex.EncodeToString(at.From.Digest[:])) + "::uuid"}
	if s.Sort == "" {
		where += " AND id " + sign + "= " + from[0] // which mazeq.latest can pass on to the index
	} else {
		from = slices.Insert(from, 0, fmt.Sprintf("(SELECT %s FROM mazeq.results WHERE (batch, id, digest) = ($1, %s, %s))", keys[0], from[0], from[1]))
	}
	return where + fmt.Sprintf(" AND (%s) %s (%s)", strings.Join(keys, ", "), sign, strings.Join(from, ", "))
}
