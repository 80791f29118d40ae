package control

import (
	"testing"
	"time"

	"github.com/mazeq/mazeq/internal/db"
)

func TestTimeLeftGoesByTheWorkersOfABatchThatIsBeingWorked(t *testing.T) {
	now := time.Now()
	workers := []db.Worker{{Queue: "q", SeenAt: now, JobsPerSecond: 30}, {Queue: "q", SeenAt: now, JobsPerSecond: 20}, {Queue: "other", SeenAt: now, JobsPerSecond: 900}}
	for updated, want := range map[time.Time]time.Duration{now: 20 * time.Second, now.Add(-time.Hour): 0, {}: 0} {
		if got := timeLeft(db.Batch{UpdatedAt: updated}, Pending{Jobs: 1000, Queues: []string{"q"}}, workers); got != want {
			t.Errorf("updated at %v: got %v, want %v", updated, got, want)
		}
	}
}
