package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/mazeq/mazeq/internal/gen"
)

// storeMillion has a worker store the same mazes under ten names. Nothing sums the batch up meanwhile.
func (s *servers) storeMillion(batch string) {
	dir, before := must(os.MkdirTemp(s.dir, "")), s.rows()
	for name := range 10 {
		check(os.Link(s.generate(gen.Mixed, 50, pipelineMazes), filepath.Join(dir, fmt.Sprint(name, ".txt"))))
	}
	defer stop(s.startWorker())
	run(s.command(s.mazeq, "submit", "--batch", batch, "--relative-ids", dir))
	s.awaitRows(before + 10*pipelineMazes)
}

// forget makes the next summary of every batch its first.
func (s *servers) forget() { s.exec("UPDATE mazeq.batch_counts SET updated_at = now()") }

func (s *servers) timeStatus(batch string) string {
	all := samples{}
	for range *rounds {
		s.forget()
		start := time.Now()
		_, peak := runWatched(s.command(s.mazeq, "status", batch))
		all.add("", time.Since(start).Seconds())
		all.add("peak", peak)
	}
	s.forget()
	return fmt.Sprintf("status, with no summary kept, in %.0f MiB\t%.2f s\t%.2f s", all.median("peak"), all[""][0], all.median(""))
}

// answers compares a batch of many answers to one id with one of as many ids.
func (b *bench) answers() {
	const count = 30_000
	s := b.startServers()
	defer s.close()
	batches := map[string]func(int) int{"ids": func(i int) int { return i }, "one": func(int) int { return 0 }}
	for batch, idOf := range batches {
		var jobs strings.Builder
		for i := range count {
			fmt.Fprintf(&jobs, `{"id": %d, "maze": ["0.a", "A#.", "..1"], "answer": %q}`+"\n", idOf(i), []string{"RRDD", "RRLRDD", "DD", "R"}[i%4])
		}
		path := filepath.Join(b.dir, batch+".jsonl")
		check(os.WriteFile(path, []byte(jobs.String()), 0o644))
		run(b.command(b.mazeq, "run", "--batch", batch, path))
	}
	server, site, token := b.serve()
	defer stop(server)

	all := samples{}
	for range *rounds {
		for batch := range batches {
			s.forget()
			start := time.Now()
			run(b.command(b.mazeq, "report", batch, "-o", filepath.Join(b.dir, "report.html")))
			all.add("report"+batch, time.Since(start).Seconds())
			s.forget()
			all.add("the batch's page"+batch, b.load(site, token, "batch?name="+batch).Seconds())
		}
	}
	rows := []string{"\t30,000 ids\tone id\ttimes"}
	for _, name := range []string{"report", "the batch's page"} {
		ids, one := all.median(name+"ids"), all.median(name+"one")
		rows = append(rows, fmt.Sprintf("%s\t%.2f s\t%.2f s\t%.2f×", name, ids, one, one/ids))
	}
	printTable("Answers: 30,000 of them, with no summary kept", rows...)
}
