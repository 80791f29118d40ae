package queue

import (
	"context"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/runner"
	"github.com/mazeq/mazeq/internal/testkit"
	"github.com/mazeq/mazeq/store"
)

func sampleJobs() []job.Job {
	rules, _ := job.ParseRules(job.Classic().JSON)
	return []job.Job{
		{Batch: "a", ID: "1", Maze: "0.\n.1", Rules: rules, Meta: `{"n":1}`, Analyze: true},
		{Batch: "a", ID: "2", Maze: "01", Rules: rules},
		{Batch: "b", ID: "3", Fault: job.NewFault(job.BadJob, "x", "no good")},
		{Batch: "b", ID: "packed", Maze: "0" + strings.Repeat(".#.", 90) + "1", Rules: rules},
		{Batch: "b", ID: "4", Maze: "10", Rules: rules},
	}
}

func TestFrameRoundTrip(t *testing.T) {
	frame := encodeFrame(sampleJobs())
	if got := decode(frame); !reflect.DeepEqual(got, sampleJobs()) {
		t.Errorf("got %+v", got)
	}
	for n := len(magic); n < len(frame); n++ {
		if got := decode(frame[:n]); len(got) != 1 || got[0].Batch != "default" || got[0].Fault.Code != job.BadJob {
			t.Fatalf("the first %d bytes give %+v", n, got)
		}
	}
}

func FuzzPack(f *testing.F) {
	for n := range 140 {
		f.Add("0"+strings.Repeat("..#", 50)[:n]+"\n", byte('.'), byte(n%3*'#'))
	}
	f.Fuzz(func(t *testing.T, maze string, floor, wall byte) {
		packed, shorter := pack(nil, maze, floor, wall)
		if got, ok := unpack(packed); shorter && (!ok || got != maze || len(packed) >= len(maze)) {
			t.Fatalf("got %q, %t from %d bytes", got, ok, len(packed))
		}
		if len(maze) > 20 && strings.Count(maze, string(floor)) > len(maze)*7/8 && floor < 0x80 && !shorter {
			t.Fatal("a maze that is nearly all floor must pack")
		}
	})
}

func FuzzDecode(f *testing.F) {
	f.Add(encodeFrame(sampleJobs()))
	f.Add([]byte(frameMagic + "\xff\xff\xff\xff\x0f"))
	limited := runner.New(time.Second, runner.DefaultMemory)
	f.Fuzz(func(t *testing.T, data []byte) {
		jobs := decode(data)
		if len(jobs) == 0 {
			t.Fatal("a message must leave a row")
		}
		for i := range jobs {
			r, err := limited.Solve(t.Context(), &jobs[i])
			text := r.Batch + " " + r.ID + " " + r.Maze + " " + r.Reason + " " + string(r.Code) + " " + r.Meta
			if err != nil || r.Status == store.Failed && r.Code == job.Crashed || job.Storable(text) != text {
				t.Fatalf("%+v, %v", r, err)
			}
		}
	})
}

func connect(t *testing.T, config Config) (*Queue, *Consumer) {
	t.Helper()
	config.Name = DefaultQueue
	q, err := Connect(config)
	testkit.Check(t, err)
	t.Cleanup(q.Close)
	consumer, err := q.EnsureConsumer(t.Context())
	testkit.Check(t, err)
	return q, consumer
}

// many makes mazes that do not pack.
func many(count, size int) job.Source {
	return func(emit func(job.Job) error) error {
		for i := range count {
			if err := emit(job.Job{Batch: "b", ID: fmt.Sprint(i), Maze: strings.Repeat("a", size), Rules: job.Classic()}); err != nil {
				return err
			}
		}
		return nil
	}
}

