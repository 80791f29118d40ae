package db_test

import (
	"errors"
	"testing"
	"time"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/test/testkit"
)

func (f *fixture) cancels() *db.Cancels {
	f.Helper()
	known, err := f.db.Cancels(f.Context(), new(db.Cancels))
	testkit.Check(f, err)
	return known
}

func daysAgo(days int) job.Stamp {
	return job.Stamp{Sequence: 1, UnixNano: time.Now().AddDate(0, 0, -days).UnixNano()}
}

func TestTidyKeepsWhatStillStands(t *testing.T) {
	t.Parallel()
	f := newFixture(t, testkit.Database(t))
	dead, live, long := job.NewSubmission(), job.NewSubmission(), daysAgo(30)
	f.send("short", locked)
	f.send("mended", locked)
	testkit.Check(t, f.db.Record(t.Context(),
		db.Entry{Kind: db.Drop, Batch: "short", Through: long, Jobs: 5},
		db.Entry{Kind: db.Drop, Batch: "mended", Through: long},
		db.Entry{Kind: db.Mend, Batch: "mended", Through: long},
		db.Entry{Kind: db.Stage, Batch: "b", Submission: dead, Through: long},
		db.Entry{Kind: db.Stage, Batch: "b", Submission: live, Through: daysAgo(1)}))
	f.send(f.cancels().Destination("b", dead), locked)
	f.send(f.cancels().Destination("b", live), mended)

	for range 2 {
		testkit.Check(t, f.db.Tidy(t.Context(), time.Now()))
	}
	testkit.WantSQL(t, f.url, "SELECT kind, batch FROM mazeq.cancels ORDER BY number; SELECT count(*) FROM mazeq.result_rows", "drop|short", "stage|b", "abandon|b", "3")
	if jobs, _ := f.cancels().Dropped("short"); jobs != 5 || !f.cancels().Covers("b", dead, daysAgo(0)) {
		t.Errorf("%d jobs were dropped, or the dead replacement goes on", jobs)
	}
	if _, err := f.db.Swap(t.Context(), "b", dead, daysAgo(0)); !errors.Is(err, db.ErrOvertaken) {
		t.Errorf("the dead replacement gives %v", err)
	}
	_, err := f.db.Swap(t.Context(), "b", live, daysAgo(0))
	testkit.Check(t, err)
	testkit.WantSQL(t, f.url, "SELECT maze FROM mazeq.latest WHERE batch = 'b'", mended.Maze)
}

func TestOnlyAnInputThatBeganAfterEveryDropMends(t *testing.T) {
	t.Parallel()
	f := newFixture(t, testkit.Database(t))
	cancel, interrupted := db.Entry{Kind: db.Drop, Batch: "b", Through: daysAgo(2)}, db.Entry{Kind: db.Drop, Batch: "b", Through: daysAgo(4)}
	testkit.Check(t, f.db.Record(t.Context(), cancel, interrupted))
	for _, began := range []int{3, 1} {
		testkit.Check(t, f.db.MendAfter(t.Context(), f.cancels(), job.Whole{Began: daysAgo(began).UnixNano, Batches: []string{"b"}}))
		if _, dropped := f.cancels().Dropped("b"); dropped != (began == 3) {
			t.Errorf("after an input of %d days ago, dropped is %t", began, dropped)
		}
	}
}

// A submitter that loses the reply to its commit cannot know that it has swapped.
func TestASwapIsNotUndone(t *testing.T) {
	t.Parallel()
	f, s := newFixture(t, testkit.Database(t)), job.NewSubmission()
	entry := db.Entry{Kind: db.Stage, Batch: "b", Submission: s, Through: daysAgo(0)}
	testkit.Check(t, f.db.Record(t.Context(), entry))
	f.send(f.cancels().Destination("b", s), mended)
	for _, want := range []error{nil, db.ErrOvertaken} {
		if _, err := f.db.Swap(t.Context(), "b", s, daysAgo(0)); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	entry.Kind = db.Abandon
	testkit.Check(t, errors.Join(f.db.Record(t.Context(), entry), f.db.ClearStaged(t.Context())))
	if known := f.cancels(); known.Covers("b", s, daysAgo(1)) || known.Destination("b", s) != "b" || !known.HasSwapped("b", s) {
		t.Error("its other jobs do not go to the batch")
	}
	testkit.WantSQL(t, f.url, "SELECT batch, maze FROM mazeq.latest", "b|"+mended.Maze)
}
