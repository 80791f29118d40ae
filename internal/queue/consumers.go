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
// missing. Existing ones keep their settings, but both take the ordinary one's ack wait.
func (q *Queue) EnsureConsumers(ctx context.Context) error {
	_, err := q.ensureConsumers(ctx)
	return err
}

func (q *Queue) ensureConsumers(ctx context.Context) (map[lane]jetstream.ConsumerConfig, error) {
	if err := q.EnsureStreams(ctx); err != nil {
		return nil, err
	}
	have, lease := make(map[lane]*jetstream.ConsumerInfo), defaultLease
	for _, l := range lanes {
		info, err := q.findConsumer(ctx, l)
		if err == nil {
			have[l], lease = info, info.Config.AckWait
		} else if !errors.Is(err, jetstream.ErrConsumerNotFound) {
			return nil, q.explain("read the consumer "+l.consumer(q.config.Name), err)
		}
	}
	configs := make(map[lane]jetstream.ConsumerConfig)
	for _, l := range lanes { // urgent first, where the lease outlives the other's being made again
		config, err := q.ensureConsumer(ctx, l, have[l], lease)
		if err != nil {
			return nil, q.explain("set up the consumer "+l.consumer(q.config.Name), err)
		}
		configs[l] = config
	}
	return configs, nil
}

func (q *Queue) ensureConsumer(ctx context.Context, l lane, have *jetstream.ConsumerInfo, lease time.Duration) (config jetstream.ConsumerConfig, err error) {
	ctx, cancel := context.WithTimeout(ctx, 3*requestTimeout)
	defer cancel()
	config = jetstream.ConsumerConfig{
		Durable:       l.consumer(q.config.Name),
		AckPolicy:     jetstream.AckExplicitPolicy,
		MaxDeliver:    -1, // an outage raises the count too, so no count may drop a job
		MaxAckPending: -1, // shared by the whole fleet; each worker bounds its own
		MaxWaiting:    1 << 14,
	}
	if have != nil {
		config = have.Config
	}
	if config.MaxDeliver > 0 || config.HeadersOnly || config.AckPolicy != jetstream.AckExplicitPolicy {
		return config, fmt.Errorf("it %w: it needs unlimited deliveries, explicit acks, and whole messages rather than headers only", ErrUnsafe)
	}
	config.AckWait, config.FilterSubject, config.FilterSubjects = lease, "", l.filters(q.config.Name)

	if !l.isServedBy(have, q.config.Name) {
		if err = q.vacate(ctx, l, have != nil); err == nil {
			_, err = q.js.CreateConsumer(ctx, Stream, config)
		}
	} else if have.Config.AckWait != lease {
		_, err = q.js.UpdateConsumer(ctx, Stream, config)
	}
	return config, err
}

// vacate deletes the consumers among which earlier releases divided a lane. One
// that merely gained a filter would skip the messages that already lie on it.
// The messages of a work queue outlive their consumer.
func (q *Queue) vacate(ctx context.Context, l lane, exists bool) error {
	var names []string
	if l == laneOrdinary {
		names = append(names, q.config.Name+"~v2")
	}
	if exists {
		names = append(names, l.consumer(q.config.Name))
	}
	for _, name := range names {
		if err := q.js.DeleteConsumer(ctx, Stream, name); err != nil && !errors.Is(err, jetstream.ErrConsumerNotFound) {
			return err
		}
	}
	return nil
}

// consumerInfo takes a consumer that does not serve the lane for none.
func (q *Queue) consumerInfo(ctx context.Context, l lane) (*jetstream.ConsumerInfo, error) {
	info, err := q.findConsumer(ctx, l)
	if err == nil && !l.isServedBy(info, q.config.Name) {
		return nil, jetstream.ErrConsumerNotFound
	}
	return info, err
}

func (q *Queue) findConsumer(ctx context.Context, l lane) (*jetstream.ConsumerInfo, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	consumer, err := q.js.Consumer(ctx, Stream, l.consumer(q.config.Name))
	if err != nil {
		return nil, err
	}
	return consumer.CachedInfo(), nil
}
