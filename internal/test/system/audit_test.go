package system

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/test/oracle"
	"github.com/mazeq/mazeq/internal/test/testkit"
)

// A knownMaze has an answer that owes nothing to the solver.
type knownMaze struct {
	text, rules string
	status      string
	steps       int // -1 for none
	oracle      *oracle.Maze
}

var generatedMazes = sync.OnceValue(func() (mazes []*knownMaze) {
	for i := range *faultMazes {
		text, _ := gen.Series{Family: gen.Mixed, Height: 20, Width: 20, Seed: *faultSeed}.Maze(i)
		maze := &knownMaze{text: text, rules: "classic", status: "solved", oracle: oracle.New(job.Classic().Rules, text)}
		maze.steps = maze.oracle.Steps()
		if maze.steps < 0 {
			maze.status = "unsolvable"
		}
		mazes = append(mazes, maze)
	}
	return mazes
})

func (f *fleet) ordinaryMazes(count int) []*knownMaze {
	mazes := make([]*knownMaze, count)
	for i := range mazes {
		mazes[i] = f.ordinary[(len(f.sent)+i)%len(f.ordinary)]
	}
	return mazes
}

func (m *knownMaze) isAnswer(status string, steps int, route string) bool {
	if status != m.status || steps != m.steps {
		return false
	}
	if status != "solved" {
		return true
	}
	_, err := m.oracle.Replay(route)
	return err == nil && len(route) == steps
}

const totalQuery = "SELECT coalesce(sum(total), 0) FROM mazeq.batches WHERE batch = 'faults'"

// watchRows returns a function that ends the watch, and gives the longest
// stretch in which Postgres was up and gained no row.
func (f *fleet) watchRows() func() time.Duration {
	ctx, stop := context.WithCancel(f.Context())
	result := make(chan time.Duration, 1)
	go func() {
		var longest time.Duration
		for last, since := "", time.Now(); ctx.Err() == nil; time.Sleep(250 * time.Millisecond) {
			total, err := testkit.TrySQL(f.db, "SELECT sum(total) FROM mazeq.batches")
			if err == nil {
				longest = max(longest, time.Since(since))
			}
			if err != nil || total != last {
				last, since = total, time.Now()
			}
		}
		result <- longest
	}()
	return sync.OnceValue(func() time.Duration { stop(); return <-result })
}

// drain waits until every job has a row and the queue is idle, or nothing moves any more.
func (f *fleet) drain() {
	for last, still := "", time.Now(); time.Since(still) < testkit.Patience; time.Sleep(100 * time.Millisecond) {
		total := testkit.SQL(f, f.db, totalQuery)
		if total != last {
			last, still = total, time.Now()
		}
		if total == strconv.Itoa(len(f.sent)) && f.queueIsIdle() {
			return
		}
	}
}

func (f *fleet) queueIsIdle() bool {
	stream, consumers := f.state()
	return stream != nil && !slices.ContainsFunc(consumers, func(c *jetstream.ConsumerInfo) bool { return c.NumPending > 0 || c.NumAckPending > 0 })
}

// audit compares every row with what was sent.
func (f *fleet) audit() {
	f.drain()
	stretch := f.stretch().Round(100 * time.Millisecond)
	lost, doubled, wrong := f.countErrors()
	f.Logf("%d jobs: %d lost, %d doubled, %d wrong; at most %v without a new row", len(f.sent), lost, doubled, wrong, stretch)
	if lost+doubled+wrong > 0 {
		f.Fail()
		_, consumers := f.state()
		for _, c := range consumers {
			f.Logf("consumer %s: %d waiting, %d leased", c.Name, c.NumPending, c.NumAckPending)
		}
	}
	testkit.WantSQL(f, f.db, totalQuery, strconv.Itoa(len(f.sent)))
	f.auditReplaced()
	for _, report := range must(filepath.Glob(f.dir + "/race.*")) {
		f.Errorf("%s", must(os.ReadFile(report)))
	}
}

func (f *fleet) countErrors() (lost, doubled, wrong int) {
	conn := must(pgx.Connect(f.Context(), f.db))
	defer conn.Close(f.Context())
	rows, _ := conn.Query(f.Context(), `SELECT id::int, maze, status, coalesce(steps, -1), coalesce(route, ''), coalesce(reason, '')
		FROM mazeq.results WHERE batch = 'faults'`)
	var id, steps int
	var maze, status, route, reason string
	seen := make([]int, len(f.sent))
	must(pgx.ForEachRow(rows, []any{&id, &maze, &status, &steps, &route, &reason}, func() error {
		seen[id]++
		if maze == f.sent[id].text && f.sent[id].isAnswer(status, steps, route) {
			return nil
		}
		if wrong == 0 {
			f.Logf("job %d is %s in %d steps: %s", id, status, steps, reason)
		}
		wrong++
		return nil
	}))
	for _, n := range seen {
		lost, doubled = lost+max(0, 1-n), doubled+max(0, n-1)
	}
	return lost, doubled, wrong
}
