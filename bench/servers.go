package main

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// servers are those of local mode, where both sync every write to disk.
type servers struct {
	*bench
	mazeq          string // the build that runs them, which hides the bench's
	local          *exec.Cmd
	variables      map[string]string
	dataDir        string
	db             *pgxpool.Pool
	nats, postgres int // process ids
}

func (b *bench) startServers() *servers { return b.startServersOf(b.mazeq) }

// startServersOf starts the servers of some build, and uses them.
func (b *bench) startServersOf(mazeq string) *servers {
	s := &servers{bench: b, mazeq: mazeq, dataDir: must(os.MkdirTemp(b.dir, "data")), variables: map[string]string{}}
	s.local = b.command(mazeq, "local", "--data-dir", s.dataDir)
	exports := bufio.NewScanner(must(s.local.StdoutPipe()))
	check(s.local.Start())
	for range 2 {
		exports.Scan()
		name, url, _ := strings.Cut(strings.TrimPrefix(exports.Text(), "export "), "=")
		s.variables[name] = strings.Trim(url, `"`)
	}
	s.use()
	s.db = must(pgxpool.New(b.ctx, os.Getenv("DATABASE_URL")))
	postmaster := strings.Fields(string(must(os.ReadFile(filepath.Join(s.dataDir, "postgres", "postmaster.pid")))))[0]
	s.postgres, s.nats = must(strconv.Atoi(postmaster)), must(strconv.Atoi(stat(postmaster)[1]))
	return s
}

// use names the servers in the environment, for every later process.
func (s *servers) use() {
	for name, url := range s.variables {
		check(os.Setenv(name, url))
	}
}

func (s *servers) close() {
	s.db.Close()
	stop(s.local)
	check(os.RemoveAll(s.dataDir))
}

func (s *servers) exec(sql string) { must(s.db.Exec(s.ctx, sql)) }

func (s *servers) number(sql string) (n int) {
	check(s.db.QueryRow(s.ctx, sql).Scan(&n))
	return n
}

// empty also serves the release's schema, which has fewer tables.
func (s *servers) empty() {
	var tables string
	check(s.db.QueryRow(s.ctx, `SELECT string_agg('mazeq.' || tablename, ', ') FROM pg_tables
		WHERE schemaname = 'mazeq' AND tablename IN ('result_rows', 'batch_counts', 'resends', 'mazes', 'briefs', 'summaries')`).Scan(&tables))
	s.exec("TRUNCATE " + tables)
}

func (s *servers) rows() int { return s.number("SELECT coalesce(sum(total), 0) FROM mazeq.batches") }

// awaitRows asks seldom, since its queries take CPU from what is being measured.
func (s *servers) awaitRows(count int) {
	for s.rows() < count {
		time.Sleep(25 * time.Millisecond)
	}
}

func (s *servers) startWorker(args ...string) *exec.Cmd {
	return startWorker(s.command(s.mazeq, append([]string{"worker"}, args...)...))
}

// rate submits a file and returns the mazes per second until the last row.
func (s *servers) rate(batch, path string, count int) float64 {
	before, start := s.rows(), time.Now()
	run(s.command(s.mazeq, "submit", "--batch", batch, path))
	s.awaitRows(before + count)
	return float64(count) / time.Since(start).Seconds()
}

// checkpoint keeps one contender from paying for the writes of the last.
func (s *servers) checkpoint() {
	var secrets struct {
		Password string `json:"admin_password"`
	}
	check(json.Unmarshal(must(os.ReadFile(filepath.Join(s.dataDir, "local.json"))), &secrets))
	config := s.db.Config().ConnConfig
	config.User, config.Password = "postgres", secrets.Password
	admin := must(pgx.ConnectConfig(s.ctx, config))
	defer admin.Close(s.ctx)
	must(admin.Exec(s.ctx, "CHECKPOINT"))
}
