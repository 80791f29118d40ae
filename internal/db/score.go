package db

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
)

// A Score sums up the latest answers of a batch, or those that are alike in some columns.
type Score struct {
	Group            []jsontext.Value // the value of each such column
	Answers, Correct int64
	Verdicts         map[string]int64 // with NoVerdict for the answers that have none
}

// NoVerdict is the verdict of an answer whose job is invalid, or passed a limit.
const NoVerdict = "none"

// Accuracy returns the share of the answers that are correct, with its 95% Wilson interval.
func (s Score) Accuracy() (share, low, high float64) {
	const z = 1.959963984540054
	n, correct := float64(s.Answers), float64(s.Correct)
	lowest := func(k float64) float64 { return 2 * k * k / n / (2*k + z*z + z*math.Sqrt(z*z+4*k*(n-k)/n)) } // this form is exact at 0
	return correct / n, lowest(correct), 1 - lowest(n-correct)
}

// Scores returns those of a selection, in the order of their groups. Each of by is a column of
// mazeq.latest, or a path into one that holds JSON. It needs only a reader's rights.
func (d *DB) Scores(ctx context.Context, s Selection, by []string) (scores []Score, err error) {
	summary, err := d.SummarizeSelection(ctx, s)
	switch {
	case err != nil || summary.Counts.Answers == 0:
		return nil, err
	case len(by) == 0:
		return []Score{summary.score()}, nil
	}
	args := parameters{s.Batch}
	filters := s.filters(args.add)
	keys, err := d.groupKeys(ctx, by, &args)
	if err != nil {
		return nil, err
	}
	const begin = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL jit = off; SET LOCAL work_mem = '256MB'"
	err = pgx.BeginTxFunc(ctx, d.pool, pgx.TxOptions{BeginQuery: begin}, func(tx pgx.Tx) error {
		now, err := oneBatch(ctx, tx, s.Batch)
		if err != nil {
			return err
		}
		if summary.describes(now) {
			args, where := slices.Clone(args), filters
			if s.IsFiltered() || summary.Counts.Answers < summary.Counts.Total() {
				where += isAnswer
			}
			where += summary.Earlier.leftOut(&args)
			// As an array, the batch lets Postgres share the view's join among its workers.
			scores, err = scoresIn(ctx, tx, "mazeq.results r WHERE batch = ANY(ARRAY[$1::text])"+where, keys, args)
			if err != nil || answersOf(scores) == summary.Counts.Answers {
				return err
			}
		}
		scores, err = scoresIn(ctx, tx, "mazeq.latest r WHERE batch = $1"+filters+isAnswer, keys, args)
		return err
	})
	return scores, wrap("score the answers", err)
}

func (s Summary) score() Score {
	c := s.Counts
	score := Score{Answers: c.Answers, Correct: c.Correct, Verdicts: map[string]int64{}}
	for _, v := range s.Verdicts {
		score.Verdicts[v.Name] = v.Count
	}
	if c.Graded < c.Answers {
		score.Verdicts[NoVerdict] = c.Answers - c.Graded
	}
	return score
}

func answersOf(scores []Score) (n int64) {
	for _, s := range scores {
		n += s.Answers
	}
	return n
}

// isAnswer has to look beneath the views for an invalid job whose answer is missing.
const isAnswer = ` AND (answer IS NOT NULL OR verdict IS NOT NULL OR status = 'invalid' AND
	(SELECT answer_missing FROM mazeq.stored_results s WHERE (s.batch, s.id, s.digest) = (r.batch, r.id, r.digest)))`

func scoresIn(ctx context.Context, tx pgx.Tx, from string, keys []string, args parameters) ([]Score, error) {
	var names, places []string
	for i := range keys {
		names, places = append(names, "k"+strconv.Itoa(i)), append(places, strconv.Itoa(i+1))
	}
	rows, _ := tx.Query(ctx, fmt.Sprintf(`
		SELECT jsonb_build_array(%[1]s), sum(answers)::bigint, sum(correct)::bigint, jsonb_object_agg(coalesce(verdict, '%[5]s'), answers)
		FROM (SELECT %[2]s, verdict, count(*), count(*) FILTER (WHERE correct) FROM %[3]s GROUP BY %[4]s, verdict) g (%[1]s, verdict, answers, correct)
		GROUP BY %[1]s ORDER BY %[1]s`,
		strings.Join(names, ", "), strings.Join(keys, ", "), from, strings.Join(places, ", "), NoVerdict), args...)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[Score])
}

// groupKeys returns the SQL of each name. A field of JSON may itself have dots in its name.
func (d *DB) groupKeys(ctx context.Context, by []string, args *parameters) (keys []string, err error) {
	type column struct {
		Name   string
		IsJSON bool
	}
	rows, _ := d.pool.Query(ctx, "SELECT attname::text, atttypid = $1 FROM pg_attribute WHERE attrelid = 'mazeq.latest'::regclass", pgtype.JSONBOID)
	columns, err := pgx.CollectRows(rows, pgx.RowToStructByPos[column])
	if err != nil {
		return nil, wrap("list the columns", err)
	}
	for _, name := range by {
		first, path, hasPath := strings.Cut(name, ".")
		if !slices.ContainsFunc(columns, func(c column) bool { return c.Name == first && (c.IsJSON || !hasPath) }) {
			return nil, fmt.Errorf("%q is no column of mazeq.latest; a field of meta is named as in %q", name, "meta."+name)
		}
		key := pgx.Identifier{first}.Sanitize()
		if hasPath {
			key = fmt.Sprintf("nullif(coalesce(%[1]s -> %[2]s, %[1]s #> string_to_array(%[2]s, '.')), 'null')", key, args.add(path))
		}
		keys = append(keys, key)
	}
	return keys, nil
}
