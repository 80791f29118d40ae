package runner

import (
	"context"
	"testing"
	"time"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/testkit"
	"github.com/mazeq/mazeq/store"
)

func TestASmallJobRunsBesideOneThatHasAllTheMemory(t *testing.T) {
	r := New(time.Minute, DefaultMemory)
	_, err := r.budget.take(t.Context(), DefaultMemory)
	testkit.Check(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
	defer cancel()
	if got, err := r.Solve(ctx, &job.Job{Maze: "01", Rules: job.Classic()}); err != nil || got.Status != store.Solved {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestSharesGrowToTheWholeWhateverTheNeighbours(t *testing.T) {
	for callers, want := range map[int][]int64{1: {4, 512}, 4: {4, 128, 512}, 100: {4, 512}} {
		b := newBudget(512 << 20)
		for range callers {
			b.enter()
		}
		share := b.first(0)
		for _, mebibytes := range want {
			if share != mebibytes<<20 {
				t.Errorf("with %d callers, a share is %d MiB, want %d", callers, share>>20, mebibytes)
			}
			share = b.after(share)
		}
	}
}
