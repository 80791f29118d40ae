package queue

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/mazeq/mazeq/internal/job"
)

// A Survey is what the stream holds, as far as its subjects and consumers say.
type Survey struct {
	Stamp  job.Stamp // covers every message so far
	Last   job.Stamp // of the latest message, even if it is gone
	Depths []Depth   // of this queue, and then of every other that has messages
	Piles  []Pile
}

// A Depth describes a queue. It counts messages, each of up to 1,024 jobs from submit.
type Depth struct {
	Name            string
	Waiting, Leased int
	Seals           int  // waiting too, but with no jobs
	Asking          bool // a worker is waiting for messages
}

// A Pile is the messages that have one subject.
type Pile struct {
	Label
	Queue    string
	Messages int
	DoneUpTo uint64 // every message of its lane up to this sequence is acked

	subject string
}

// Survey looks at every queue. Its cost grows with the submissions that are
// waiting, not with their jobs.
func (q *Queue) Survey(ctx context.Context) (Survey, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*requestTimeout)
	defer cancel()
	info, consumers, err := q.look(ctx)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		return Survey{Depths: []Depth{{Name: q.config.Name}}}, nil
	} else if err != nil {
		return Survey{}, q.explain("read the stream", err)
	}

	s := Survey{Stamp: stampOf(info), Last: job.Stamp{Sequence: info.State.LastSeq, UnixNano: info.State.LastTime.UnixNano()}}
	others, stored, seals := map[string]bool{}, map[string]int{}, map[string]int{}
	for subject, messages := range info.State.Subjects {
		to := parseAddress(subject)
		pile, consumer := Pile{Label: to.Label, Queue: to.queue, Messages: int(messages), subject: subject}, to.lane.consumer(to.queue)
		if c := consumers[consumer]; c != nil {
			pile.DoneUpTo = c.AckFloor.Stream
		}
		s.Piles = append(s.Piles, pile)
		stored[consumer] += pile.Messages
		others[to.queue] = true
		if pile.IsSeal() {
			seals[to.queue] += pile.Messages
		}
	}
	delete(others, q.config.Name)

	for _, name := range append([]string{q.config.Name}, slices.Sorted(maps.Keys(others))...) {
		d := Depth{Name: name}
		for _, l := range lanes {
			d.add(stored[l.consumer(name)], info.State.FirstSeq, consumers[l.consumer(name)])
		}
		d.Seals = min(seals[name], d.Waiting)
		d.Waiting -= d.Seals
		s.Depths = append(s.Depths, d)
	}
	return s, nil
}

// Stamp returns one that covers every message so far, and none to come.
func (q *Queue) Stamp(ctx context.Context) (job.Stamp, error) {
	stream, err := q.stream(ctx, Stream)
	if err != nil {
		return job.Stamp{}, q.explain("read the stream", err)
	}
	return stampOf(stream.CachedInfo()), nil
}

func stampOf(info *jetstream.StreamInfo) job.Stamp {
	now := info.TimeStamp
	if info.State.LastTime.After(now) { // an earlier leader's clock ran ahead
		now = info.State.LastTime
	}
	return job.Stamp{Sequence: info.State.LastSeq, UnixNano: now.UnixNano()}
}

// add counts a lane. Its consumer, if it has one, knows of acked messages that a
// crash left in the stream, but is slow to learn of new and deleted ones.
func (d *Depth) add(stored int, oldest uint64, consumer *jetstream.ConsumerInfo) {
	if consumer == nil {
		d.Waiting += stored
		return
	}
	waiting := min(int(consumer.NumPending), stored)
	if oldest > consumer.AckFloor.Stream { // no acked message is left
		waiting = max(waiting, stored-consumer.NumAckPending)
	}
	d.Waiting += waiting
	d.Leased += min(consumer.NumAckPending, stored-waiting)
	d.Asking = d.Asking || consumer.NumWaiting > 0
}

func (q *Queue) look(ctx context.Context) (*jetstream.StreamInfo, map[string]*jetstream.ConsumerInfo, error) {
	stream, err := q.js.Stream(ctx, Stream)
	if err != nil {
		return nil, nil, err
	}
	info, err := stream.Info(ctx, jetstream.WithSubjectFilter(">"))
	if err != nil {
		return nil, nil, err
	}
	list, consumers := stream.ListConsumers(ctx), map[string]*jetstream.ConsumerInfo{}
	for c := range list.Info() {
		queue, _, _ := strings.Cut(c.Name, "~")
		if laneOrdinary.isServedBy(c, queue) || laneUrgent.isServedBy(c, queue) {
			consumers[c.Name] = c
		}
	}
	return info, consumers, list.Err()
}
