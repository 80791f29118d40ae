package queue

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/nats-io/nats.go/jetstream"
)

// A Depth describes a queue. It counts messages, each of up to 256 jobs.
type Depth struct {
	Name            string
	Waiting, Leased int
	Asking          bool // a worker is waiting for messages
}

// Depth describes this queue.
func (q *Queue) Depth(ctx context.Context) (Depth, error) {
	depths, err := q.depths(ctx, q.config.Name)
	if err != nil {
		return Depth{}, err
	}
	return depths[0], nil
}

// Depths describes this queue, and then every other that has messages.
func (q *Queue) Depths(ctx context.Context) ([]Depth, error) { return q.depths(ctx, "*") }

func (q *Queue) depths(ctx context.Context, pattern string) ([]Depth, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	depths := []Depth{{Name: q.config.Name}}
	stream, err := q.js.Stream(ctx, Stream)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		return depths, nil
	} else if err != nil {
		return nil, q.explain("read the stream", err)
	}
	info, err := stream.Info(ctx, jetstream.WithSubjectFilter(jobsPrefix+pattern))
	if err != nil {
		return nil, q.explain("read the stream", err)
	}
	for _, subject := range slices.Sorted(maps.Keys(info.State.Subjects)) {
		if subject != q.subject() {
			depths = append(depths, Depth{Name: strings.TrimPrefix(subject, jobsPrefix)})
		}
	}
	for i := range depths {
		d := &depths[i]
		d.Waiting = int(info.State.Subjects[jobsPrefix+d.Name])
		consumer, err := stream.Consumer(ctx, d.Name)
		if errors.Is(err, jetstream.ErrConsumerNotFound) || errors.Is(err, jetstream.ErrInvalidConsumerName) {
			continue
		} else if err != nil {
			return nil, q.explain("read the consumer", err)
		}
		state := consumer.CachedInfo()
		d.Waiting, d.Leased = int(state.NumPending), state.NumAckPending
		d.Asking = state.NumWaiting > 0
	}
	return depths, nil
}
