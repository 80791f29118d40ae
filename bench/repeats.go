package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/queue"
)

// oneMap compares run on the scenarios of one map with the release, which solves them with four moves.
func (b *bench) oneMap() {
	const count = 3000
	old, s := b.startServersOf(b.released()), b.startServers()
	defer old.close()
	defer s.close()
	var rows []string
	for _, a := range []atlas{atlases[1], {"caves, 512×512", "caves", 256, 2}} {
		_, path := b.writeScenarios(a, count)
		all := samples{}
		for range *rounds {
			theirs, theirCPU := old.timeRun(path, count)
			ours, ourCPU := s.timeRun(path, count)
			all.add("rate", count/ours)
			all.add("time", theirs/ours)
			all.add("CPU", theirCPU/ourCPU)
		}
		rows = append(rows, fmt.Sprintf("%s\t%.0f\t%.1f×\t%.1f×", a.name, all.median("rate"), all.median("time"), all.median("CPU")))
	}
	printTable("One map: run on 3,000 scenarios", "map\tscenarios/s\ttimes the release\tby the CPU of all processes", strings.Join(rows, "\n"))
}

// timeRun returns seconds, and those of CPU in run and its servers.
func (s *servers) timeRun(path string, count int) (took, cpu float64) {
	s.use()
	s.empty()
	s.checkpoint()
	defer s.checkpoint()
	served := func() time.Duration { return cpuOf(s.nats, false) + cpuOf(s.postgres, true) }
	before, start := served(), time.Now()
	own := run(s.command(s.mazeq, "run", path))
	took, cpu = time.Since(start).Seconds(), (own + served() - before).Seconds()
	if solved := s.number("SELECT sum(solved) FROM mazeq.batches"); solved < count*9/10 {
		check(fmt.Errorf("%s solved only %d of %d", s.mazeq, solved, count))
	}
	return took, cpu
}

// peaks holds a worker to 1.25 times its memory limit plus 64 MiB.
func (b *bench) peaks() {
	s := b.startServers()
	defer s.close()
	stop(s.startWorker()) // which makes the stream
	rows := []string{"work\tmemory limit\tallowed\tpeak\tfailed"}
	measure := func(name string, count int, send func()) {
		for _, limit := range []int{64, 512} {
			s.empty()
			send()
			worker := s.startWorker("--memory-limit", fmt.Sprint(limit, "MiB"), "--time-limit", "20s")
			s.awaitRows(count)
			failed := s.number("SELECT sum(failed) FROM mazeq.batches")
			rows = append(rows, fmt.Sprintf("%s\t%d\t%d\t%.0f\t%d", name, limit, limit*5/4+64, peakOf(worker.Process.Pid), failed))
			stop(worker)
		}
	}
	submit := func(args ...string) func() {
		return func() { run(s.command(s.mazeq, append([]string{"submit"}, args...)...)) }
	}

	const repeats = 4000
	winding := "0" + strings.Repeat(".", 511) + strings.Repeat("\n"+strings.Repeat("#", 511)+".\n"+strings.Repeat(".", 512)+
		"\n."+strings.Repeat("#", 511)+"\n"+strings.Repeat(".", 512), 127)
	measure("one frame of 4,000 jobs on a 509×512 maze, each with a route of 130,000 moves", repeats, func() { sendRepeats(winding[:len(winding)-1]+"1", repeats) })
	_, scenarios := b.writeScenarios(atlases[1], repeats)
	measure("4,000 scenarios on one 512×512 map", repeats, submit(scenarios))

	for _, set := range []levelSet{{"dungeon", 300, 4}, {"picnic", 40, 4}} {
		// Diagonals leave these to the search by layers, which fills the memory soonest.
		flags := append(gen.FindLevelFamily(set.family).Flags(), "--with", "diagonals=clear")
		measure(fmt.Sprintf("%d of %v, with diagonals", set.count, set), set.count, submit(append(flags, b.generateSized(set.family, strconv.Itoa(set.size), set.count))...))
	}
	measure("4 of dungeon 48, analysed", 4, submit("--rules", "dungeon", "--analyze", b.generateSized("dungeon", "48", 4)))
	printTable("Peaks: a worker's memory in MiB", rows...)
}

// sendRepeats publishes one frame, with more jobs than submit would put in it.
func sendRepeats(maze string, count int) {
	jobs := make([]job.Job, count)
	for i := range jobs {
		jobs[i] = job.Job{Batch: "bench", ID: strconv.Itoa(i), Maze: maze, Rules: job.Classic()}
	}
	conn := must(nats.Connect(os.Getenv("NATS_URL")))
	defer conn.Close()
	must(conn.Request("mazeq.jobs."+queue.DefaultQueue, queue.EncodeFrame(jobs), time.Minute))
}
