package queue

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

func TestMain(m *testing.M) { os.Exit(testkit.Main{M: m}.Run()) }

// byHand makes a stream and one consumer, with changes.
func byHand(t *testing.T, change func(*jetstream.StreamConfig, *jetstream.ConsumerConfig)) string {
	t.Helper()
	address := testkit.NATS(t)
	stream := jetstream.StreamConfig{Name: Stream, Subjects: []string{"mazeq.jobs.*"}, Retention: jetstream.WorkQueuePolicy, Discard: jetstream.DiscardNew}
	consumer := jetstream.ConsumerConfig{Durable: DefaultQueue, FilterSubject: "mazeq.jobs.default", AckWait: defaultLease}
	change(&stream, &consumer)
	js := testkit.JetStream(t, address)
	_, err := js.CreateStream(t.Context(), stream)
	testkit.Check(t, err)
	_, err = js.CreateConsumer(t.Context(), Stream, consumer)
	testkit.Check(t, err)
	return address
}

func TestSettingsThatCouldLoseJobs(t *testing.T) {
	t.Parallel()
	for name, change := range map[string]func(*jetstream.StreamConfig, *jetstream.ConsumerConfig){
		"memory":       func(s *jetstream.StreamConfig, _ *jetstream.ConsumerConfig) { s.Storage = jetstream.MemoryStorage },
		"discard old":  func(s *jetstream.StreamConfig, _ *jetstream.ConsumerConfig) { s.Discard = jetstream.DiscardOld },
		"headers only": func(_ *jetstream.StreamConfig, c *jetstream.ConsumerConfig) { c.HeadersOnly = true },
		"deliveries":   func(_ *jetstream.StreamConfig, c *jetstream.ConsumerConfig) { c.MaxDeliver = 5 },
	} {
		if err := connect(t, Config{URL: byHand(t, change)}).EnsureConsumers(t.Context()); !errors.Is(err, ErrUnsafe) {
			t.Errorf("%s gives %v", name, err)
		}
	}

	r := newRig(t, Config{URL: testkit.NATS(t)})
	r.send(many("b", 300, 2000))
	err := connect(t, Config{URL: r.config.URL, MaxBytes: 100_000}).EnsureStreams(t.Context())
	if !errors.Is(err, ErrUnsafe) {
		t.Errorf("a limit below what is queued gives %v", err)
	}
	r.drain(300)
}

func TestAConsumerThatLacksSubjectsIsMadeAgain(t *testing.T) {
	t.Parallel()
	address := byHand(t, func(s *jetstream.StreamConfig, _ *jetstream.ConsumerConfig) {
		s.Subjects = append(s.Subjects, "mazeq.v2.>")
	})
	js, q := testkit.JetStream(t, address), connect(t, Config{URL: address})
	_, err := js.Publish(t.Context(), "mazeq.v2.default", []byte("waiting"))
	testkit.Check(t, err)
	testkit.Publish(t, js, "done")
	consumer, err := js.Consumer(t.Context(), Stream, DefaultQueue)
	testkit.Check(t, err)
	done, err := consumer.Next()
	testkit.Check(t, err)
	testkit.Check(t, done.DoubleAck(t.Context()))

	// Its position is past the waiting message, and must not count for that.
	_, _ = q.Tidy(t.Context()) // it finds no consumer
	survey, err := q.Survey(t.Context())
	if err != nil || survey.Depths[0].Waiting == 0 || slices.ContainsFunc(survey.Piles, func(p Pile) bool { return p.DoneUpTo > 0 }) {
		t.Errorf("got %+v, %v", survey, err)
	}
	testkit.Check(t, q.EnsureConsumers(t.Context()))
	if waiting, err := consumer.Next(); err != nil || string(waiting.Data()) != "waiting" {
		t.Errorf("got %v, %v", waiting, err)
	}
}

func TestAConsumerThatLimitsRequests(t *testing.T) {
	t.Parallel()
	address := byHand(t, func(_ *jetstream.StreamConfig, c *jetstream.ConsumerConfig) {
		c.MaxRequestBatch, c.MaxRequestMaxBytes, c.MaxRequestExpires = 2, 4096, standFor/2
	})
	r, js := newRig(t, Config{URL: address}), testkit.JetStream(t, address)
	for i := range 10 {
		testkit.Publish(t, js, fmt.Sprintf(`{"id": %d, "maze": "01", "meta": %q}`, i, strings.Repeat("x", 1000*i)))
	}
	r.drain(10) // fails on any refusal
}

func TestAnEmptyMessageThatLooksLikeAStatus(t *testing.T) {
	t.Parallel()
	r := newRig(t, Config{URL: testkit.NATS(t)})
	_, err := r.js.PublishMsg(t.Context(), &nats.Msg{Subject: "mazeq.jobs.default", Header: nats.Header{"Status": {"404"}}})
	testkit.Check(t, err)
	if _, jobs := r.next(); len(jobs) != 1 || jobs[0].Fault == nil {
		t.Errorf("got %+v", jobs)
	}
}

func fromConfig(t *testing.T, text string) func(*server.Options) {
	t.Helper()
	return func(o *server.Options) { testkit.Check(t, o.ProcessConfigString(text)) }
}

func TestAnAccountThatRequiresLimits(t *testing.T) {
	t.Parallel()
	address := testkit.NATS(t, fromConfig(t, `
		accounts { A { jetstream { max_file: 64MB, max_bytes_required: true }, users: [{user: a, password: a}] } }
		no_auth_user: a`))
	if err := connect(t, Config{URL: address}).EnsureStreams(t.Context()); err == nil || !strings.Contains(err.Error(), "--max-queued") {
		t.Errorf("with no limit: %v", err)
	}
	testkit.Check(t, connect(t, Config{URL: address, MaxBytes: 16 << 20}).EnsureStreams(t.Context()))
	r := newRig(t, Config{URL: address})
	r.send(many("b", 1, 2<<20))
	r.drain(1)
}

func TestALimitThatTheServerCannotReserveTwice(t *testing.T) {
	t.Parallel()
	r := newRig(t, Config{URL: testkit.NATS(t, func(o *server.Options) { o.JetStreamMaxStore = 10 << 20 }), MaxBytes: 6 << 20})
	r.send(many("b", 1, 2<<20))
	r.drain(1)
}

func TestStreamsInAnotherDomain(t *testing.T) {
	t.Parallel()
	port := testkit.Port(t)
	testkit.NATS(t, func(o *server.Options) {
		o.JetStreamDomain, o.LeafNode.Host, o.LeafNode.Port = "hub", "127.0.0.1", port
	})
	leaf := testkit.NATS(t, func(o *server.Options) {
		o.JetStream = false
		o.LeafNode.Remotes = []*server.RemoteLeafOpts{{URLs: []*url.URL{{Scheme: "nats", Host: fmt.Sprint("127.0.0.1:", port)}}}}
	})
	config := Config{URL: leaf, Domain: "hub"}
	q := connect(t, config)
	testkit.Eventually(t, "the leaf has joined", func() bool { return q.EnsureStreams(t.Context()) == nil })

	r := newRig(t, config)
	p := r.publisher()
	p.Patience = testkit.Patience
	testkit.Check(t, p.Publish(t.Context(), many("b", 2, 1<<20)))
	r.drain(2)
	testkit.Eventually(t, "the acks have arrived", func() bool { return r.state(Stream).Msgs+r.state(PartsStream).Msgs == 0 })
}
