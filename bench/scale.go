package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/mazeq/mazeq/internal/gen"
)

// scaling compares one worker with two. Large mazes also keep the servers busy,
// which share the cores; tours cost them next to nothing.
func (b *bench) scaling() {
	s := b.startServers()
	defer s.close()
	defer stop(s.startWorker("--concurrency", "1"))
	var rows []string
	for _, c := range []struct {
		name, path string
		count      int
	}{
		{"tours of 17 keys", b.tours(17, 1000), 1000},
		{"tours of 11 keys", b.tours(11, 2000), 2000},
		{"rooms, 300×300", b.generate("rooms", 300, 600), 600},
	} {
		all := samples{}
		for range *rounds {
			s.empty()
			one := s.rate("one", c.path, c.count)
			second := s.startWorker("--concurrency", "1")
			all.add("ratio", s.rate("two", c.path, c.count)/one)
			stop(second)
		}
		rows = append(rows, fmt.Sprintf("%s\t%.2f×", c.name, all.median("ratio")))
	}
	printTable("Scaling: two workers over one", rows...)
}

// tours writes small open mazes whose keys must all be fetched.
func (b *bench) tours(keys, count int) (path string) {
	const side = 20
	rng := rand.New(rand.NewPCG(1, 2))
	var jobs []byte
	for range count {
		cells := []byte("@" + "abcdefghijklmnopqrstuvwxyz"[:keys] + strings.Repeat(".", side*side-1-keys))
		rng.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
		jobs = fmt.Appendf(jobs, `{"rules": "all-keys", "maze": %q}`+"\n", bytes.Join(slices.Collect(slices.Chunk(cells, side)), []byte("\n")))
	}
	path = filepath.Join(b.dir, fmt.Sprintf("tours.%d.jsonl", keys))
	check(os.WriteFile(path, jobs, 0o644))
	return path
}

// memory reports the peaks of solve, submit and worker.
func (b *bench) memory() {
	_, few := runWatched(b.command(b.mazeq, "solve", "--json", b.generate("scatter", 20, 100_000)))
	_, many := runWatched(b.command(b.mazeq, "solve", "--json", b.generate("scatter", 20, 1_000_000)))
	rows := []string{fmt.Sprintf("solve, 100,000 and 1,000,000 mazes in a file\t%.0f and %.0f", few, many)}

	s := b.startServers()
	defer s.close()
	backlog := func(name string, count int, paths ...string) {
		s.empty()
		_, submit := runWatched(b.command(b.mazeq, append([]string{"submit"}, paths...)...))
		worker := s.startWorker()
		s.awaitRows(count)
		if failed := s.number("SELECT sum(failed + invalid) FROM mazeq.batches"); failed > 0 {
			check(fmt.Errorf("%d of %s got no answer", failed, name))
		}
		rows = append(rows, fmt.Sprintf("submit and worker, a backlog of %s\t%.0f and %.0f", name, submit, peakOf(worker.Process.Pid)))
		stop(worker)
	}
	backlog("100,000 at 50×50", pipelineMazes, b.generate(gen.Mixed, 50, pipelineMazes))
	backlog("6 at 4096×4096", 6, b.generate(gen.Mixed, 4096, 6))
	printTable("Peak memory in MiB", rows...)
}

// growth compares a table of five million small results with an empty one.
func (b *bench) growth() {
	s := b.startServers()
	defer s.close()
	defer stop(s.startWorker())
	small := func(count int) string {
		path := fmt.Sprintf("%s/small-%d.txt", b.dir, count)
		check(os.WriteFile(path, []byte(strings.Repeat("3 5\n0.#.1\n#.#F#\nf....\n", count)), 0o644))
		return path
	}
	const probe, stored = 250_000, 5_000_000
	path, all := small(probe), samples{}
	for range *rounds {
		s.empty()
		s.checkpoint()
		all.add("empty", s.rate("probe", path, probe))
	}
	s.empty()
	large := small(stored)
	s.rate("large", large, stored)
	for round := range *rounds {
		s.checkpoint()
		all.add("full", s.rate(fmt.Sprint("probe", round), path, probe))
	}

	rows := []string{fmt.Sprintf("insert rate over that of an empty table\t%.2f× (%.0f/s)", all.median("full")/all.median("empty"), all.median("full"))}
	byID := fmt.Sprintf("SELECT * FROM mazeq.results WHERE id = '%s#2500000'", large)
	for _, c := range [][]string{
		{"status", "status"},
		{"status BATCH", "status", "large"},
		{"query by batch and id", "query", byID + " AND batch = 'large'"},
		{"query by id alone", "query", byID},
	} {
		for range *rounds {
			start := time.Now()
			run(b.command(b.mazeq, c[1:]...))
			all.add(c[0], time.Since(start).Seconds())
		}
		rows = append(rows, fmt.Sprintf("%s\t%.2f s", c[0], all.median(c[0])))
	}
	printTable("Growth: 5,000,000 results stored", rows...)
}
