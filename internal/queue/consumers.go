package queue

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// defaultLease is how long a silent worker keeps its messages.
const defaultLease = 8 * time.Second

// EnsureConsumers creates the streams and the queue's consumers, if they are
// missing. Existing ones keep their settings, but all take the first one's ack wait.
func (q *Queue) EnsureConsumers(ctx context.Context) error {
	_, err := q.ensureConsumers(ctx)
	return err
}

func (q *Queue) ensureConsumers(ctx context.Context) (map[lane]jetstream.ConsumerConfig, error) {
	if err := q.EnsureStreams(ctx); err != nil {
		return nil, err
	}
	configs, lease := make(map[lane]jetstream.ConsumerConfig), defaultLease
	for _, l := range lanes {
		config, err := q.ensureConsumer(ctx, l, lease)
		if err != nil {
			return nil, q.explain("set up the consumer "+l.consumer(q.config.Name), err)
		}
		configs[l], lease = config, config.AckWait
	}
	return configs, nil
}

func (q *Queue) ensureConsumer(ctx context.Context, l lane, lease time.Duration) (jetstream.ConsumerConfig, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	want := jetstream.ConsumerConfig{
		Durable:       l.consumer(q.config.Name),
		AckPolicy:     jetstream.AckExplicitPolicy,
		AckWait:       lease,
		MaxDeliver:    -1, // an outage raises the count too, so no count may drop a job
		MaxAckPending: -1, // shared by the whole fleet; each worker bounds its own
		MaxWaiting:    1 << 14,
	}
	if filters := l.filters(q.config.Name); len(filters) == 1 {
		want.FilterSubject = filters[0]
	} else {
		want.FilterSubjects = filters
	}
	consumer, err := q.js.Consumer(ctx, Stream, want.Durable)
	if errors.Is(err, jetstream.ErrConsumerNotFound) {
		consumer, err = q.js.CreateConsumer(ctx, Stream, want)
	}
	if err != nil {
		return want, err
	}

	have := consumer.CachedInfo().Config
	if have.MaxDeliver > 0 || have.HeadersOnly || have.AckPolicy != want.AckPolicy {
		return have, fmt.Errorf("it %w: it needs unlimited deliveries, explicit acks, and whole messages rather than headers only", ErrUnsafe)
	}
	if l != laneV1 && have.AckWait != lease {
		have.AckWait = lease
		_, err = q.js.UpdateConsumer(ctx, Stream, have)
	}
	return have, err
}

func (q *Queue) consumerInfo(ctx context.Context, l lane) (*jetstream.ConsumerInfo, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	consumer, err := q.js.Consumer(ctx, Stream, l.consumer(q.config.Name))
	if err != nil {
		return nil, err
	}
	return consumer.CachedInfo(), nil
}
