package main

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/mazeq/mazeq/internal/gen"
)

const pipelineMazes = 100_000

// A contender is a way to turn a file of mazes into rows.
type contender struct {
	name           string
	servers        *servers
	worker, submit []string // worker may be nil
}

// pipeline compares the time from the start of submitting to the last row.
func (b *bench) pipeline() {
	old, s := b.startServersOf(b.released()), b.startServers() // the release cannot use today's schema
	defer old.close()
	defer s.close()
	for _, servers := range []*servers{old, s} {
		migrateRiver(servers)
		servers.exec(`CREATE TABLE plain AS TABLE mazeq.results WITH NO DATA;
			CREATE TABLE tuned WITH (toast_tuple_target = 8160) AS TABLE mazeq.results WITH NO DATA;
			CREATE TABLE copied (total int)`)
	}
	path, self := b.generate(gen.Mixed, 50, pipelineMazes), must(os.Executable())
	mazeq := func(name string, on *servers) contender {
		return contender{name, on, []string{on.mazeq, "worker"}, []string{on.mazeq, "submit", "--batch", "bench", path}}
	}
	river := func(name, form string) contender {
		return contender{name, s, []string{self, "river-worker", form}, []string{self, "river-submit", form, path}}
	}
	// A first run warms each set of servers, and leaves the finished rows for psql.
	mazeq("", old).race()
	mazeq("", s).race()
	contenders := []contender{
		mazeq("mazeq", s),
		mazeq("the release", old),
		river("River, with mazeq's frames as its jobs", "frames"),
		river("River, 1 maze a job", "mazes"),
		{"loop with no queue", s, nil, []string{self, "loop", path}},
		s.psqlCopy("psql, plain table", "plain", "text"),
		s.psqlCopy("psql, binary, uncompressed", "tuned", "binary"),
	}

	all := samples{}
	for round := range *rounds {
		for _, c := range contenders {
			took, cpu := c.race()
			all.add(c.name, pipelineMazes/took.Seconds())
			all.add(c.name+" ratio", all["mazeq"][round]/all[c.name][round])
			for process, spent := range cpu {
				all.add(c.name+process, float64(spent.Microseconds())/pipelineMazes)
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

// psqlCopy saves the present results in a file, and returns the contender that only loads it.
func (s *servers) psqlCopy(name, table, format string) contender {
	url, file := s.variables["DATABASE_URL"], fmt.Sprintf("'%s' (FORMAT %s)", filepath.Join(s.dir, table), format)
	run(s.command("psql", "-qX", url, "-c", `\copy (TABLE mazeq.results) TO `+file))
	load, count := `\copy `+table+" FROM "+file, fmt.Sprintf("INSERT INTO copied VALUES (%d)", pipelineMazes)
	return contender{name, s, nil, []string{"psql", "-qX", url, "-c", load, "-c", count}}
}

// race returns the time until the last row, and the CPU time of each process.
// Every contender's end is found by the same query, asked as often from the start.
func (c contender) race() (took time.Duration, cpu map[string]time.Duration) {
	s := c.servers
	s.use()
	s.empty()
	s.exec("TRUNCATE river_job, plain, tuned, copied CASCADE")
	s.checkpoint()
	defer s.checkpoint() // or it would fall in the turn of a contender on the other servers
	running := map[string]int{"NATS": s.nats, "Postgres": s.postgres}
	if c.worker != nil {
		worker := startWorker(s.command(c.worker[0], c.worker[1:]...))
		defer stop(worker)
		running["worker"] = worker.Process.Pid
	}
	cpu = map[string]time.Duration{"worker": 0}
	for name, pid := range running {
		cpu[name] = -cpuOf(pid, name == "Postgres")
	}

	var submit sync.WaitGroup
	start := time.Now()
	submit.Go(func() { cpu["submit"] = run(s.command(c.submit[0], c.submit[1:]...)) })
	for s.number("SELECT coalesce(sum(total), 0) FROM (SELECT total FROM mazeq.batches UNION ALL TABLE copied) AS t") < pipelineMazes {
		time.Sleep(20 * time.Millisecond)
	}
	took = time.Since(start)
	submit.Wait()
	for name, pid := range running {
		cpu[name] += cpuOf(pid, name == "Postgres")
	}
	return took, cpu
}
