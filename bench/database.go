package main

import (
	"fmt"
	"time"

	"github.com/mazeq/mazeq/internal/gen"
)

// fill gives a batch many rows without the time that solving them would take,
// as copies of the rows of the batch "seed". shift picks which id gets which.
func (s *servers) fill(batch string, copies, shift int) {
	var columns string
	check(s.db.QueryRow(s.ctx, `SELECT string_agg(column_name, ', ') FROM information_schema.columns
		WHERE table_schema = 'mazeq' AND table_name = 'result_rows' AND column_name NOT IN ('batch', 'id')`).Scan(&columns))
	s.exec(fmt.Sprintf(`
		INSERT INTO mazeq.result_rows (batch, id, %[1]s)
		WITH seed AS MATERIALIZED (SELECT row_number() OVER (ORDER BY id) AS n, * FROM mazeq.result_rows WHERE batch = 'seed')
		SELECT '%[2]s', 'levels.txt#' || copy * %[5]d + (n + %[4]d) %% %[5]d, %[1]s
		FROM generate_series(0, %[3]d - 1) copy, LATERAL (SELECT * FROM seed WHERE copy >= 0 OFFSET 0) rows;
		INSERT INTO mazeq.batch_counts
		SELECT '%[2]s', %[3]d * solved, %[3]d * unsolvable, 0, 0 FROM mazeq.batch_counts WHERE batch = 'seed'`,
		columns, batch, copies, shift, seedMazes))
}

const seedMazes = 1000

// database times the migration of a million rows that the release stored, and
// compare of two such batches in which nearly every id has changed.
func (b *bench) database() {
	const copies = 1000
	s := b.startServersOf(b.released())
	defer s.close()
	run(b.command(b.released(), "run", "--batch", "seed", b.generate(gen.Mixed, 50, seedMazes)))
	s.fill("old", copies, 0)
	s.checkpoint()
	start := time.Now()
	run(b.command(b.mazeq, "migrate"))
	rows := []string{fmt.Sprintf("migrate\t%.2f s", time.Since(start).Seconds())}
	start = time.Now()
	run(b.command(b.mazeq, "status", "old"))
	rows = append(rows, fmt.Sprintf("the first status, which reads the rows\t%.2f s", time.Since(start).Seconds()))

	s.fill("new", copies, 1)
	s.checkpoint()
	all := samples{}
	for range *rounds {
		start := time.Now()
		_, peak := runWatched(b.command(b.mazeq, "compare", "--json", "old", "new"))
		all.add("seconds", time.Since(start).Seconds())
		all.add("peak", peak)
	}
	rows = append(rows, fmt.Sprintf("compare\t%.2f s, in %.0f MiB", all.median("seconds"), all.median("peak")))
	printTable("Database: batches of 1,000,000 mixed 50×50 mazes", rows...)
}

// space compares the size of the database after five rounds of run and delete
// with its size after the first.
func (b *bench) space() {
	s := b.startServers()
	defer s.close()
	path := b.generate(gen.Mixed, 50, pipelineMazes)
	var sizes []float64
	for round := range 5 {
		batch := fmt.Sprint("round", round)
		run(b.command(b.mazeq, "run", "--batch", batch, path))
		run(b.command(b.mazeq, "delete", batch))
		sizes = append(sizes, float64(s.number("SELECT pg_database_size(current_database())"))/(1<<20))
	}
	printTable("Space: five rounds of run and delete, of 100,000 mazes",
		fmt.Sprintf("MiB after each\t%.1f", sizes), fmt.Sprintf("the fifth over the first\t%.2f×", sizes[4]/sizes[0]))
}
