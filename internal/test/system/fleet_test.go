package system

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/mazeq/mazeq/internal/local/pgserver"
	"github.com/mazeq/mazeq/internal/test/testkit"
)

// Any worker may be killed. Each other fault has a worker of its own, so that one is always healthy.
const (
	healthyWorker = iota
	freezingWorker
	silencedWorker
	slowedWorker
	workerCount
)

// A fleet is real servers, workers and a submitter, and a record of what was sent to them.
type fleet struct {
	*testing.T
	rng *rand.Rand
	dir string

	natsPorts []int
	nats      []*testkit.Process
	postgres  []*pgserver.Server // the primary, and then any standby
	js        jetstream.JetStream
	db        string      // a URL that finds the primary
	env       testkit.Env // for the servers, by no link

	workers   [workerCount]*testkit.Process
	networks  [workerCount]network
	probes    [workerCount]string // each worker's address
	submitter *testkit.Process

	ordinary  []*knownMaze
	sent      []*knownMaze      // by the job's id
	cancelled map[string]string // how many rows each such batch had as cancel returned
	replaced  []string          // the batches that were
	stretch   func() time.Duration

	causing     fault
	sendingFrom time.Time // when the latest submitter was started
	strikes     []strike
	missed      []fault // those that struck nothing
	leaderKills int
}

// A network is one process's links to every server.
type network struct {
	nats, postgres []*testkit.Link
	env            testkit.Env
}

func newFleet(t *testing.T, binary string, natsNodes int, postgres ...*pgserver.Server) *fleet {
	t.Helper()
	f := &fleet{T: t, rng: rand.New(rand.NewPCG(*faultSeed, 0)), dir: testkit.Dir(t), postgres: postgres, ordinary: generatedMazes(), cancelled: map[string]string{}}
	f.startCluster(natsNodes)
	natsURL := strings.Join(f.natsURLs(), ",")
	f.db = primaryAmong(f.postgresURLs())
	f.env = append(testkit.Servers(natsURL, f.db), "GORACE=log_path="+f.dir+"/race").Using(binary)
	testkit.Eventually(t, "the streams exist", func() bool { return f.env.Command(t, "migrate", "--replicas", strconv.Itoa(natsNodes)).Run() == nil })
	f.js = testkit.JetStream(t, natsURL)
	testkit.SetLease(t, f.js, *faultLease)
	for i := range f.workers {
		f.networks[i], f.probes[i] = f.newNetwork(), fmt.Sprint("127.0.0.1:", testkit.Port(t))
		f.startWorker(i)
	}
	f.stretch = f.watchRows()
	t.Cleanup(f.showLogsOnFailure)
	return f
}

// startCluster keeps the nodes from telling clients their addresses, which would lead around the links.
func (f *fleet) startCluster(nodes int) {
	var routes []string
	for range nodes {
		f.natsPorts, routes = append(f.natsPorts, testkit.Port(f)), append(routes, fmt.Sprint("127.0.0.1:", testkit.Port(f)))
	}
	f.nats = make([]*testkit.Process, nodes)
	for node := range nodes {
		config := fmt.Sprintf("server_name: n%d\njetstream { store_dir: '%s/n%[1]d', sync_interval: always }\n", node, f.dir)
		if nodes > 1 {
			config += fmt.Sprintf("cluster { name: c, no_advertise: true, listen: %q, routes: ['nats://%s'] }\n", routes[node], strings.Join(routes, "', 'nats://"))
		}
		testkit.WriteFile(f, f.dir, fmt.Sprint(node, ".conf"), config)
		f.startNATS(node)
	}
}

func (f *fleet) startNATS(node int) {
	f.nats[node] = testkit.StartNATSProcess(f, f.natsPorts[node], nil, "--config", fmt.Sprintf("%s/%d.conf", f.dir, node))
}

func (f *fleet) natsURLs() (urls []string) {
	for _, port := range f.natsPorts {
		urls = append(urls, fmt.Sprint("nats://127.0.0.1:", port))
	}
	return urls
}

