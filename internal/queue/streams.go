package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// defaultLease is how long a silent worker keeps its messages.
const defaultLease = 8 * time.Second

// ErrUnsafe marks a stream or consumer whose settings could lose jobs.
var ErrUnsafe = errors.New("could lose jobs")

// EnsureStreams creates the streams, or applies the Config to them.
func (q *Queue) EnsureStreams(ctx context.Context) error {
	for _, want := range []jetstream.StreamConfig{
		{Name: Stream, Subjects: []string{jobsPrefix + "*"}, Retention: jetstream.WorkQueuePolicy, MaxBytes: q.config.MaxBytes},
		{Name: PartsStream, Subjects: []string{partsPrefix + "*"}},
	} {
		// At a limit, the default policy would drop the jobs that have waited longest.
		want.Discard, want.Storage, want.Replicas = jetstream.DiscardNew, jetstream.FileStorage, q.config.Replicas
		if err := q.ensureStream(ctx, want); err != nil {
			return q.explain("set up the stream "+want.Name, err)
		}
	}
	return nil
}

func (q *Queue) ensureStream(ctx context.Context, want jetstream.StreamConfig) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	stream, err := q.js.Stream(ctx, want.Name)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		if stream, err = q.js.CreateStream(ctx, want); err != nil {
			// Another process may have won the race to create it.
			if existing, again := q.js.Stream(ctx, want.Name); again == nil {
				stream, err = existing, nil
			}
		}
	}
	if err != nil {
		return err
	}

	have := stream.CachedInfo().Config
	if have.Retention != want.Retention || have.Discard != want.Discard || have.MaxAge != 0 || have.MaxMsgsPerSubject > 0 {
		return fmt.Errorf("it %w: it needs retention %v, discard policy %v, and no limit on age or per subject", ErrUnsafe, want.Retention, want.Discard)
	}
	if replicas, maxBytes := cmp.Or(want.Replicas, have.Replicas), cmp.Or(want.MaxBytes, have.MaxBytes); replicas != have.Replicas || maxBytes != have.MaxBytes {
		have.Replicas, have.MaxBytes = replicas, maxBytes
		_, err = q.js.UpdateStream(ctx, have)
	}
	return err
}

// A Consumer pulls a queue's messages.
type Consumer struct {
	jetstream.Consumer
	queue *Queue
}

// EnsureConsumer creates the streams and the queue's consumer, if they are
// missing. An existing consumer keeps its settings, such as its ack wait.
func (q *Queue) EnsureConsumer(ctx context.Context) (*Consumer, error) {
	if err := q.EnsureStreams(ctx); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	consumer, err := q.js.Consumer(ctx, Stream, q.config.Name)
	if errors.Is(err, jetstream.ErrConsumerNotFound) {
		consumer, err = q.js.CreateConsumer(ctx, Stream, jetstream.ConsumerConfig{
			Durable:       q.config.Name,
			FilterSubject: q.subject(),
			AckPolicy:     jetstream.AckExplicitPolicy,
			AckWait:       defaultLease,
			MaxDeliver:    -1, // an outage raises the count too, so no count may drop a job
			MaxAckPending: -1, // shared by the whole fleet; each worker bounds its own
			MaxWaiting:    1 << 14,
		})
	}
	if err == nil && consumer.CachedInfo().Config.MaxDeliver > 0 {
		err = fmt.Errorf("it %w: it needs unlimited deliveries", ErrUnsafe)
	}
	if err != nil {
		return nil, q.explain("set up the consumer "+q.config.Name, err)
	}
	return &Consumer{consumer, q}, nil
}

// Lease returns how long the server waits to hear about a message.
func (c *Consumer) Lease() time.Duration { return c.CachedInfo().Config.AckWait }
