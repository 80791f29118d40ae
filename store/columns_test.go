package store_test

import (
	"maps"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/test/testkit"
	"github.com/mazeq/mazeq/solver"
	"github.com/mazeq/mazeq/store"
)

// sample completes a result whose numbers all differ, so that no two columns can be swapped unnoticed.
func sample(id string, status store.Status, found solver.Result, adjust func(*store.Result)) store.Result {
	r := store.Result{
		Batch: "b", ID: id, Status: status, Result: found, Maze: "0.1", MazeHash: job.Hash("0.1"), Rules: job.Classic().JSON, Height: 1, Width: 3,
		Worker: "w", SolveTime: 7 * time.Microsecond, SubmittedAt: time.UnixMicro(1700000000123456), FinishedAt: time.Unix(1700000001, 0),
	}
	if !status.Answered() {
		r.Digest = [16]byte{1, 2, 3}
	}
	adjust(&r)
	return r
}

func graded(answer string, grade solver.Grade) func(*store.Result) {
	return func(r *store.Result) {
		r.Analyze, r.HasAnswer, r.Answer, r.Grade, r.Meta = true, true, answer, grade, `{"zz":1e2,"a":"\u00e9"}`
	}
}

var mended = store.Repair{Aim: solver.AimSafe, Found: true, Proved: true, Count: 1, Edits: `[{"row":1,"column":2,"from":"#","to":"."}]`, Maze: "0.1"}

const sampleMeta = `{"a": "é", "zz": 100}`

