package main

import (
	"context"
	"os"
	"runtime"
	"runtime/debug"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/input"
	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/job/group"
	"github.com/mazeq/mazeq/internal/job/runner"
)

// peers are the processes that this program starts itself as. They have
// mazeq's reader, solver, table, group commit and collector setting, so that
// only the queue differs.
var peers = map[string]func(args []string){"loop": loop, "river-submit": riverSubmit, "river-worker": riverWorker}

const gcPercent = 300

func readMazes(path string) job.Source {
	debug.SetGCPercent(gcPercent)
	return must(input.Reader{Options: file.Options{Batch: "bench"}}.Source([]string{path}))
}

// A solvingStore solves jobs, and saves whatever is ready in one transaction.
type solvingStore struct {
	runner *runner.Runner
	solved chan solvedJobs
}

type solvedJobs struct {
	results []job.Result
	saved   func()
}

func newSolvingStore(backlog int) *solvingStore {
	debug.SetGCPercent(gcPercent)
	s := &solvingStore{runner.New(runner.DefaultTimeLimit, runner.DefaultMemory), make(chan solvedJobs, backlog)}
	database := must(db.Open(os.Getenv("DATABASE_URL")))
	for range min(runtime.GOMAXPROCS(0), 4) {
		go s.commit(database)
	}
	return s
}

func (s *solvingStore) commit(database *db.DB) {
	var results []job.Result
	for first := range s.solved {
		group := []solvedJobs{first}
		results = append(results[:0], first.results...)
		for ready := true; ready && len(results) < 2000; {
			select {
			case next := <-s.solved:
				group, results = append(group, next), append(results, next.results...)
			default:
				ready = false
			}
		}
		must(database.Save(context.Background(), results))
		for _, g := range group {
			g.saved()
		}
	}
}

func (s *solvingStore) solve(jobs []job.Job, saved func()) {
	results := make([]job.Result, len(jobs))
	for i := range jobs {
		results[i] = must(s.runner.Solve(context.Background(), &jobs[i]))
	}
	s.solved <- solvedJobs{results, saved}
}

// loop solves and stores a file with no queue.
func loop(args []string) {
	s := newSolvingStore(50)
	var pool errgroup.Group
	var unsaved sync.WaitGroup
	pool.SetLimit(runtime.GOMAXPROCS(0))
	check(group.Split(context.Background(), readMazes(args[0]), func(jobs []job.Job) error {
		unsaved.Add(1)
		pool.Go(func() error { s.solve(jobs, unsaved.Done); return nil })
		return nil
	}))
	unsaved.Wait()
}
