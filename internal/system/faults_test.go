package system

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/oracle"
	"github.com/mazeq/mazeq/internal/pgserver"
	"github.com/mazeq/mazeq/internal/testkit"
)

var (
	faultJobs  = flag.Int("jobs", 48_000, "how many jobs TestFaults sends")
	faultCount = flag.Int("faults", 6, "how many faults it causes")
	faultMazes = flag.Int("mazes", 120, "how many different mazes the jobs hold")
	faultSeed  = flag.Uint64("seed", 1, "the seed of its mazes and faults")
	faultLease = flag.Duration("lease", time.Second, "its consumer's ack wait")
)

func TestMain(m *testing.M) { os.Exit(testkit.Main{M: m}.Run()) }

// TestFaults sends a slice of jobs for each fault, and strikes while they are
// on their way. Only a slice whose submitter was killed is sent again, so a job
// that is lost stays lost.
func TestFaults(t *testing.T) {
	for name, nodes := range map[string]int{"single": 1, "cluster": 3} {
		t.Run(name, func(t *testing.T) {
			f := newFleet(t, nodes)
			faults := []struct {
				name  string
				cause func()
			}{
				{"kill a worker", f.killWorker}, {"freeze a worker", f.freezeWorker}, {"kill NATS", f.killNATS},
				{"kill Postgres", f.killPostgres}, {"kill the submitter", f.killSubmitter}, {"stop Postgres for long", f.longOutage},
			}
			caused := map[string]int{}
			for i := range *faultCount {
				fault := faults[i%len(faults)] // each once, and then by chance, but for the slow last one
				if i >= len(faults) {
					fault = faults[f.rng.IntN(len(faults)-1)]
				}
				f.writeSlice(i**faultJobs / *faultCount, (i+1)**faultJobs / *faultCount)
				f.submit()
				time.Sleep(time.Duration(f.rng.Int64N(int64(80 * time.Millisecond))))
				fault.cause()
				caused[fault.name]++
				f.submitter.Want(t, 0, "")
			}
			f.verify()
			t.Log("faults:", caused)
		})
	}
}

type fleet struct {
	*testing.T
	rng       *rand.Rand
	dir       string
	env       testkit.Env
	js        jetstream.JetStream
	postgres  *pgserver.Server
	ports     []int
	nats      []*testkit.Process
	workers   [3]*testkit.Process
	submitter *testkit.Process
	mazes     []string

	leaderKills int
}

func newFleet(t *testing.T, nodes int) *fleet {
	t.Helper()
	f := &fleet{T: t, rng: rand.New(rand.NewPCG(*faultSeed, 0)), dir: testkit.Dir(t), postgres: testkit.StartPostgres(t), nats: make([]*testkit.Process, nodes)}
	for i := range *faultMazes {
		maze, _ := gen.Series{Family: gen.Mixed, Height: 20, Width: 20, Seed: *faultSeed}.Maze(i)
		f.mazes = append(f.mazes, maze)
	}
	var urls, routes []string
	for range nodes {
		f.ports = append(f.ports, testkit.Port(t))
		urls, routes = append(urls, fmt.Sprint("nats://127.0.0.1:", f.ports[len(urls)])), append(routes, fmt.Sprint("127.0.0.1:", testkit.Port(t)))
	}
	for node := range nodes {
		config := fmt.Sprintf("server_name: n%d\njetstream { store_dir: '%s/n%[1]d', sync_interval: always }\n", node, f.dir)
		if nodes > 1 {
			config += fmt.Sprintf("cluster { name: c, listen: %q, routes: ['nats://%s'] }\n", routes[node], strings.Join(routes, "', 'nats://"))
		}
		testkit.WriteFile(t, f.dir, fmt.Sprint(node, ".conf"), config)
		f.startNATS(node)
	}
	f.env = testkit.Servers(strings.Join(urls, ","), f.postgres.URL("postgres"))
	testkit.Eventually(t, "the streams exist", func() bool { return f.env.Command(t, "migrate", "--replicas", strconv.Itoa(nodes)).Run() == nil })
	f.js = testkit.JetStream(t, strings.Join(urls, ","))
	testkit.SetLease(t, f.js, *faultLease)
	for i := range f.workers {
		f.startWorker(i)
	}
	return f
}

func (f *fleet) startNATS(node int) {
	f.nats[node] = testkit.StartNATSProcess(f, f.ports[node], nil, "--config", fmt.Sprintf("%s/%d.conf", f.dir, node))
}

func (f *fleet) startWorker(i int) { f.workers[i] = f.env.Start(f, "worker", "--concurrency", "1") }

func (f *fleet) writeSlice(from, to int) {
	var jobs strings.Builder
	for id := from; id < to; id++ {
		fmt.Fprintf(&jobs, "{\"id\":%d,\"maze\":%q}\n", id, f.mazes[id%len(f.mazes)])
	}
	testkit.WriteFile(f, f.dir, "slice.jsonl", jobs.String())
}

