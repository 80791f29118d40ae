package queue

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/test/testkit"
)

// A rig is a queue, with a source of its messages.
type rig struct {
	*testing.T
	*Queue
	source  Source
	arrived chan *Message
	stalls  testkit.Log
}

func connect(t *testing.T, config Config) *Queue {
	t.Helper()
	config.Name = DefaultQueue
	q, err := Connect(config)
	testkit.Check(t, err)
	t.Cleanup(q.Close)
	return q
}

func newRig(t *testing.T, config Config) *rig {
	t.Helper()
	r := &rig{T: t, Queue: connect(t, config), arrived: make(chan *Message, 1000)}
	var err error
	r.source, err = r.Open(t.Context(), func(m *Message) { r.arrived <- m })
	testkit.Check(t, err)
	return r
}

// publisher has no patience for anything but a full queue.
func (r *rig) publisher() *Publisher {
	return &Publisher{
		Queue: r.Queue, Submission: job.NewSubmission(),
		Stalled: func(err error) { fmt.Fprintln(&r.stalls, err) }, Accepted: func(int32, uint64, []job.Job) {},
	}
}

func (r *rig) send(source job.Source) { testkit.Check(r, r.publisher().Publish(r.Context(), source)) }

// many makes mazes that do not pack.
// many gives jobs of which none has the maze of the one before, which a frame would leave out.
func many(batch string, count, size int) job.Source {
	return func(emit func(job.Job) error) error {
		for i := range count {
			if err := emit(job.Job{Batch: batch, ID: fmt.Sprint(i), Maze: strings.Repeat("ab"[i%2:][:1], size), Rules: job.Classic()}); err != nil {
				return err
			}
		}
		return nil
	}
}

func (r *rig) arrival() *Message {
	testkit.Eventually(r, "a message comes", func() bool {
		if len(r.arrived) == 0 {
			testkit.Check(r, r.source.Pull(r.Context(), 64))
		}
		return len(r.arrived) > 0
	})
	return <-r.arrived
}

// next acks a message, and returns its jobs.
func (r *rig) next() (*Message, []job.Job) {
	m := r.arrival()
	content, _, err := m.Read(r.Context())
	testkit.Check(r, err)
	m.Ack(r.Context())
	return m, content.Jobs
}

// drain acks messages until it has seen a number of different jobs.
func (r *rig) drain(count int) {
	for ids := map[string]bool{}; len(ids) < count; {
		_, jobs := r.next()
		for _, j := range jobs {
			ids[j.ID] = true
		}
	}
}

func (r *rig) state(name string) jetstream.StreamState {
	stream, err := r.stream(r.Context(), name)
	testkit.Check(r, err)
	return stream.CachedInfo().State
}

func TestAFullQueueMakesSubmitWaitAndDropsNothing(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		stream, server int64
		count, size    int
	}{
		"stream": {stream: 1 << 20, count: 2000, size: 2500},
		"server": {server: 2 << 20, count: 2000, size: 2500},
		"parts":  {stream: 3 << 20, count: 4, size: 1 << 20},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, Config{URL: testkit.NATS(t, func(o *server.Options) { o.JetStreamMaxStore = c.server }), MaxBytes: c.stream})
			done := make(chan error, 1)
			go func() { done <- r.publisher().Publish(t.Context(), many("b", c.count, c.size)) }()
			r.stalls.Await(t, "the queue is full")
			if held := int64(r.state(Stream).Bytes + r.state(PartsStream).Bytes); c.stream > 0 && held > c.stream {
				t.Errorf("the streams hold %d bytes", held)
			}
			r.drain(c.count)
			testkit.Check(t, <-done)
		})
	}
}

func TestALimitSmallerThanAJob(t *testing.T) {
	t.Parallel()
	for limit, size := range map[int64]int{1000: 2000, 1 << 20: 2 << 20} {
		r := newRig(t, Config{URL: testkit.NATS(t), MaxBytes: limit})
		if err := r.publisher().Publish(t.Context(), many("b", 1, size)); err == nil || !strings.Contains(err.Error(), "--max-queued") {
			t.Errorf("got %v", err)
		}
	}
}

func TestAServerWithASmallPayload(t *testing.T) {
	t.Parallel()
	r := newRig(t, Config{URL: testkit.NATS(t, func(o *server.Options) { o.MaxPayload = 8 << 10 })})
	for _, size := range []int{1000, 20_000} {
		r.send(many("b", 30, size))
		r.drain(30)
	}
}

