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
		testkit.Check(t, f.db.NoteInputs(t.Context(), f.cancels(), []db.Input{{Batch: "b", SentUntil: daysAgo(0).UnixNano, WholeFrom: daysAgo(began).UnixNano}}))
		if _, dropped := f.cancels().Dropped("b"); dropped != (began == 3) {
			t.Errorf("after an input of %d days ago, dropped is %t", began, dropped)
		}
	}
}

func TestAnInputIsUnfinishedUntilItOrALaterOneIsWhole(t *testing.T) {
	t.Parallel()
	f := newFixture(t, testkit.Database(t))
	first, second := job.NewSubmission(), job.NewSubmission()
	part := func(s job.Submission, sent int64) db.Input { return db.Input{Submission: s, SentUntil: sent} }
	whole := func(s job.Submission, began, sent int64) db.Input {
		return db.Input{Submission: s, SentUntil: sent, WholeFrom: began}
	}
	for batch, c := range map[string]struct {
		notes      []db.Input
		unfinished bool
		kept       string
	}{
		"nothing":          {nil, false, "0"},
		"a part":           {[]db.Input{part(first, 2)}, true, "1"},
		"in order":         {[]db.Input{part(first, 2), whole(first, 1, 3)}, false, "1"},
		"the seal first":   {[]db.Input{whole(first, 1, 3), part(first, 2)}, false, "1"},
		"sent again":       {[]db.Input{part(first, 2), whole(second, 3, 4)}, false, "1"},
		"after a good one": {[]db.Input{whole(second, 1, 2), part(first, 3)}, true, "2"},
		"side by side":     {[]db.Input{part(first, 4), part(first, 2), whole(second, 3, 5)}, true, "2"},
	} {
		f.send(batch, locked)
		for _, in := range c.notes {
			in.Batch = batch
			testkit.Check(t, f.db.NoteInputs(t.Context(), f.cancels(), []db.Input{in, in}))
		}
		for range 2 {
			if got, err := f.db.HasUnfinishedInput(t.Context(), batch); got != c.unfinished || err != nil {
				t.Errorf("%s: unfinished is %t, %v", batch, got, err)
			}
			testkit.Check(t, f.db.Tidy(t.Context(), time.Now()))
		}
		testkit.WantSQL(t, f.url, "SELECT count(*) FROM mazeq.inputs WHERE batch = '"+batch+"'", c.kept)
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
