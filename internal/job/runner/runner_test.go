package runner

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

func rules(t *testing.T, text string) *job.Rules {
	t.Helper()
	r, err := job.ParseRules(text)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// tour has some keys on open ground, and a search that grows as 2^keys.
func tour(t *testing.T, keys int) *job.Job {
	t.Helper()
	maze := []byte(strings.Repeat(strings.Repeat(".", 30)+"\n", 30))
	for i := range keys {
		maze[(i*i+1)%30*31+(i*7+2)%30] = byte('a' + i)
	}
	maze[0] = '@'
	return &job.Job{Maze: string(maze[:len(maze)-1]), Rules: rules(t, `"all-keys"`)}
}

func TestRunnerOutcomes(t *testing.T) {
	for name, c := range map[string]struct {
		runner *Runner
		job    *job.Job
		status job.Status
		code   solver.Code
	}{
		"time":               {New(time.Millisecond, DefaultMemory), tour(t, 26), job.Failed, job.TimeLimit},
		"memory":             {New(time.Hour, 8<<20), tour(t, 26), job.Failed, solver.MemoryLimit},
		"outgrows its share": {New(time.Hour, DefaultMemory), tour(t, 19), job.Solved, ""},
		"share is too small": {New(time.Hour, 5<<20), tour(t, 19), job.Failed, solver.MemoryLimit},
		"panic":              {New(time.Hour, DefaultMemory), &job.Job{Maze: "01", Rules: new(job.Rules)}, job.Failed, job.Crashed},
		"invalid":            {New(time.Hour, DefaultMemory), &job.Job{Maze: "0\x001", Rules: job.Classic()}, job.Invalid, solver.BadSymbol},
	} {
		got, err := c.runner.Solve(t.Context(), c.job)
		if err != nil || got.Status != c.status || got.Code != c.code || got.Maze != job.Storable(c.job.Maze) {
			t.Errorf("%s: got %s, %s, %v", name, got.Status, got.Code, err)
		}
	}

	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(time.Millisecond, cancel)
	if _, err := New(time.Hour, DefaultMemory).Solve(ctx, tour(t, 26)); !errors.Is(err, context.Canceled) {
		t.Errorf("a stopped search gives %v; it must not become a failed job", err)
	}
}

// Each key but the first is walled in behind the door of the one before. That
// fixes their order, while open_steps is a tour of them all.
func TestAnAnswerOutlivesItsAnalysis(t *testing.T) {
	const side = 41
	maze := []byte(strings.Repeat(strings.Repeat(".", side)+"\n", side))
	maze[0], maze[1] = '@', 'a'
	for i := 1; i < 26; i++ {
		place := i * 37 % 100
		at := (place/10*4+2)*(side+1) + place%10*4 + 2
		copy(maze[at-1:], []byte{'#', byte('a' + i), byte('A' + i - 1)})
		maze[at-side-1], maze[at+side+1] = '#', '#'
	}
	j := &job.Job{Maze: string(maze[:len(maze)-1]), Rules: rules(t, `"all-keys"`), Analyze: true}

	for limit, r := range map[string]*Runner{"memory": New(time.Hour, 8<<20), "time": New(time.Second, DefaultMemory)} {
		got, err := r.Solve(t.Context(), j)
		if err != nil || got.Status != job.Solved || got.KeyOrder != "abcdefghijklmnopqrstuvwxyz" || !got.Unknown.Has(solver.FactOpenSteps) {
			t.Errorf("at the %s limit, got %s, %+v, %v", limit, got.Status, got.Result, err)
		}
	}
}
