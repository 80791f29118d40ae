package main

import (
	"context"
	"log"
	"log/slog"
	"os"
	"os/signal"
	"runtime"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"github.com/mazeq/mazeq/internal/job"
)

type riverMaze struct {
	ID   string `json:"id"`
	Maze string `json:"maze"`
}

type riverJob struct {
	Mazes []riverMaze `json:"mazes"`
}

func (riverJob) Kind() string { return "mazes" }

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

// riverSubmit inserts about a thousand mazes with each COPY.
func riverSubmit(args []string) {
	perJob, client := must(strconv.Atoi(args[0])), newRiver(new(river.Config))
	var jobs []river.InsertManyParams
	var mazes []riverMaze
	flush := func(all bool) {
		if len(mazes) == perJob || all && len(mazes) > 0 {
			jobs, mazes = append(jobs, river.InsertManyParams{Args: riverJob{mazes}}), nil
		}
		if len(jobs)*perJob >= 1000 || all && len(jobs) > 0 {
			must(client.InsertManyFast(context.Background(), jobs))
			jobs = nil
		}
	}
	check(readMazes(args[1])(func(j job.Job) error {
		mazes = append(mazes, riverMaze{j.ID, j.Maze})
		flush(false)
		return nil
	}))
	flush(true)
}

// riverWorker holds about 2,000 mazes at once, as many as fill its commits,
// and solves on every core.
func riverWorker(args []string) {
	held := 2048 / must(strconv.Atoi(args[0]))
	s, cores, workers := newSolvingStore(held), make(chan struct{}, runtime.GOMAXPROCS(0)), river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(func(_ context.Context, r *river.Job[riverJob]) error {
		jobs := make([]job.Job, len(r.Args.Mazes))
		for i, m := range r.Args.Mazes {
			jobs[i] = job.Job{Batch: "bench", ID: m.ID, Maze: m.Maze, Rules: job.Classic()}
		}
		saved := make(chan struct{})
		cores <- struct{}{}
		s.solve(jobs, func() { close(saved) })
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