// samples pair each result with its columns that are not NULL, but for those that all have.
var samples = []struct {
	result store.Result
	want   string
}{
	{
		sample("solved", store.Solved, solver.Result{
			Solved: true, Steps: 10, Cost: 10.5, Route: "RL", KeyOrder: "ab", NeededKeys: "b", OpenSteps: 11, Losable: true, TrapSteps: 12, TrapRoute: `U"`,
			TrapReason: "move 12", Stranded: "$", Turns: 13, Revisits: 14, Forks: 15, DeadEnds: 16, SealedCells: 17,
		}, graded("RR", solver.Grade{Verdict: solver.Illegal, Steps: 18, Left: 19, Note: "a \"wall\""})),
		`{"status":"solved","winnable":true,"shortest":true,"steps":10,"cost":10.5,"route":"RL","key_order":"ab","needed_keys":"b","open_steps":11,"losable":true,"trap_steps":12,
		"trap_route":"U\"","trap_reason":"move 12","stranded":"$","turns":13,"revisits":14,"forks":15,"dead_ends":16,"sealed_cells":17,"meta":` + sampleMeta + `,
		"answer":"RR","verdict":"illegal","correct":false,"answer_steps":18,"answer_left":19,"answer_note":"a \"wall\""}`,
	}, {
		sample("plain", store.Solved, solver.Result{Solved: true}, func(r *store.Result) { r.Meta = `{"seed": 17}` }),
		`{"status":"solved","winnable":true,"shortest":true,"steps":0,"cost":0,"route":"","key_order":"","meta":{"seed":17}}`,
	}, {
		sample("any route", store.Solved, solver.Result{Solved: true, MaybeLonger: true}, func(r *store.Result) { r.AnyRoute = true }),
		`{"status":"solved","winnable":true,"shortest":false,"steps":0,"cost":0,"route":"","key_order":""}`,
	}, {
		sample("zeros", store.Solved, solver.Result{Solved: true}, graded("", solver.Grade{Verdict: solver.Optimal})),
		`{"status":"solved","winnable":true,"shortest":true,"steps":0,"cost":0,"route":"","key_order":"","needed_keys":"","open_steps":0,"losable":false,"stranded":"","turns":0,"revisits":0,
		"forks":0,"dead_ends":0,"sealed_cells":0,"meta":` + sampleMeta + `,"answer":"","verdict":"optimal","correct":true,"answer_steps":0,"answer_left":0}`,
	}, {
		sample("missing", store.Solved, solver.Result{Solved: true}, func(r *store.Result) {
			r.Missing, r.Sample, r.Meta, r.Grade = true, 24, `{"zz":1e2,"a":"\u00e9"}`, solver.Grade{Verdict: solver.Missing, Steps: -1, Left: -1, Note: "none"}
		}),
		`{"status":"solved","winnable":true,"shortest":true,"steps":0,"cost":0,"route":"","key_order":"","meta":` + sampleMeta + `,"verdict":"missing","correct":false,"answer_note":"none"}`,
	}, {
		sample("accepted", store.Solved, solver.Result{Solved: true, Steps: 2, Cost: 2}, func(r *store.Result) {
			r.HasAnswer, r.Answer, r.Grading, r.Grade = true, "R", `{"accept":"longer"}`, solver.Grade{Verdict: solver.Longer, Steps: 4, Accepted: true}
		}),
		`{"status":"solved","winnable":true,"shortest":true,"steps":2,"cost":2,"route":"","key_order":"","answer":"R","verdict":"longer","correct":true,"answer_steps":4,"answer_left":0}`,
	}, {
		sample("no trap found", store.Solved, solver.Result{
			Solved: true, Losable: true, OpenSteps: -1, Unknown: solver.FactNeededKeys | solver.FactOpenSteps | solver.FactTrap | solver.FactMeasures | solver.FactStranded,
		}, func(r *store.Result) { r.Analyze = true }),
		`{"status":"solved","winnable":true,"shortest":true,"steps":0,"cost":0,"route":"","key_order":"","losable":true}`,
	}, {
		sample("unsolvable", store.Unsolvable, solver.Result{
			Code: solver.WalledOff, Reason: "why", ReachableKeys: "a", BlockedDoors: "B", ReachableCells: 20, OpenSteps: -1, DeadEnds: 21, SealedCells: 22,
		}, graded("-1", solver.Grade{Verdict: solver.Right, Steps: -1, Left: -1})),
		`{"status":"unsolvable","winnable":false,"reason_code":"walled_off","reason":"why","reachable_keys":"a","blocked_doors":"B","reachable_cells":20,
		"stranded":"","dead_ends":21,"sealed_cells":22,"meta":` + sampleMeta + `,"answer":"-1","verdict":"right","correct":true}`,
	}, {
		sample("mended", store.Unsolvable, solver.Result{Code: solver.WalledOff, Reason: "why"}, func(r *store.Result) { r.Repair = mended }),
		`{"status":"unsolvable","winnable":false,"reason_code":"walled_off","reason":"why","reachable_keys":"","blocked_doors":"","reachable_cells":0,
		"repair_aim":"safe","repair_edits":1,"repair":` + mended.Edits + `,"repaired_maze":"0.1","repair_proved":true}`,
	}, {
		sample("sound", store.Solved, solver.Result{Solved: true}, func(r *store.Result) { r.Repair = store.Repair{Aim: solver.AimWinnable, Found: true} }),
		`{"status":"solved","winnable":true,"steps":0,"cost":0,"route":"","key_order":"","shortest":true,"repair_aim":"winnable","repair_edits":0,"repair_proved":false}`,
	}, {
		sample("undiagnosed", store.Unsolvable, solver.Result{Code: solver.Undiagnosed, Reason: "why", Unknown: solver.FactReach}, func(*store.Result) {}),
		`{"status":"unsolvable","winnable":false,"reason_code":"undiagnosed","reason":"why"}`,
	}, {
		sample("invalid", store.Invalid, solver.Result{Code: solver.BadSymbol, Reason: "why"}, func(r *store.Result) { r.HasAnswer, r.Answer = true, "R" }),
		`{"status":"invalid","reason_code":"bad_symbol","reason":"why","answer":"R"}`,
	}, {
		sample("failed", store.Failed, solver.Result{Code: job.TimeLimit, Reason: "why"}, func(*store.Result) {}),
		`{"status":"failed","reason_code":"time_limit","reason":"why"}`,
	}, {
		sample("failed but winnable", store.Failed, solver.Result{Code: job.TimeLimit, Reason: "why", SurelyWinnable: true, OpenSteps: -1},
			graded("R", solver.Grade{Steps: 23, Note: "a limit"})),
		`{"status":"failed","winnable":true,"reason_code":"time_limit","reason":"why","meta":` + sampleMeta + `,
		"answer":"R","answer_steps":23,"answer_left":0,"answer_note":"a limit"}`,
	},
}

