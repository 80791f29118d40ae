package db_test

import (
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/test/testkit"
)

func TestDeleteOlderThan(t *testing.T) {
	t.Parallel()
	f := newFixture(t, testkit.Database(t))
	for _, batch := range []string{"old", "older", "sent again", "sent meanwhile", "new"} {
		f.send(batch, locked, job.Job{ID: "graded", Maze: "01", Answer: new("R"), Analyze: true})
	}
	f.send("old", locked)
	testkit.SQL(t, f.url, `UPDATE mazeq.batch_counts SET updated_at = now() - CASE batch
		WHEN 'new' THEN interval '47h' WHEN 'older' THEN interval '50h' ELSE interval '49h' END`)
	f.send("sent again", locked)

	old, err := f.db.OlderThan(t.Context(), 48*time.Hour)
	testkit.Check(t, err)
	f.send("sent meanwhile", locked)
	var names []string
	for _, b := range old {
		deleted, err := f.db.DeleteUnlessUpdated(t.Context(), b)
		testkit.Check(t, err)
		if deleted {
			names = append(names, b.Name)
		}
	}
	if len(old) != 3 || !slices.Equal(names, []string{"older", "old"}) {
		t.Errorf("deleted %q of %+v", names, old)
	}
	testkit.WantSQL(t, f.url, `SELECT batch FROM mazeq.result_rows UNION SELECT batch FROM mazeq.batches UNION SELECT batch FROM mazeq.resends
		UNION SELECT batch FROM mazeq.briefs ORDER BY 1`, "new", "sent again", "sent meanwhile")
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
