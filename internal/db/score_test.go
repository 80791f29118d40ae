package db_test

import (
	"fmt"
	"math"
	"strconv"
	"testing"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/test/testkit"
)

func wantScoresOfLatest(t *testing.T, f *fixture, batch string, c job.Counts) {
	t.Helper()
	whole, err := f.db.Scores(t.Context(), db.Selection{Batch: batch}, nil)
	testkit.Check(t, err)
	together, err := f.db.Scores(t.Context(), db.Selection{Batch: batch}, []string{"batch"})
	testkit.Check(t, err)
	if together[0].Group = nil; fmt.Sprint(whole) != fmt.Sprint(together) || whole[0].Answers != c.Answers || whole[0].Correct != c.Correct {
		t.Errorf("the counts are %+v, the summary scores %+v, and the rows %+v", c, whole, together)
	}

	scores, err := f.db.Scores(t.Context(), db.Selection{Batch: batch}, []string{"meta", "sample"})
	testkit.Check(t, err)
	var want []string
	for _, s := range scores {
		want = append(want, fmt.Sprintf("%s|%s|%d|%d|%d", s.Group[0], s.Group[1], s.Answers, s.Correct, s.Verdicts[db.NoVerdict]))
	}
	testkit.WantSQL(t, f.url, `SELECT meta, coalesce(sample, 1), count(*), count(*) FILTER (WHERE verdict IN ('optimal', 'right') OR accepted), count(*) - count(verdict)
		FROM mazeq.ranked_results WHERE batch = '`+batch+`' AND is_latest AND (answer IS NOT NULL OR answer_missing) GROUP BY 1, 2 ORDER BY 1, 2`, want...)
}

// There are too many earlier rows for a summary to list: first all of one grading, and then only some.
func TestScoresOfABatchThatIsGradedAgain(t *testing.T) {
	t.Parallel()
	f := newFixture(t, testkit.Database(t))
	lenient, _ := job.ParseGrading(`{"accept": "longer"}`)
	for _, c := range []struct {
		ids     int
		grading *job.Grading
		correct int64
	}{{2100, nil, 0}, {2100, lenient, 2100}, {2050, nil, 50}} {
		jobs := make([]job.Job, c.ids)
		for i := range jobs {
			jobs[i] = job.Job{ID: strconv.Itoa(i), Maze: "0.1", Answer: new("RLRR"), Meta: "1", Grading: c.grading}
		}
		f.send("b", jobs...)
		wantScoresOfLatest(t, f, "b", job.Counts{Answers: 2100, Correct: c.correct})
	}
}

func TestWilsonIntervals(t *testing.T) {
	for _, c := range []struct {
		correct, answers int64
		low, high        float64
	}{{81, 263, 0.2553, 0.3662}, {15, 148, 0.0624, 0.1605}, {0, 20, 0, 0.1611}, {1, 29, 0.0061, 0.1718}, {29, 29, 0.8830, 1}} {
		_, low, high := db.Score{Answers: c.answers, Correct: c.correct}.Accuracy()
		if math.Abs(low-c.low) > 1e-4 || math.Abs(high-c.high) > 1e-4 || low < 0 || high > 1 {
			t.Errorf("%d of %d: %v to %v", c.correct, c.answers, low, high)
		}
	}
}
