package runner

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/test/testkit"
)

func TestASmallJobRunsBesideOneThatHasAllTheMemory(t *testing.T) {
	r := New(time.Minute, DefaultMemory)
	_, err := r.budget.take(t.Context(), DefaultMemory)
	testkit.Check(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
	defer cancel()
	if got, err := r.Solve(ctx, &job.Job{Maze: "01", Rules: job.Classic()}); err != nil || got.Status != job.Solved {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestASearchGrowsUnlessItsNeighboursHaveTheMemory(t *testing.T) {
	b := newBudget(64 << 20)
	search, err := b.take(t.Context(), 4<<20)
	testkit.Check(t, err)
	search.deadline = sinceEpoch() + time.Hour
	neighbour, err := b.take(t.Context(), 32<<20)
	testkit.Check(t, err)

	if got := search.Lend(32 << 20); got != 32<<20 || search.Err() != nil {
		t.Errorf("with 32 MiB free, it got %d and %v", got, search.Err())
	}
	if got := search.Lend(33 << 20); got != 32<<20 || !errors.Is(search.Err(), errCrowdedOut) {
		t.Errorf("with none free, it got %d and %v", got, search.Err())
	}
	search.release()
	neighbour.release()
	if !b.main.TryAcquire(b.size) {
		t.Error("some memory was not given back")
	}
}

func TestAResultDoesNotDependOnTheNeighbours(t *testing.T) {
	r := New(time.Hour, 64<<20)
	level := &job.Job{Maze: gen.FindLevelFamily("dungeon").Level(12, 1, 43), Rules: rules(t, `"dungeon"`), Analyze: true}
	alone, err := r.Solve(t.Context(), level)
	if err != nil || alone.TrapSteps == 0 {
		t.Fatalf("got %+v, %v", alone.Result, err)
	}

	neighbour, err := r.budget.take(t.Context(), 58<<20)
	testkit.Check(t, err)
	small, err := r.budget.take(t.Context(), r.budget.first(0))
	testkit.Check(t, err)
	if err := r.solveWithin(small, level, new(job.Result)); !errors.Is(err, errCrowdedOut) {
		t.Fatalf("a search for the trap in 6 MiB gives %v", err)
	}
	small.release()
	time.AfterFunc(50*time.Millisecond, neighbour.release)
	if crowded, err := r.Solve(t.Context(), level); err != nil || crowded.Result != alone.Result {
		t.Errorf("got %+v, %v; alone it is %+v", crowded.Result, err, alone.Result)
	}
}