// submit starts the submitter once NATS can take it. It gives up at once if
// that is not so, having queued nothing.
func (f *fleet) submit() {
	testkit.Eventually(f, "the submitter starts", func() bool {
		f.submitter = f.env.Start(f, "submit", "--batch", "faults", f.dir+"/slice.jsonl")
		testkit.Eventually(f, "the submitter says how it fares", func() bool { return f.submitter.Stderr.String() != "" })
		return strings.HasPrefix(f.submitter.Stderr.String(), "queueing")
	})
}

func (f *fleet) killWorker() {
	i := f.rng.IntN(len(f.workers))
	f.workers[i].Kill()
	f.startWorker(i)
}

func (f *fleet) freezeWorker() {
	frozen := f.workers[f.rng.IntN(len(f.workers))]
	frozen.Signal(syscall.SIGSTOP)
	time.AfterFunc(2**faultLease, func() { frozen.Signal(syscall.SIGCONT) })
}

// killNATS kills the stream's leader, or in turn the consumer's.
func (f *fleet) killNATS() {
	node := 0
	if len(f.nats) > 1 {
		testkit.Eventually(f, "there is a leader", func() bool {
			stream, consumer := f.state()
			if consumer == nil {
				return false
			}
			leader := []string{stream.Cluster.Leader, consumer.Cluster.Leader}[f.leaderKills%3/2]
			_, err := fmt.Sscanf(leader, "n%d", &node)
			return err == nil
		})
		f.leaderKills++
	}
	f.nats[node].Kill()
	time.Sleep(time.Duration(f.rng.Int64N(int64(time.Second))))
	f.startNATS(node)
}

func (f *fleet) state() (*jetstream.StreamInfo, *jetstream.ConsumerInfo) {
	ctx, cancel := context.WithTimeout(f.Context(), time.Second)
	defer cancel()
	if stream, err := f.js.Stream(ctx, "MAZEQ"); err == nil {
		if consumer, err := stream.Consumer(ctx, "default"); err == nil {
			return stream.CachedInfo(), consumer.CachedInfo()
		}
	}
	return nil, nil
}

func (f *fleet) killPostgres() {
	f.postgres.Signal(syscall.SIGKILL)
	testkit.Check(f, f.postgres.Start(f.Context()))
}

func (f *fleet) killSubmitter() {
	f.submitter.Kill()
	f.submit()
}

func (f *fleet) longOutage() {
	f.postgres.Signal(syscall.SIGQUIT)
	time.Sleep(*faultLease * 7 / 2)
	testkit.Check(f, f.postgres.Start(f.Context()))
}

// verify waits for the queue to drain, and compares every row with the oracle.
func (f *fleet) verify() {
	url := f.postgres.URL("postgres")
	for last, still := "", time.Now(); time.Since(still) < testkit.Patience; time.Sleep(100 * time.Millisecond) {
		total := testkit.SQL(f, url, "SELECT total FROM mazeq.batches")
		if total != last {
			last, still = total, time.Now()
		}
		if _, c := f.state(); c != nil && c.NumPending == 0 && c.NumAckPending == 0 && total == strconv.Itoa(*faultJobs) {
			break
		}
	}
	oracles, steps := make([]*oracle.Maze, len(f.mazes)), make([]int, len(f.mazes))
	for i, maze := range f.mazes {
		oracles[i] = oracle.New(job.Classic().Rules, maze)
		steps[i] = oracles[i].Steps()
	}

	conn, err := pgx.Connect(f.Context(), url)
	testkit.Check(f, err)
	defer conn.Close(f.Context())
	rows, _ := conn.Query(f.Context(), "SELECT id::int, maze, status, coalesce(steps, -1), coalesce(route, '') FROM mazeq.results")
	var id, gotSteps, wrong, lost, doubled int
	var maze, status, route string
	seen := make([]int, *faultJobs)
	_, err = pgx.ForEachRow(rows, []any{&id, &maze, &status, &gotSteps, &route}, func() error {
		seen[id]++
		i := id % len(f.mazes)
		_, badRoute := oracles[i].Replay(route)
		if maze != f.mazes[i] || gotSteps != steps[i] ||
			steps[i] < 0 && status != "unsolvable" || steps[i] >= 0 && (status != "solved" || badRoute != nil || len(route) != steps[i]) {
			wrong++
		}
		return nil
	})
	testkit.Check(f, err)
	for _, n := range seen {
		lost, doubled = lost+max(0, 1-n), doubled+max(0, n-1)
	}
	f.Logf("%d jobs, %d faults: %d lost, %d doubled, %d wrong", *faultJobs, *faultCount, lost, doubled, wrong)
	if lost+doubled+wrong > 0 {
		stream, consumer := f.state()
		f.Errorf("stream %+v\nconsumer %+v\n%s", stream, consumer, f.workers[0].Stderr)
	}
	testkit.WantSQL(f, url, "SELECT total FROM mazeq.batches", strconv.Itoa(*faultJobs))
}