func (f *fleet) postgresURLs() (urls []string) {
	for _, server := range f.postgres {
		urls = append(urls, server.URL("postgres"))
	}
	return urls
}

// primaryAmong joins URLs that differ only in their hosts.
func primaryAmong(urls []string) string {
	joined := must(url.Parse(urls[0]))
	for _, other := range urls[1:] {
		joined.Host += "," + must(url.Parse(other)).Host
	}
	return joined.String() + "&target_session_attrs=primary"
}

func (f *fleet) newNetwork() network {
	link := func(servers []string) (links []*testkit.Link, urls []string) {
		for i, server := range servers {
			links = append(links, testkit.NewLink(f, server))
			urls = append(urls, links[i].URL)
		}
		return links, urls
	}
	nats, natsURLs := link(f.natsURLs())
	postgres, postgresURLs := link(f.postgresURLs())
	return network{nats, postgres, slices.Concat(f.env, testkit.Servers(strings.Join(natsURLs, ","), primaryAmong(postgresURLs)))}
}

func (f *fleet) startWorker(i int) {
	f.workers[i] = f.networks[i].env.Start(f, "worker", "--concurrency", "1", "--memory-limit", "256MiB", "--listen", f.probes[i])
}

func (f *fleet) showLogsOnFailure() {
	for i, worker := range f.workers {
		if log := worker.Stderr.String(); f.Failed() {
			f.Logf("the log of worker %d ends:\n%s", i, log[max(0, len(log)-3000):])
		}
	}
}

// send starts to submit a job for each maze, with the ids that come next.
func (f *fleet) send(mazes []*knownMaze) {
	f.writeSlice(len(f.sent), mazes)
	f.sent = append(f.sent, mazes...)
	f.submit()
}

func (f *fleet) writeSlice(firstID int, mazes []*knownMaze) {
	var jobs strings.Builder
	for i, maze := range mazes {
		fmt.Fprintf(&jobs, "{\"id\":%d,\"rules\":%q,\"maze\":%q}\n", firstID+i, maze.rules, maze.text)
	}
	testkit.WriteFile(f, f.dir, "slice.jsonl", jobs.String())
}

func (f *fleet) submit() { f.submitAs(f.env, "faults") }

// submitAs starts the submitter once NATS can take it. It gives up at once if
// that is not so, having queued nothing.
func (f *fleet) submitAs(env testkit.Env, batch string, flags ...string) {
	f.sendingFrom = time.Now()
	testkit.Eventually(f, "the submitter starts", func() bool {
		f.submitter = env.Start(f, append([]string{"submit", "--batch", batch, f.dir + "/slice.jsonl"}, flags...)...)
		var said string
		testkit.Eventually(f, "the submitter says how it fares", func() bool {
			said = f.submitter.Stderr.String()
			return strings.Contains(said, "queueing") || strings.Contains(said, "mazeq:")
		})
		return strings.Contains(said, "queueing")
	})
}

// state returns the stream and its consumers, the busiest first, or nothing if NATS does not answer.
func (f *fleet) state() (*jetstream.StreamInfo, []*jetstream.ConsumerInfo) {
	ctx, cancel := context.WithTimeout(f.Context(), time.Second)
	defer cancel()
	stream, err := f.js.Stream(ctx, "MAZEQ")
	if err != nil {
		return nil, nil
	}
	var consumers []*jetstream.ConsumerInfo
	list := stream.ListConsumers(ctx)
	for consumer := range list.Info() {
		consumers = append(consumers, consumer)
	}
	if list.Err() != nil || len(consumers) == 0 || len(consumers) < stream.CachedInfo().State.Consumers {
		return nil, nil
	}
	slices.SortFunc(consumers, func(a, b *jetstream.ConsumerInfo) int { return cmp.Compare(b.Delivered.Consumer, a.Delivered.Consumer) })
	return stream.CachedInfo(), consumers
}