// drain acks messages until it has seen a number of different jobs.
func drain(t *testing.T, consumer *Consumer, count int) {
	t.Helper()
	ids := map[string]bool{}
	testkit.Eventually(t, "every job has come", func() bool {
		testkit.Check(t, consumer.Pull(t.Context(), 1, func(m *Message) {
			jobs, _, err := m.Jobs(t.Context())
			testkit.Check(t, err)
			for _, j := range jobs {
				ids[j.ID] = j.Fault == nil
			}
			m.Ack(t.Context())
		}))
		return len(ids) == count
	})
}

func TestAFullQueueMakesSubmitWaitAndDropsNothing(t *testing.T) {
	for name, limit := range map[string]struct{ stream, server int64 }{"stream": {stream: 1 << 20}, "server": {server: 2 << 20}} {
		t.Run(name, func(t *testing.T) {
			url := testkit.NATS(t, func(o *server.Options) { o.JetStreamMaxStore = limit.server })
			q, consumer := connect(t, Config{URL: url, MaxBytes: limit.stream})
			var stalls testkit.Log
			p := Publisher{Queue: q, Stalled: func(err error) { fmt.Fprintln(&stalls, err) }} // no patience for anything else
			done := make(chan error, 1)
			go func() { done <- p.Publish(t.Context(), many(2000, 2500)) }()
			stalls.Await(t, "the queue is full")
			drain(t, consumer, 2000)
			if err := <-done; err != nil || p.Accepted() != 2000 {
				t.Errorf("%d accepted, %v", p.Accepted(), err)
			}
		})
	}
}

func TestAStreamSmallerThanAMessage(t *testing.T) {
	q, _ := connect(t, Config{URL: testkit.NATS(t), MaxBytes: 1000})
	p := Publisher{Queue: q, Stalled: func(error) {}}
	if err := p.Publish(t.Context(), many(1, 2000)); err == nil || !strings.Contains(err.Error(), "--max-queued") {
		t.Errorf("got %v", err)
	}
}

func TestAServerWithASmallPayload(t *testing.T) {
	q, consumer := connect(t, Config{URL: testkit.NATS(t, func(o *server.Options) { o.MaxPayload = 8 << 10 })})
	p := Publisher{Queue: q, Stalled: func(error) {}}
	for _, size := range []int{1000, 20_000} {
		testkit.Check(t, p.Publish(t.Context(), many(30, size)))
		drain(t, consumer, 30)
	}
}

func TestOnlyOrphanedPartsAreDropped(t *testing.T) {
	q, consumer := connect(t, Config{URL: testkit.NATS(t)})
	info := func(name string) *jetstream.StreamInfo {
		stream, err := q.js.Stream(context.Background(), name)
		testkit.Check(t, err)
		return stream.CachedInfo()
	}
	const age = 500 * time.Millisecond
	_, err := q.js.Publish(t.Context(), partsPrefix+"orphan", []byte("x"))
	testkit.Check(t, err)
	testkit.Check(t, q.Tidy(t.Context()))
	if got := info(PartsStream).State.Msgs; got != 1 {
		t.Fatalf("%d parts are left of one whose pointer may yet come", got)
	}
	time.Sleep(2 * age)
	p := Publisher{Queue: q, Stalled: func(error) {}}
	testkit.Check(t, p.Publish(t.Context(), many(1, 1<<20)))
	time.Sleep(2 * age) // now old, but with a pointer in the queue

	testkit.Check(t, q.dropOrphans(t.Context(), info(Stream), age))
	if state := info(PartsStream).State; state.Msgs != 3 || state.FirstSeq != 2 {
		t.Errorf("the parts are %+v, want the job's three", state)
	}
	drain(t, consumer, 1)
}

func TestErrorsHoldNoSecret(t *testing.T) {
	for _, form := range []string{"nats://me:s3cret@127.0.0.1:%d", "s3cret@127.0.0.1:%d", "nats://me:s3cret/x@127.0.0.1:%d", "nats://me:12/s3cret@127.0.0.1:%d"} {
		if _, err := Connect(Config{URL: fmt.Sprintf(form, testkit.Port(t)), Name: "q"}); err == nil || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%s gives %v", form, err)
		}
	}
}
