package db_test

import (
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/tally"
	"github.com/mazeq/mazeq/internal/testkit"
)

func TestDeleteOlderThan(t *testing.T) {
	t.Parallel()
	f := newFixture(t, testkit.Database(t))
	for _, batch := range []string{"old", "older", "sent again", "new"} {
		f.send(batch, locked, job.Job{ID: "graded", Maze: "01", Answer: new("R"), Analyze: true})
	}
	f.send("old", locked)
	testkit.SQL(t, f.url, `UPDATE mazeq.batch_counts SET updated_at = now() - CASE batch
		WHEN 'new' THEN interval '47h' WHEN 'older' THEN interval '50h' ELSE interval '49h' END`)
	f.send("sent again", locked)

	var names []string
	testkit.Check(t, f.db.DeleteOlderThan(t.Context(), 48*time.Hour, func(batch string, counts tally.Counts) {
		names = append(names, batch)
		if want := (tally.Counts{Solved: 1, Unsolvable: 1, Unlosable: 1, Answers: 1, Graded: 1, Correct: 1}); counts != want {
			t.Errorf("%s had %+v", batch, counts)
		}
	}))
	if !slices.Equal(names, []string{"older", "old"}) {
		t.Errorf("deleted %q", names)
	}
	testkit.WantSQL(t, f.url, `SELECT batch FROM mazeq.result_rows UNION SELECT batch FROM mazeq.batches UNION SELECT batch FROM mazeq.resends
		ORDER BY 1`, "new", "sent again")
}

// The server is the test's own, since any open transaction on it can keep space from being used again.
func TestDeleteGivesItsSpaceBack(t *testing.T) {
	t.Parallel()
	f := newFixture(t, testkit.StartPostgres(t, "fsync=off", "autovacuum=off").URL("postgres"))
	f.send("kept", locked)
	results := slices.Repeat(f.message("", locked), 5000)
	var sizes []int
	for round := range 5 {
		batch := fmt.Sprint("round ", round)
		for i := range results {
			results[i].Batch, results[i].ID = batch, fmt.Sprint("level ", i)
		}
		f.save(results)
		_, err := f.db.Delete(t.Context(), batch)
		testkit.Check(t, err)
		size, err := strconv.Atoi(testkit.SQL(t, f.url, "SELECT pg_total_relation_size('mazeq.result_rows')"))
		testkit.Check(t, err)
		sizes = append(sizes, size)
	}
	if 10*slices.Max(sizes) > 13*sizes[0] {
		t.Errorf("the table had %v bytes", sizes)
	}
}
