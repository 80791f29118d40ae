package system

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

var (
	faultJobs  = flag.Int("jobs", 48_000, "how many ordinary jobs a fault test sends")
	faultCount = flag.Int("faults", 0, "how many faults it causes, if more than one of each kind")
	faultMazes = flag.Int("mazes", 120, "how many different mazes the jobs hold")
	faultSeed  = flag.Uint64("seed", 1, "the seed of its mazes and faults")
	faultLease = flag.Duration("lease", time.Second, "its consumer's ack wait")
)

func TestMain(m *testing.M) { os.Exit(testkit.Main{M: m}.Run()) }

// A fault strikes while a slice of jobs is on its way.
type fault struct {
	name   string
	cause  func(*fleet)
	weight int // how often it is drawn; those that take long are rare
}

var signalFaults = []fault{
	{"kill a worker", (*fleet).killWorker, 6},
	{"freeze a worker", (*fleet).freezeWorker, 6},
	{"kill NATS", (*fleet).killNATS, 6},
	{"kill Postgres", (*fleet).killPostgres, 4},
	{"kill the submitter", (*fleet).killSubmitter, 6},
	{"replace a batch", (*fleet).replaceBatch, 2},
	{"stop Postgres for long", (*fleet).longOutage, 0},
}

func TestFaults(t *testing.T) {
	t.Parallel()
	testSignalFaults(t, 1)
}

func TestFaultsInACluster(t *testing.T) {
	t.Parallel()
	testSignalFaults(t, 3)
}

func testSignalFaults(t *testing.T, natsNodes int) {
	postgres := testkit.StartPostgres(t, "fsync=off") // no signal loses what is written but not synced
	f := newFleet(t, testkit.Binary(t), natsNodes, postgres)
	f.endure(signalFaults)
	f.audit()
}

// endure causes each fault once, and then more by chance, with a slice of jobs
// for each. Only a slice whose submitter was killed is sent again, so a job
// that is lost stays lost. A fault that met no work is caused again.
func (f *fleet) endure(faults []fault) {
	var lots []fault
	for _, kind := range faults {
		lots = append(lots, slices.Repeat([]fault{kind}, kind.weight)...)
	}
	plan := slices.Clone(faults)
	for len(plan) < *faultCount {
		plan = append(plan, lots[f.rng.IntN(len(lots))])
	}

	caused, missed, slice := map[string]int{}, 0, (*faultJobs+len(plan)-1)/len(plan)
	for round := 0; len(plan) > 0; round++ {
		if round == mostRounds {
			f.Fatalf("%q never struck while work was in flight", plan[0].name)
		}
		for _, f.causing = range plan {
			f.send(f.ordinaryMazes(slice))
			f.awaitMidway()
			f.causing.cause(f)
			caused[f.causing.name]++
			f.submitter.Want(f, 0, "")
		}
		f.drain()
		plan = f.takeMisses()
		missed += len(plan)
	}
	f.Logf("faults: %v; %d were repeats of one that met no work", caused, missed)
}

func (f *fleet) upTo(longest time.Duration) time.Duration {
	return time.Duration(f.rng.Int64N(int64(longest)))
}

func (f *fleet) killWorker() {
	i := f.rng.IntN(len(f.workers))
	f.strike()
	f.workers[i].Kill()
	f.startWorker(i)
}

func (f *fleet) freezeWorker() {
	frozen := f.workers[freezingWorker]
	f.strike()
	frozen.Signal(syscall.SIGSTOP)
	time.AfterFunc(2**faultLease, func() { frozen.Signal(syscall.SIGCONT) })
}

// killNATS kills the stream's leader, or in turn the busiest consumer's.
func (f *fleet) killNATS() {
	node := 0
	if len(f.nats) > 1 {
		testkit.Eventually(f, "there is a leader", func() bool {
			stream, consumers := f.state()
			if stream == nil {
				return false
			}
			leader := []string{stream.Cluster.Leader, consumers[0].Cluster.Leader}[f.leaderKills%3/2]
			_, err := fmt.Sscanf(leader, "n%d", &node)
			return err == nil
		})
		f.leaderKills++
	}
	f.strike()
	f.nats[node].Kill()
	time.Sleep(f.upTo(time.Second))
	f.startNATS(node)
}

func (f *fleet) killPostgres() {
	f.strike()
	f.postgres[0].Signal(syscall.SIGKILL)
	testkit.Check(f, f.postgres[0].Start(f.Context()))
}

// killSubmitter strikes one that has queued part of its input and awaits the rest.
func (f *fleet) killSubmitter() {
	f.submitter.Want(f, 0, "")
	mazes := f.ordinaryMazes(4000)
	f.writeSlice(len(f.sent), mazes[:len(mazes)*3/4])
	f.sendingFrom = time.Now()
	killed, input := startPiped(f.T, f.env, "submit", "--batch", "faults", "-")
	if _, err := input.Write(must(os.ReadFile(f.dir + "/slice.jsonl"))); err == nil { // else NATS had no leader
		f.awaitMidway()
	}
	if killed.Kill(); killed.Cmd.ProcessState.Exited() {
		f.miss()
	}
	f.send(mazes)
}

func (f *fleet) longOutage() {
	f.strike()
	f.postgres[0].Signal(syscall.SIGQUIT)
	time.Sleep(*faultLease * 7 / 2)
	testkit.Check(f, f.postgres[0].Start(f.Context()))
}
