package db_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/test/testkit"
	"github.com/mazeq/mazeq/solver"
)

func randomJob(rng *rand.Rand, ids int) job.Job {
	mazes := []string{"0kK1", ".K0kK1", "0#1", "0?1", "0K1", "0....1"}
	id := rng.IntN(ids)
	maze := mazes[id%len(mazes)]
	if rng.IntN(8) == 0 {
		maze = mazes[rng.IntN(len(mazes))]
	}
	rules, _ := job.ParseRules(`"dungeon"`)
	j := job.Job{ID: strconv.Itoa(id), Maze: maze, Rules: rules, Analyze: rng.IntN(2) == 0, Meta: strconv.Itoa(rng.IntN(3)), Sample: rng.IntN(3)}
	j.Repair = []solver.Aim{"", solver.AimWinnable, solver.AimSafe}[(id+j.Sample)%3]
	if answer := rng.IntN(6); answer < 4 {
		j.Answer = new([]string{"RRR", "RLRRR", "-1", "3"}[answer])
	} else {
		j.Missing = answer == 4
	}
	if rng.IntN(8) == 0 && j.Graded() {
		j.Grading, _ = job.ParseGrading(`{"accept": "longer"}`)
	}
	return j
}

// Messages are stored side by side and out of order, and the outcome is that of their order.
func TestTheLatestRowsAndTheirSummary(t *testing.T) {
	t.Parallel()
	f := newFixture(t, testkit.Database(t))
	for seed := range uint64(8) {
		rng, batch := rand.New(rand.NewPCG(seed, 0)), fmt.Sprint(seed)
		var messages [][]job.Result
		newest, rows := map[string]string{}, map[db.Key]job.Job{}
		for range 120 {
			j := randomJob(rng, 10<<(seed%4))
			newest[j.ID], rows[db.Key{ID: j.ID, Digest: j.Digest()}] = j.Maze+j.Grading.String(), j
			messages = append(messages, f.message(batch, j))
		}
		rng.Shuffle(len(messages), reflect.Swapper(messages))
		var commits errgroup.Group
		for group := range slices.Chunk(messages, 5) {
			commits.Go(func() error {
				_, err := f.db.Save(t.Context(), slices.Concat(group...))
				return err
			})
		}
		testkit.Check(t, commits.Wait())

		var want []string
		for key, j := range rows {
			if j.Maze+j.Grading.String() == newest[j.ID] {
				want = append(want, fmt.Sprintf("%s %x %s", j.ID, key.Digest, j.Meta))
			}
		}
		slices.Sort(want)
		testkit.WantSQL(t, f.url, `SELECT concat_ws(' ', id, replace(digest::text, '-', ''), meta) COLLATE "C" FROM mazeq.latest
			WHERE batch = '`+batch+`' ORDER BY 1`, want...)
		wantSummaryOfLatest(t, f, batch)
	}
}

func wantSummaryOfLatest(t *testing.T, f *fixture, batch string) {
	t.Helper()
	s, err := f.db.Summarize(t.Context(), batch)
	testkit.Check(t, err)
	latest := " FROM mazeq.latest WHERE batch = '" + batch + "' "
	c := s.Counts
	testkit.WantSQL(t, f.url, `SELECT count(*), count(steps), count(*) FILTER (WHERE losable), count(verdict),
		count(DISTINCT id) FILTER (WHERE status <> 'invalid') - count(DISTINCT maze) FILTER (WHERE status <> 'invalid')`+latest,
		fmt.Sprintf("%d|%d|%d|%d|%d", c.Total(), c.Solved, c.Losable, c.Graded, s.DuplicateMazes))
	for column, shares := range map[string][]db.Share{"reason_code": s.Reasons, "verdict": s.Verdicts} {
		var want []string
		for _, share := range shares {
			want = append(want, fmt.Sprintf("%s|%d|%s", share.Name, share.Count, share.ID))
		}
		testkit.WantSQL(t, f.url, "SELECT "+column+` COLLATE "C", count(*), min(id)`+latest+"AND "+column+" IS NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1", want...)
	}

	wantScoresOfLatest(t, f, batch, c)

	// Rows that an earlier release stored have no briefs.
	testkit.SQL(t, f.url, "DELETE FROM mazeq.briefs; DELETE FROM mazeq.summaries")
	for _, from := range []string{"its rows", "what was kept"} {
		if again, err := newFixture(t, f.url).db.Summarize(t.Context(), batch); err != nil || fmt.Sprint(describe(again)) != fmt.Sprint(describe(s)) {
			t.Errorf("from %s: %v\n got %+v\nwant %+v", from, err, again, s)
		}
	}
}

func describe(s db.Summary) []any {
	return []any{s.Of.Counts, s.Counts, s.ReusedIDs, s.ReusedID, s.Reasons, s.Verdicts, s.Forms, s.Earlier, s.Repairs, fmt.Sprint(s.Trap), s.Steps, s.DuplicateMazes}
}

func TestAVersionGoesByWhatItsRulesMean(t *testing.T) {
	t.Parallel()
	f := newFixture(t, testkit.Database(t))
	answer := func(text, rules string) job.Job {
		parsed, err := job.ParseRules(rules)
		testkit.Check(t, err)
		return job.Job{ID: "x", Maze: "01", Rules: parsed, Answer: &text}
	}
	const answers = "SELECT answer FROM mazeq.latest ORDER BY 1"
	f.send("b", answer("1", `"classic"`))
	f.send("b", answer("2", `{"wall":"#","floor":".","start":"0","exit":"1","keys":"fedcba","doors":"FEDCBA"}`))
	badMeta := answer("3", `"classic"`)
	badMeta.Fault = job.NewFault(job.BadJob, "{", "meta cannot be stored")
	f.send("b", badMeta)
	testkit.WantSQL(t, f.url, answers, "1", "2", "3")
	f.send("b", answer("4", `{"floor":".","start":"0","exit":"1"}`))
	testkit.WantSQL(t, f.url, answers, "4")
}

func TestAnswersOfTheSecondSchemaHaveTheirVersions(t *testing.T) {
	t.Parallel()
	f := newFixture(t, testkit.Database(t))
	answer := func(maze, text string) job.Job { return job.Job{ID: "x", Maze: maze, Answer: &text} }
	const answers = "SELECT answer FROM mazeq.latest ORDER BY 1"
	f.send("b", answer("01", "1"))
	f.send("b", answer("0.1", "2"), answer("0.1", "3"))
	testkit.SQL(t, f.url, "UPDATE mazeq.result_rows SET version = NULL")
	testkit.WantSQL(t, f.url, answers, "2", "3")
	f.send("b", answer("01", "4"))
	testkit.WantSQL(t, f.url, answers, "1", "4")
}

func TestAnswersOfTheSecondSchemaGoByTheMeaningOfTheirRules(t *testing.T) {
	t.Parallel()
	f := newFixture(t, testkit.Database(t))
	for answer, kinds := range []string{`"keys": "ab", "doors": "BA"`, `"keys": "ba", "doors": "BA"`, `"keys": "ab", "doors": "AB"`} {
		rules, err := job.ParseRules(`{"wall": "#", "floor": ".", "start": "0", "exit": "1", ` + kinds + `}`)
		testkit.Check(t, err)
		f.send("b", job.Job{ID: "x", Maze: "01", Rules: rules, Answer: new(fmt.Sprint(answer))})
	}
	testkit.SQL(t, f.url, "UPDATE mazeq.result_rows SET version = NULL")
	testkit.WantSQL(t, f.url, "SELECT answer FROM mazeq.latest ORDER BY 1", "1", "2")
}
