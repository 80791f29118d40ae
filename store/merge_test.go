package store_test

import (
	"slices"
	"testing"
	"time"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/test/testkit"
	"github.com/mazeq/mazeq/solver"
	"github.com/mazeq/mazeq/store"
)

func TestALaterResultFillsInWhatIsUnknown(t *testing.T) {
	t.Parallel()
	const analysis = solver.FactNeededKeys | solver.FactOpenSteps | solver.FactLosable | solver.FactTrap | solver.FactMeasures
	whole := samples[0].result
	lacking := func(facts solver.Facts, grade solver.Grade) store.Result {
		r := whole
		r.Unknown, r.Grade = facts, grade
		if facts.Has(solver.FactOpenSteps) {
			r.OpenSteps = -1
		}
		return r
	}
	plain := whole
	plain.Analyze, plain.Result = false, solver.Result{Solved: true, Steps: 10, Cost: whole.Cost, Route: "LR", KeyOrder: "ba"}
	noLeft := solver.Grade{Verdict: solver.Illegal, Steps: 18, Left: -1, Note: "a limit"}
	failed := whole
	failed.Status, failed.Result = store.Failed, solver.Result{Code: job.TimeLimit}

	for name, results := range map[string][]store.Result{
		"an analysis, with the route that it measured": {plain, whole},
		"nothing from a plain result":                  {whole, plain, failed},
		"two halves":                                   {plain, lacking(analysis&^solver.FactMeasures, noLeft), lacking(solver.FactMeasures, whole.Grade)},
		"the trap":                                     {lacking(solver.FactTrap, whole.Grade), lacking(solver.FactOpenSteps, noLeft)},
		"whether it is losable":                        {lacking(solver.FactLosable|solver.FactTrap, noLeft), whole},
		"the grade of a failed job":                    {failed, lacking(0, noLeft)},
	} {
		s, url := newStore(t)
		for _, r := range results {
			save(t, s, r)
			wantCountsToMatch(t, url)
		}
		inOneCall := slices.Clone(results)
		for i := range inOneCall {
			inOneCall[i].ID = "together"
		}
		save(t, s, inOneCall...)
		for _, got := range []store.Result{only(t, s, whole.ID), only(t, s, "together")} {
			if got.ID = whole.ID; got != whole {
				t.Errorf("%s:\n got %+v\nwant %+v", name, got, whole)
			}
		}
	}
}

func TestARowKeepsItsBestRepair(t *testing.T) {
	t.Parallel()
	s, _ := newStore(t)
	none, unproved := store.Repair{Aim: solver.AimSafe}, mended
	unproved.Proved = false
	other := store.Repair{Aim: solver.AimWinnable, Found: true, Proved: true}
	for i, step := range []struct {
		sent       int // in seconds
		save, want store.Repair
	}{
		{0, store.Repair{}, store.Repair{}}, {1, none, none}, {2, unproved, unproved}, {3, none, unproved}, {4, mended, mended},
		{5, unproved, mended}, {6, store.Repair{}, mended}, {0, other, mended}, {7, other, other},
	} {
		save(t, s, sample("x", store.Solved, solver.Result{Solved: true}, func(r *store.Result) {
			r.Repair, r.SubmittedAt = step.save, r.SubmittedAt.Add(time.Duration(step.sent)*time.Second)
		}))
		if got := only(t, s, "x").Repair; got != step.want {
			t.Fatalf("step %d: got %+v, want %+v", i+1, got, step.want)
		}
	}
}

func TestALaterResultKeepsWhatWasFound(t *testing.T) {
	t.Parallel()
	s, url := newStore(t)
	j := newJob("x", "0Aa1", false)
	winnable := store.Public(j.Failure(job.TimeLimit, ""))
	winnable.SurelyWinnable = true
	save(t, s, winnable)
	save(t, s, store.Public(j.Failure(solver.MemoryLimit, "")))
	testkit.WantSQL(t, url, "SELECT reason_code, winnable FROM mazeq.results", "memory_limit|t")

	undiagnosed := store.Public(j.Ended(job.Unsolvable, solver.Result{Code: solver.Undiagnosed, Unknown: solver.FactReach}))
	for _, r := range []store.Result{undiagnosed, solve(t, j), undiagnosed} {
		save(t, s, r)
	}
	testkit.WantSQL(t, url, "SELECT reason_code, blocked_doors, winnable, dead_ends FROM mazeq.results", "key_unreachable|A|f|NULL")
}

// jsonb would give this meta back in another order and spelling.
func TestARetriedAnswerFindsItsRow(t *testing.T) {
	t.Parallel()
	s, url := newStore(t)
	j := newJob("x", "01", false)
	j.Answer, j.Meta = new("R"), `{"model": "m", "at": 1e3}`
	save(t, s, store.Public(j.Failure(job.TimeLimit, "")))
	again, ok := new(store.Own(only(t, s, "x"))).Redo()
	if !ok {
		t.Fatal("the job cannot be made again")
	}
	save(t, s, solve(t, &again), solve(t, j))
	testkit.WantSQL(t, url, "SELECT status, answer, verdict, meta->>'at' FROM mazeq.results", "solved|R|optimal|1000")
	wantCountsToMatch(t, url)
}

func TestSaveDoesNotTrustItsCaller(t *testing.T) {
	t.Parallel()
	s, url := newStore(t)
	own := func(maze, hash string) store.Result {
		return store.Result{Batch: "b", ID: "x", Status: store.Solved, Maze: maze, MazeHash: hash, Rules: `"classic"`}
	}
	given := []store.Result{own("01", ""), own("0.1", ""), own("0..1", job.Hash("01"))}
	save(t, s, given...)
	if given[0] != own("01", "") {
		t.Errorf("Save changed its argument to %+v", given[0])
	}
	save(t, s, solve(t, newJob("x", "01", false)))
	const stored = "SELECT maze, maze_hash = encode(sha256(maze::bytea), 'hex'), rules->>'wall' FROM mazeq.results ORDER BY length(maze)"
	testkit.WantSQL(t, url, stored, "01|t|#", "0.1|t|#", "0..1|t|#")

	for want, spoil := range map[string]func(*store.Result){
		`the status "done"`:    func(r *store.Result) { r.Status = "done" },
		`the status ""`:        func(r *store.Result) { r.Status = "" },
		`"fine" is no verdict`: func(r *store.Result) { r.Grade.Verdict = "fine" },
		"not valid JSON":       func(r *store.Result) { r.Rules = "{" },
		"is not hex":           func(r *store.Result) { r.Maze, r.MazeHash = "", "xyz" },
	} {
		bad := own("10", "")
		spoil(&bad)
		wantError(t, s.Save(t.Context(), []store.Result{own("1.0", ""), bad}), want)
	}
	testkit.WantSQL(t, url, "SELECT count(*) FROM mazeq.results", "3")
}
