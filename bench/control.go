package main

import (
	"flag"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/mazeq/mazeq/client"
	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/internal/job"
)

var backlogJobs = flag.Int("backlog", 1_000_000, "how many jobs control queues")

const smallMaze = "0.#.1\n#.#F#\nf...."

// control times what a user can do about a backlog of small jobs.
func (b *bench) control() {
	s := b.startServers()
	defer s.close()
	conn := must(nats.Connect(s.variables["NATS_URL"]))
	defer conn.Close()
	js, all := must(jetstream.New(conn)), samples{}
	backlog, one := b.write("backlog.txt", strings.Repeat(smallMaze+"\n\n", *backlogJobs)), b.write("one.txt", "01")

	// drain returns the seconds from the start of a worker until the stream is empty.
	drain := func(meanwhile func()) float64 {
		start := time.Now()
		defer stop(s.startWorker())
		meanwhile()
		for must(js.Stream(b.ctx, "MAZEQ")).CachedInfo().State.Msgs > 0 {
			time.Sleep(10 * time.Millisecond)
		}
		return time.Since(start).Seconds()
	}
	cancel := func() { s.timed("cancel", "backlog") }

	for range *rounds {
		s.empty()
		s.timed("submit", "--batch", "backlog", backlog)
		solving := drain(func() {
			all.add("urgent", s.timed("submit", "--wait", "--urgent", one))
			all.add("run", s.timed("run", one))
		})
		s.empty()
		s.timed("submit", "--batch", "backlog", backlog)
		all.add("cancel", solving/drain(cancel))
		s.empty()
		s.publishJSON(js, "backlog", *backlogJobs)
		solving = drain(func() {})
		s.empty()
		s.publishJSON(js, "backlog", *backlogJobs)
		all.add("cancel JSON", solving/drain(cancel))
		all.add("search", s.stopASearch(one))
		all.add("client", s.clientOverCommand())
	}
	printTable(fmt.Sprintf("Control: behind a backlog of %d small jobs", *backlogJobs),
		fmt.Sprintf("submit --wait --urgent of one maze\t%.2f s", all.median("urgent")),
		fmt.Sprintf("run of one maze\t%.2f s", all.median("run")),
		fmt.Sprintf("cancel clears it, times as fast as solving\t%.1f×", all.median("cancel")),
		fmt.Sprintf("the same, if another client sent it as JSON\t%.1f×", all.median("cancel JSON")),
		fmt.Sprintf("from a cancel of a running search to the next job's row\t%.2f s", all.median("search")),
		fmt.Sprintf("the package client's rate of submitting, over the command's\t%.2f×", all.median("client")))
}

func (s *servers) publishJSON(js jetstream.JetStream, batch string, count int) {
	const perMessage = 1000
	for first := 0; first < count; first += perMessage {
		var message []byte
		for id := first; id < min(count, first+perMessage); id++ {
			message = fmt.Appendf(message, `{"batch": %q, "id": %d, "maze": %q}`+"\n", batch, id, smallMaze)
		}
		must(js.Publish(s.ctx, "mazeq.jobs.default", message))
	}
}

func (s *servers) stopASearch(next string) (seconds float64) {
	defer stop(s.startWorker("--concurrency", "1", "--memory-limit", "4GiB"))
	s.timed("submit", "--batch", "hard", s.hardJobs(1))
	time.Sleep(time.Second)
	return s.timed("cancel", "hard") + s.timed("submit", "--wait", next)
}

// clientOverCommand has no worker up, so that only the submitting is timed.
func (s *servers) clientOverCommand() float64 {
	count := *backlogJobs / 10
	path := s.generate(gen.Mixed, 50, count)
	var jobs []client.Job
	check(readMazes(path)(func(j job.Job) error {
		jobs = append(jobs, client.Job{ID: j.ID, Maze: j.Maze})
		return nil
	}))
	runtime.GC()
	defer s.timed("cancel", "rate")

	start := time.Now()
	c := must(client.New(client.Config{NATSURL: s.variables["NATS_URL"]}))
	defer c.Close()
	must(c.Submit(s.ctx, "rate", slices.Values(jobs), client.SubmitOptions{}))
	byClient := time.Since(start).Seconds()
	return s.timed("submit", "--batch", "rate", path) / byClient
}
