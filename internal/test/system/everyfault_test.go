//go:build ci

package system

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/local/pgserver"
	"github.com/mazeq/mazeq/internal/test/oracle"
	"github.com/mazeq/mazeq/internal/test/testkit"
)

var everyFault = slices.Concat(signalFaults, []fault{
	{"silence a link to NATS", func(f *fleet) { f.silence(f.networks[silencedWorker].nats) }, 3},
	{"slow a worker's links", (*fleet).slowWorker, 4},
	{"send the largest messages", (*fleet).sendLargest, 2},
	{"slow the submitter's link", (*fleet).slowSubmitter, 1},
	{"send slow mazes", (*fleet).sendSlowMazes, 1},
	{"cancel a batch", (*fleet).cancelBatch, 2},
	{"fail over to the standby", (*fleet).failOver, 1},
	{"silence a link to Postgres", func(f *fleet) { f.silence(f.networks[silencedWorker].postgres) }, 3},
})

const (
	longestStretch = time.Minute
	cancelledJobs  = 4000
	slowLink       = 3_000_000 // bits per second
)

// TestEveryFault is the long fault test; its flags set its size.
func TestEveryFault(t *testing.T) { testEveryFault(t, testkit.Binary, 1) }

func testEveryFault(t *testing.T, binary func(testing.TB) string, natsNodes int) {
	t.Parallel()
	primary := testkit.StartPostgres(t, "fsync=off", "synchronous_standby_names=*")
	standby := &pgserver.Server{Dir: testkit.Dir(t) + "/postgres", Port: testkit.Port(t), Password: primary.Password, Settings: primary.Settings, Bin: primary.Bin}
	follow(t, standby, primary)
	t.Cleanup(standby.Stop)

	f := newFleet(t, binary(t), natsNodes, primary, standby)
	f.endure(everyFault)
	f.audit()
	t.Logf("rows of the cancelled batches, each of %d jobs: %v", cancelledJobs, f.cancelled)
	for batch, rows := range f.cancelled {
		testkit.WantSQL(t, f.db, rowsOf(batch), rows)
	}
	if f.stretch() > longestStretch {
		t.Errorf("no row came for over %v", longestStretch)
	}
}

// silence strikes a worker that has had time to take messages. Its links stay
// silent until the next such fault, so the last is for good.
func (f *fleet) silence(links []*testkit.Link) {
	f.submitter.Want(f, 0, "")
	f.networks[silencedWorker].mend()
	testkit.Eventually(f, "the silenced worker is ready again", func() bool {
		status, _ := testkit.Get(f, f.probes[silencedWorker], "/readyz")
		return status == http.StatusOK
	})
	f.send(f.ordinaryMazes(2000))
	f.awaitMidway()
	f.strike()
	for _, link := range links {
		link.Silence()
	}
}

func (n network) mend() {
	for _, link := range slices.Concat(n.nats, n.postgres) {
		link.Mend()
	}
}

func (n network) slow() {
	for _, link := range slices.Concat(n.nats, n.postgres) {
		link.Slow(slowLink)
	}
}

func (f *fleet) slowWorker() {
	f.networks[slowedWorker].mend()
	f.strike()
	f.networks[slowedWorker].slow()
}

func (f *fleet) slowSubmitter() {
	f.submitter.Want(f, 0, "")
	slow, mazes := f.newNetwork(), append(f.ordinaryMazes(1000), largeMaze(1000))
	slow.slow()
	f.writeSlice(len(f.sent), mazes)
	f.sent = append(f.sent, mazes...)
	f.submitAs(slow.env, "faults")
}

// sendLargest sends one maze that nearly fills a message, and one that goes in parts.
func (f *fleet) sendLargest() {
	f.submitter.Want(f, 0, "")
	f.send([]*knownMaze{largeMaze(1000), largeMaze(1500)})
}

// largeMaze has one route, along two edges. The rest is walls and doors with
// no key, by chance, so that packing makes it no shorter.
func largeMaze(side int) *knownMaze {
	rng := rand.New(rand.NewPCG(*faultSeed, 0))
	var text strings.Builder
	text.WriteString("0" + strings.Repeat(".", side-1))
	for range side - 2 {
		text.WriteByte('\n')
		for range side - 1 {
			text.WriteByte("#ABCD"[rng.IntN(5)])
		}
		text.WriteByte('.')
	}
	text.WriteString("\n" + strings.Repeat("#", side-1) + "1")
	return &knownMaze{text.String(), "classic", "solved", 2 * (side - 1), oracle.New(job.Classic().Rules, text.String())}
}

func (f *fleet) sendSlowMazes() {
	f.submitter.Want(f, 0, "")
	f.send(f.withSlowMazes(200))
}

// withSlowMazes hides among ordinary mazes a few that run until they pass the memory limit.
func (f *fleet) withSlowMazes(count int) []*knownMaze {
	mazes := f.ordinaryMazes(count)
	for range 3 {
		mazes[f.rng.IntN(len(mazes))] = &knownMaze{text: testkit.HardMaze(), rules: "all-keys", status: "failed", steps: -1}
	}
	return mazes
}

// cancelBatch cancels a batch that its slow mazes keep in mid-run, among the jobs that must not be lost.
func (f *fleet) cancelBatch() {
	f.submitter.Want(f, 0, "")
	batch := fmt.Sprint("cancelled-", len(f.cancelled))
	f.writeSlice(0, f.withSlowMazes(cancelledJobs))
	f.submitAs(f.env, batch)
	f.submitter.Want(f, 0, "")
	testkit.Eventually(f, "the batch has a row", func() bool { return testkit.SQL(f, f.db, rowsOf(batch)) != "0" })
	testkit.Eventually(f, "the batch is cancelled", func() bool { return f.env.Command(f, "cancel", batch).Run() == nil }) // NATS may lack a leader
	f.cancelled[batch] = testkit.SQL(f, f.db, rowsOf(batch))
	if f.cancelled[batch] == fmt.Sprint(cancelledJobs) {
		f.miss()
	}
}

func rowsOf(batch string) string {
	return "SELECT count(*) FROM mazeq.results WHERE batch = '" + batch + "'"
}

// failOver throws the primary's data away, so that only what the standby had survives.
func (f *fleet) failOver() {
	old, promoted := f.postgres[0], f.postgres[1]
	f.strike()
	old.Signal(syscall.SIGQUIT)
	testkit.WantSQL(f, promoted.URL("postgres"), "SELECT pg_promote(wait_seconds => 600)", "t")
	f.postgres = []*pgserver.Server{promoted, old}
	follow(f.T, old, promoted)
}

// follow starts a server as the standby of another, from a new copy of its data.
func follow(t *testing.T, standby, primary *pgserver.Server) {
	t.Helper()
	owner := must(os.Stat(primary.Dir)).Sys().(*syscall.Stat_t)
	testkit.Check(t, os.RemoveAll(standby.Dir))
	testkit.Check(t, os.Mkdir(standby.Dir, 0o700))
	testkit.Check(t, os.Chown(standby.Dir, int(owner.Uid), int(owner.Gid)))
	backup := exec.CommandContext(t.Context(), filepath.Join(primary.Bin, "pg_basebackup"), "--dbname", primary.URL("postgres"),
		"--pgdata", standby.Dir, "--checkpoint", "fast", "--write-recovery-conf", "--no-sync", "--no-manifest")
	backup.Dir, backup.SysProcAttr = "/", &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: owner.Uid, Gid: owner.Gid, NoSetGroups: true}}
	testkit.Start(t, backup).Want(t, 0, "")
	testkit.Check(t, standby.Start(t.Context()))
}