// object returns the fields of some JSON, but for some names.
func object(t *testing.T, text string, without ...string) (fields map[string]any) {
	t.Helper()
	testkit.Check(t, json.Unmarshal([]byte(text), &fields))
	for _, name := range without {
		delete(fields, name)
	}
	return fields
}

func TestEveryColumnComesBack(t *testing.T) {
	t.Parallel()
	s, url := newStore(t)
	for _, c := range samples {
		save(t, s, c.result)
		if got := only(t, s, c.result.ID); got != c.result {
			t.Errorf(" got %+v\nwant %+v", got, c.result)
		}

		inSQL := object(t, testkit.SQL(t, url, "SELECT to_json(r) FROM mazeq.results r WHERE id = '"+c.result.ID+"'"),
			"batch", "maze", "rules", "worker", "solve_us", "submitted_at", "finished_at", "sent_at", "digest", "sample", "grading")
		if printed := object(t, string(c.result.AppendJSON(nil))); !reflect.DeepEqual(printed, inSQL) {
			t.Errorf("JSON has %v\n SQL has %v", printed, inSQL)
		}
		maps.DeleteFunc(inSQL, func(name string, value any) bool {
			return value == nil || slices.Contains([]string{"id", "height", "width", "maze_hash"}, name)
		})
		if want := object(t, c.want); !reflect.DeepEqual(inSQL, want) {
			t.Errorf(" got %v\nwant %v", inSQL, want)
		}
	}
	testkit.WantSQL(t, url, `SELECT DISTINCT batch, maze, height, width, maze_hash = encode(sha256('0.1'), 'hex'), rules->>'doors', worker, solve_us,
		extract(epoch FROM submitted_at), finished_at - sent_at FROM mazeq.results`, "b|0.1|1|3|t|ABCDEF|w|7|1700000000.123456|00:00:00.876544")
	wantCountsToMatch(t, url)
}

// A field that no sample sets could lack its column unnoticed.
func TestTheSamplesSetEveryField(t *testing.T) {
	var paths [][]int
	for _, field := range reflect.VisibleFields(reflect.TypeFor[store.Result]()) {
		paths = append(paths, field.Index)
		if field.Name == "Grade" || field.Name == "Repair" {
			for part := range field.Type.Fields() {
				paths = append(paths, slices.Concat(field.Index, part.Index))
			}
		}
	}
	for _, path := range paths {
		set := false
		for _, c := range samples {
			set = set || !reflect.ValueOf(c.result).FieldByIndex(path).IsZero()
		}
		if !set {
			t.Errorf("no sample sets %s", reflect.TypeFor[store.Result]().FieldByIndex(path).Name)
		}
	}
}

func TestAJobWithNothingInItComesBack(t *testing.T) {
	t.Parallel()
	s, url := newStore(t)
	want := sample("x", store.Invalid, solver.Result{Code: job.BadJob}, func(r *store.Result) {
		r.Maze, r.MazeHash, r.Rules, r.Height, r.Width = "", "", "", 0, 0
	})
	save(t, s, want)
	testkit.WantSQL(t, url, "SELECT num_nonnulls(maze, maze_hash, rules, height, width) FROM mazeq.results", "0")
	got := only(t, s, "x")
	save(t, s, got)
	if got != want || only(t, s, "x") != want {
		t.Errorf(" got %+v\nwant %+v", got, want)
	}
}