func TestOnlyOrphanedPartsAreDropped(t *testing.T) {
	t.Parallel()
	r := newRig(t, Config{URL: testkit.NATS(t)})
	_, err := r.js.Publish(t.Context(), partsPrefix+"orphan", []byte("x"))
	testkit.Check(t, err)
	_, err = r.Tidy(t.Context())
	testkit.Check(t, err)
	if got := r.state(PartsStream).Msgs; got != 1 {
		t.Fatalf("%d parts are left of one whose pointer may yet come", got)
	}
	between := time.Now()
	r.send(many("b", 1, 1<<20))

	testkit.Check(t, r.dropOrphans(t.Context(), between))
	if state := r.state(PartsStream); state.Msgs != 3 || state.FirstSeq != 2 {
		t.Errorf("the parts are %+v, want the job's three", state)
	}
	r.drain(1)
}

func TestTidyingKeepsWhatIsNotAcked(t *testing.T) {
	t.Parallel()
	r := newRig(t, Config{URL: testkit.NATS(t)})
	testkit.Publish(t, r.js, "in another lane")
	for _, batch := range []string{"acked", "leased", "acked"} {
		r.send(many(batch, 1, 2))
	}
	for range 4 {
		if m := r.arrival(); m.Batch == "acked" {
			m.Ack(t.Context())
		}
	}
	r.send(many("waiting", 1, 2))
	testkit.Eventually(t, "the acks have arrived", func() bool { return r.state(Stream).Msgs == 3 })
	if _, err := r.Tidy(t.Context()); err != nil || r.state(Stream).Msgs != 3 {
		t.Errorf("%d messages are left: %v", r.state(Stream).Msgs, err)
	}
}

func TestUrgentMessagesComeFirst(t *testing.T) {
	t.Parallel()
	r := newRig(t, Config{URL: testkit.NATS(t)})
	r.send(many("ordinary", 1, 2))
	urgent := r.publisher()
	urgent.Urgent = true
	testkit.Check(t, urgent.Publish(t.Context(), many("urgent", 1, 2)))
	testkit.Eventually(t, "the consumer has heard of it", func() bool { // which is after the publisher has
		info, err := r.consumerInfo(t.Context(), laneUrgent)
		return err == nil && info.NumPending == 1
	})
	for _, want := range []string{"urgent", "ordinary"} {
		if m, _ := r.next(); m.Batch != want || m.Urgent != (want == "urgent") {
			t.Fatalf("got %+v, want the %s one", m.Label, want)
		}
	}
}

func TestAPurgeTakesOnlyWhatItNames(t *testing.T) {
	t.Parallel()
	r := newRig(t, Config{URL: testkit.NATS(t)})
	const batch = "a.* > ü"
	r.send(many("other", 1, 1<<20))
	r.send(many(batch, 2, 1<<20))
	r.send(many(batch, 3, 2))
	through := r.state(Stream).LastSeq
	r.send(many(batch, 5, 2))

	testkit.Check(t, r.Purge(t.Context(), Selection{Batch: batch, Through: through}))
	if parts := r.state(PartsStream).Msgs; parts != 3 {
		t.Errorf("%d parts are left, want the other batch's three", parts)
	}
	for _, want := range []Label{{Batch: "other", Jobs: 1}, {Batch: batch, Jobs: 5}} {
		if m, jobs := r.next(); m.Batch != want.Batch || m.Jobs != want.Jobs || len(jobs) != want.Jobs {
			t.Errorf("got %+v with %d jobs, want %+v", m.Label, len(jobs), want)
		}
	}
}

func TestAMessageHasOneBatchUnlessThereAreMany(t *testing.T) {
	t.Parallel()
	r := newRig(t, Config{URL: testkit.NATS(t)})
	for _, batches := range []int{3, 100} {
		p := r.publisher()
		p.sends, p.window = new(errgroup.Group), semaphore.NewWeighted(window)
		p.account.batches = map[string]bool{}
		jobs := make([]job.Job, 200)
		for i := range jobs {
			jobs[i] = job.Job{Batch: fmt.Sprint(i % batches), ID: fmt.Sprint(i), Maze: "01", Rules: job.Classic()}
		}
		testkit.Check(t, errors.Join(p.sendGroup(t.Context(), jobs), p.sends.Wait()))
		for seen := 0; seen < len(jobs); {
			m, got := r.next()
			seen += len(got)
			for _, j := range got {
				if batches == 3 && j.Batch != m.Batch || batches == 100 && (m.Batch != "" || len(got) != len(jobs)) {
					t.Fatalf("a job of batch %s is in %+v", j.Batch, m.Label)
				}
			}
		}
	}
}

func TestErrorsHoldNoSecret(t *testing.T) {
	for _, form := range []string{"nats://me:s3cret@127.0.0.1:%d", "s3cret@127.0.0.1:%d", "nats://me:s3cret/x@127.0.0.1:%d", "nats://me:12/s3cret@127.0.0.1:%d"} {
		if _, err := Connect(Config{URL: fmt.Sprintf(form, testkit.Port(t)), Name: "q"}); err == nil || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%s gives %v", form, err)
		}
	}
}
