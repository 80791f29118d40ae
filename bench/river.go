package main

import (
	"context"
	"log"
	"log/slog"
	"os"
	"os/signal"
	"runtime"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"
	"golang.org/x/sync/errgroup"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/job/group"
	"github.com/mazeq/mazeq/internal/queue"
)

// A riverJob has one plain maze, or a frame of them just as mazeq's submit sends.
type riverJob struct {
	ID    string `json:"id,omitempty"`
	Maze  string `json:"maze,omitempty"`
	Frame []byte `json:"frame,omitempty"`
}

func (riverJob) Kind() string { return "mazes" }

func (r riverJob) jobs() []job.Job {
	if r.Frame != nil {
		return must(queue.DecodeFrame(r.Frame)).Jobs
	}
	return []job.Job{{Batch: "bench", ID: r.ID, Maze: r.Maze, Rules: job.Classic()}}
}

// migrateRiver also stores River's arguments the way mazeq stores its mazes.
func migrateRiver(s *servers) {
	quiet := &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)}
	must(must(rivermigrate.New(riverpgxv5.New(s.db), quiet)).Migrate(s.ctx, rivermigrate.DirectionUp, nil))
	s.exec("ALTER TABLE river_job ALTER args SET COMPRESSION lz4, SET (toast_tuple_target = 8160)")
}

func newRiver(config *river.Config) *river.Client[pgx.Tx] {
	config.Logger = slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelError}))
	config.FetchCooldown = river.FetchCooldownMin // the default of 100 ms would cap the rate
	return must(river.NewClient(riverpgxv5.New(must(pgxpool.New(context.Background(), os.Getenv("DATABASE_URL")))), config))
}

// riverSubmit inserts each of mazeq's groups with one COPY, as "frames" or as
// "mazes". Like mazeq's submit, it does not wait for one before it sends the next.
func riverSubmit(args []string) {
	client := newRiver(new(river.Config))
	var inserts errgroup.Group
	inserts.SetLimit(4)
	check(group.Split(context.Background(), readMazes(args[1]), func(jobs []job.Job) error {
		var rows []river.InsertManyParams
		if args[0] == "frames" {
			rows = append(rows, river.InsertManyParams{Args: riverJob{Frame: queue.EncodeFrame(jobs)}})
		} else {
			for _, j := range jobs {
				rows = append(rows, river.InsertManyParams{Args: riverJob{ID: j.ID, Maze: j.Maze}})
			}
		}
		inserts.Go(func() error {
			_, err := client.InsertManyFast(context.Background(), rows)
			return err
		})
		return nil
	}))
	check(inserts.Wait())
}

// riverWorker holds enough "frames" or "mazes" to fill its commits, and solves on every core.
func riverWorker(args []string) {
	held := map[string]int{"frames": 32, "mazes": 2048}[args[0]]
	s, cores, workers := newSolvingStore(held), make(chan struct{}, runtime.GOMAXPROCS(0)), river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(func(_ context.Context, r *river.Job[riverJob]) error {
		saved := make(chan struct{})
		cores <- struct{}{}
		s.solve(r.Args.jobs(), func() { close(saved) })
		<-cores
		<-saved
		return nil
	}))
	client := newRiver(&river.Config{
		Workers: workers, Queues: map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: held}}, FetchPollInterval: 50 * time.Millisecond,
	})

	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	check(client.Start(context.Background()))
	log.Print("started")
	<-interrupted.Done()
	check(client.Stop(context.Background()))
}
