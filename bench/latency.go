package main

import (
	"fmt"
	"os"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/riverqueue/river"

	"github.com/mazeq/mazeq/internal/gen"
)

// latency sends one job at a time to an idle system, and polls for its row.
func (b *bench) latency() {
	s := b.startServers()
	defer s.close()
	migrateRiver(s)
	defer stop(s.startWorker())
	defer stop(startWorker(b.command(must(os.Executable()), "river-worker", "mazes")))
	conn := must(nats.Connect(os.Getenv("NATS_URL")))
	defer conn.Close()
	js, client, all := must(jetstream.New(conn)), newRiver(new(river.Config)), samples{}

	for i := range 100 * *rounds {
		maze, _ := gen.Series{Family: gen.Mixed, Height: 50, Width: 50}.Maze(i)
		for name, send := range map[string]func(){
			"mazeq": func() { must(js.Publish(b.ctx, "mazeq.jobs.default", fmt.Appendf(nil, `{"maze":%q}`, maze))) },
			"River": func() { must(client.Insert(b.ctx, riverJob{ID: fmt.Sprint(i), Maze: maze}, nil)) },
		} {
			time.Sleep(20 * time.Millisecond)
			before, start := s.rows(), time.Now()
			for send(); s.rows() == before; {
				time.Sleep(50 * time.Microsecond)
			}
			all.add(name, time.Since(start).Seconds()*1000)
		}
	}
	printTable("Latency: one job, from publish to row",
		fmt.Sprintf("mazeq\t%.1f ms", all.median("mazeq")), fmt.Sprintf("River\t%.1f ms", all.median("River")))
}
