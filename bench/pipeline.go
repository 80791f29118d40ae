package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/mazeq/mazeq/internal/gen"
)

const pipelineMazes = 100_000

// pipeline compares the time from the start of submitting to the last row.
func (b *bench) pipeline() {
	s := b.startServers()
	defer s.close()
	migrateRiver(s)
	path, self, all := b.generate(gen.Mixed, 50, pipelineMazes), must(os.Executable()), samples{}
	psql := func(sql string) *exec.Cmd { return b.command("psql", "-qX", os.Getenv("DATABASE_URL"), "-c", sql) }
	text, binary := filepath.Join(b.dir, "rows.txt"), filepath.Join(b.dir, "rows.bin")
	s.exec(`CREATE TABLE plain AS TABLE mazeq.results WITH NO DATA;
		CREATE TABLE tuned WITH (toast_tuple_target = 8160) AS TABLE mazeq.results WITH NO DATA`)

	contenders := []struct {
		name           string
		worker, submit []string
	}{
		{"mazeq", []string{b.mazeq, "worker"}, []string{b.mazeq, "submit", "--batch", "bench", path}},
		{"River, 64 mazes a job", []string{self, "river-worker", "64"}, []string{self, "river-submit", "64", path}},
		{"River, 1 maze a job", []string{self, "river-worker", "1"}, []string{self, "river-submit", "1", path}},
		{"loop with no queue", nil, []string{self, "loop", path}},
		{"psql, plain table", nil, psql(`\copy plain FROM '` + text + `'`).Args},
		{"psql, binary, uncompressed", nil, psql(`\copy tuned FROM '` + binary + `' (FORMAT binary)`).Args},
	}
	for round := range *rounds {
		for i, c := range contenders {
			if round == 0 && i == 1 { // the finished rows, for psql
				run(psql(`\copy (TABLE mazeq.results) TO '` + text + `'`))
				run(psql(`\copy (TABLE mazeq.results) TO '` + binary + `' (FORMAT binary)`))
			}
			s.empty()
			s.exec("TRUNCATE river_job, plain, tuned CASCADE")
			s.checkpoint()
			running := map[string]int{"NATS": s.nats, "Postgres": s.postgres}
			var worker *exec.Cmd
			if c.worker != nil {
				worker = startWorker(b.command(c.worker[0], c.worker[1:]...))
				running["worker"] = worker.Process.Pid
			}
			cpu := map[string]time.Duration{"worker": 0}
			for name, pid := range running {
				cpu[name] = -cpuOf(pid, name == "Postgres")
			}

			start := time.Now()
			cpu["submit"] = run(b.command(c.submit[0], c.submit[1:]...))
			if worker != nil {
				s.awaitRows(pipelineMazes)
			}
			all.add(c.name, pipelineMazes/time.Since(start).Seconds())
			all.add(c.name+" ratio", all["mazeq"][round]/all[c.name][round])

			for name, pid := range running {
				cpu[name] += cpuOf(pid, name == "Postgres")
			}
			for name, spent := range cpu {
				all.add(c.name+name, float64(spent.Microseconds())/pipelineMazes)
			}
			if worker != nil {
				stop(worker)
			}
		}
	}

	rows := []string{"\tmazes/s\tmazeq is\tsubmit\tNATS\tworker\tPostgres"}
	for _, c := range contenders {
		row := fmt.Sprintf("%s\t%.0f\t%.2f×", c.name, all.median(c.name), all.median(c.name+" ratio"))
		for _, process := range []string{"submit", "NATS", "worker", "Postgres"} {
			row += fmt.Sprintf("\t%.0f", all.median(c.name+process))
		}
		rows = append(rows, row)
	}
	printTable("Pipeline: 100,000 mixed 50×50 mazes, and µs of CPU per maze in each process", rows...)
}
