package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

// stalls times the ways in which a poor link or a slow maze could hold jobs up.
func (b *bench) stalls() {
	s := b.startServers()
	defer s.close()
	all := samples{}
	for range *rounds {
		for _, measure := range []func(samples){s.silentPostgres, s.slowNATS, s.slowMessage, s.besideAHardMaze} {
			s.empty()
			measure(all)
		}
	}
	printTable("Stalls",
		fmt.Sprintf("60,000 jobs, two workers, one's link to Postgres goes silent: last row after\t%.1f s", all.median("silent")),
		fmt.Sprintf("submit of 8 MB at 3 Mbit/s, over the time that the link needs\t%.2f×", all.median("slow")),
		fmt.Sprintf("16 jobs of 1 s in one message at --concurrency 4: first and last row after\t%.1f s and %.1f s", all.median("first"), all.median("last")),
		fmt.Sprintf("a trivial job beside a search that has all the memory\t%.2f s", all.median("beside")),
		fmt.Sprintf("peak of a worker on searches that pass --memory-limit 128MiB\t%.0f MiB", all.median("peak")))
}

// write puts some text in a file, and returns its path.
func (b *bench) write(name, text string) string {
	path := filepath.Join(b.dir, name)
	check(os.WriteFile(path, []byte(text), 0o644))
	return path
}

func (b *bench) hardJobs(count int) (path string) {
	var jobs strings.Builder
	for i := range count {
		fmt.Fprintln(&jobs, testkit.HardJob(fmt.Sprint(i)))
	}
	return b.write("hard.jsonl", jobs.String())
}

// timed runs mazeq, and returns the seconds that it took.
func (s *servers) timed(args ...string) float64 {
	start := time.Now()
	run(s.command(s.mazeq, args...))
	return time.Since(start).Seconds()
}

func (s *servers) silentPostgres(all samples) {
	const jobs = 60_000
	owner := new(testkit.Owner)
	defer owner.End()
	link := testkit.NewLink(owner, s.variables["DATABASE_URL"])
	defer stop(s.startWorker())
	defer stop(s.startWorker("--database-url", link.URL))
	defer link.Mend()

	s.timed("submit", s.generate("scatter", 50, jobs))
	link.Silence()
	start := time.Now()
	if s.rows() == jobs {
		check(fmt.Errorf("all %d jobs were stored before the link went silent", jobs))
	}
	s.awaitRows(jobs)
	all.add("silent", time.Since(start).Seconds())
}

func (s *servers) slowNATS(all samples) {
	const jobs, size, bitsPerSecond = 9, 900_000, 3_000_000
	owner := new(testkit.Owner)
	defer owner.End()
	link := testkit.NewLink(owner, s.variables["NATS_URL"])
	link.Slow(bitsPerSecond)
	var mazes strings.Builder
	for i := range jobs { // a frame would hold equal ones once
		mazes.WriteString("0" + strings.Repeat("a", size+i) + "1\n\n")
	}
	unpackable := s.write("wide.txt", mazes.String())
	all.add("slow", s.timed("submit", "--batch", "slow", "--nats-url", link.URL, unpackable)/(8.0*jobs*size/bitsPerSecond))
	s.timed("cancel", "slow")
}

func (s *servers) slowMessage(all samples) {
	path := s.hardJobs(16)
	worker := s.startWorker("--concurrency", "4", "--time-limit", "1s")
	start := time.Now()
	s.timed("submit", path)
	s.awaitRows(1)
	all.add("first", time.Since(start).Seconds())
	s.awaitRows(16)
	all.add("last", time.Since(start).Seconds())
	stop(worker)

	worker = s.startWorker("--memory-limit", "128MiB")
	s.timed("submit", s.hardJobs(4))
	s.awaitRows(20)
	all.add("peak", peakOf(worker.Process.Pid))
	stop(worker)
}

func (s *servers) besideAHardMaze(all samples) {
	defer stop(s.startWorker("--concurrency", "2", "--memory-limit", "4GiB"))
	s.timed("submit", "--batch", "hard", s.hardJobs(1))
	time.Sleep(time.Second) // for it to outgrow its first share
	all.add("beside", s.timed("submit", "--wait", s.write("trivial.txt", "01")))
	s.timed("cancel", "hard")
}
