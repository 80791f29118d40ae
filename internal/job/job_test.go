package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mazeq/mazeq/solver"
)

func rules(t *testing.T, text string) *Rules {
	t.Helper()
	r, err := ParseRules(text)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestRulesCompareByMeaning(t *testing.T) {
	digest := func(text string) Digest { return (&Job{Maze: "01", Rules: rules(t, text)}).Digest() }
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{`"zelda"`, `{"exit_needs":"++","keys":"+","exit":"g","start":"A","floor":"32.1","wall":"w","doors":null}`, true},
		{`"classic"`, `{"wall":"#","floor":".","start":"0","exit":"1","keys":"fedcba","doors":"FEDCBA","goal":"exit"}`, true},
		{`"classic"`, `{"wall":"#","floor":".","start":"0","exit":"1","keys":"fedcba","doors":"ABCDEF"}`, false},
		{`"classic"`, `"letters"`, false},
		{`{"start":"0","exit":"1","wall":"#"}`, `{"start":"0","exit":"1","floor":"#"}`, false},
	} {
		if same := digest(c.a) == digest(c.b); same != c.same {
			t.Errorf("%s and %s: same is %t", c.a, c.b, same)
		}
	}
}

func TestBadRules(t *testing.T) {
	for text, want := range map[string]string{
		`{"walls":"#"}`:          `unknown field "walls"`,
		`{"wall":["#"]}`:         `"wall" must be a string`,
		`{"wall":"#","wall":""}`: "not valid JSON: duplicate",
		`{"wall":`:               "not valid JSON: it ends too soon",
		`7`:                      "a preset's name or an object",
		`{}`:                     "inherits nothing",
	} {
		if _, err := ParseRules(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func FuzzRules(f *testing.F) {
	for _, seed := range []string{`"zelda"`, `{"start":"é","exit":"11","keys":"ab","doors":"A","exit_needs":"b"}`, `{"goal":"all-keys","start":"\u0000"}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if first, err := ParseRules(text); err == nil {
			if again := rules(t, first.JSON); again.JSON != first.JSON || again.meaning != first.meaning || checkJSONB(first.JSON) != nil {
				t.Fatalf("%s does not survive being stored as %s", text, first.JSON)
			}
		}
	})
}

func TestVet(t *testing.T) {
	for _, c := range []struct {
		job  Job
		code solver.Code
		want string
	}{
		{Job{ID: strings.Repeat("é", 256), Meta: `"` + strings.Repeat("x", MaxMeta-2) + `"`}, "", ""},
		{Job{Meta: `["\\u0000", "\ud83d\ude00", 1e1000, {"a":1,"a":2}]`}, "", ""},
		{Job{ID: "x" + strings.Repeat("é", 256)}, solver.TooLarge, "the id has 513 bytes; the limit is 512"},
		{Job{Batch: "a\x00"}, BadJob, "holds a NUL"},
		{Job{Meta: `"` + strings.Repeat("x", MaxMeta) + `"`}, solver.TooLarge, "the limit is 65536"},
		{Job{Meta: `{"\u0000":1}`}, BadJob, `\u0000`},
		{Job{Meta: `"\ud800"`}, BadJob, "surrogate"},
		{Job{Meta: "\"\xff\""}, BadJob, "UTF-8"},
		{Job{Meta: `[1e999999]`}, BadJob, "exponent"},
		{Job{Meta: `1 2`}, BadJob, "text follows"},
		{Job{Meta: strings.Repeat("[", 300) + strings.Repeat("]", 300)}, BadJob, "nested deeper"},
	} {
		j := c.job
		j.EnforceLimits()
		if got := cmp.Or(j.Fault, new(Fault)); got.Code != c.code || !strings.Contains(got.Reason, c.want) {
			t.Errorf("%.60v: got %+v, want %s and %q", c.job, j.Fault, c.code, c.want)
		}
		j.Fault = nil
		if j.EnforceLimits(); j.Fault != nil {
			t.Errorf("%.60v is still not storable: %s", c.job, j.Fault.Reason)
		}
	}
}

func TestRedo(t *testing.T) {
	j := Job{Batch: "b", ID: "x", Maze: "01", Rules: Classic(), Analyze: true, Meta: "[" + strings.Repeat("1,", 30_000) + "1]"}
	stored := j.FailedResult(TimeLimit, "")
	stored.Meta = strings.ReplaceAll(j.Meta, ",", ", ")
	if got, ok := Redo(&stored); !ok || got.Meta != j.Meta || got.Digest() != j.Digest() || !got.Analyze {
		t.Errorf("got %t, %.80v", ok, got)
	}
	if _, ok := Redo(new(LostResult("b", "x", j.Digest(), ""))); ok {
		t.Error("a job with no maze was made again")
	}
}

// tour has some keys on open ground, and a search that grows as 2^keys.
func tour(t *testing.T, keys int) *Job {
	t.Helper()
	maze := []byte(strings.Repeat(strings.Repeat(".", 30)+"\n", 30))
	for i := range keys {
		maze[(i*i+1)%30*31+(i*7+2)%30] = byte('a' + i)
	}
	maze[0] = '@'
	return &Job{Maze: string(maze[:len(maze)-1]), Rules: rules(t, `"all-keys"`)}
}

func TestRunnerOutcomes(t *testing.T) {
	for name, c := range map[string]struct {
		runner *Runner
		job    *Job
		status Status
		code   solver.Code
	}{
		"time":               {NewRunner(time.Millisecond, DefaultMemory), tour(t, 26), Failed, TimeLimit},
		"memory":             {NewRunner(time.Hour, 8<<20), tour(t, 26), Failed, solver.MemoryLimit},
		"outgrows its share": {NewRunner(time.Hour, DefaultMemory), tour(t, 16), Solved, ""},
		"share is too small": {NewRunner(time.Hour, 5<<20), tour(t, 16), Failed, solver.MemoryLimit},
		"panic":              {NewRunner(time.Hour, DefaultMemory), &Job{Maze: "01", Rules: new(Rules)}, Failed, Crashed},
		"invalid":            {NewRunner(time.Hour, DefaultMemory), &Job{Maze: "0\x001", Rules: Classic()}, Invalid, solver.BadSymbol},
	} {
		got, err := c.runner.Solve(t.Context(), c.job)
		if err != nil || got.Status != c.status || got.Code != c.code || got.Maze != Storable(c.job.Maze) {
			t.Errorf("%s: got %s, %s, %v", name, got.Status, got.Code, err)
		}
	}

	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(time.Millisecond, cancel)
	if _, err := NewRunner(time.Hour, DefaultMemory).Solve(ctx, tour(t, 26)); !errors.Is(err, context.Canceled) {
		t.Errorf("a stopped search gives %v; it must not become a failed job", err)
	}
}

func TestGroupsKeepOrderAndLimits(t *testing.T) {
	var want, got []string
	broken := errors.New("broken")
	err := Groups(t.Context(), func(emit func(Job) error) error {
		for i := range 2000 {
			want = append(want, fmt.Sprint(i))
			if err := emit(Job{ID: fmt.Sprint(i), Maze: strings.Repeat(".", i%500/499*minGroupBytes)}); err != nil {
				return err
			}
		}
		return broken
	}, func(group []Job) error {
		size := 0
		for _, j := range group {
			got, size = append(got, j.ID), size+j.Size()
		}
		if len(group) > 256 || len(group) > 1 && size > minGroupBytes {
			t.Errorf("a group of %d jobs and %d bytes", len(group), size)
		}
		return nil
	})
	if !errors.Is(err, broken) || !slices.Equal(got, want) {
		t.Errorf("got %d jobs and %v; want all 2000 in order, and then the source's error", len(got), err)
	}
}

func TestGroupsGrowWithTheInputUpToALimit(t *testing.T) {
	sent, largest := 0, 0
	err := Groups(t.Context(), func(emit func(Job) error) error {
		for range 200_000 {
			if err := emit(Job{}); err != nil {
				return err
			}
		}
		return nil
	}, func(group []Job) error {
		if sent += len(group); len(group) > max(256, sent/64) {
			t.Errorf("a group of %d of the first %d jobs is too large a share", len(group), sent)
		}
		largest = max(largest, len(group))
		return nil
	})
	if err != nil || largest != 1024 {
		t.Errorf("the largest group has %d jobs (%v); want 1024", largest, err)
	}
}

func TestGroupsDoNotWaitForASlowSource(t *testing.T) {
	delivered := make(chan struct{})
	err := Groups(t.Context(), func(emit func(Job) error) error {
		err := emit(Job{})
		<-delivered // for ever, if the lone job waits for a full group
		return err
	}, func([]Job) error { close(delivered); return nil })
	if err != nil {
		t.Error(err)
	}
}
