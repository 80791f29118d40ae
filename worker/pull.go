package worker

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/sync/semaphore"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/queue"
	"github.com/mazeq/mazeq/internal/retry"
)

// The intake brings messages into the hand.
type intake struct {
	source       queue.Source
	hand         *hand
	ledger       *ledger
	pace         *pace
	troubles     *troubles
	redeliveries prometheus.Counter

	// The rooms bound the bytes of the messages between being read and their ack.
	// Urgent ones have their own, so that they never wait behind others.
	room, urgentRoom *semaphore.Weighted
	roomSize         int64
}

func (in *intake) makeRooms(size int64) {
	in.room, in.urgentRoom, in.roomSize = semaphore.NewWeighted(size), semaphore.NewWeighted(size), size
}

// pull keeps the hand supplied until ctx ends.
func (in *intake) pull(ctx context.Context) {
	defer in.source.Close()
	for ctx.Err() == nil {
		if messages, ahead := in.pace.want(); in.hand.needs(messages, ahead) {
			_ = in.troubles.persist(ctx, func() error { return in.source.Pull(ctx, messages) }) // fails only when ctx ends
			continue
		}
		select {
		case <-in.hand.emptier:
		case <-ctx.Done():
		}
	}
}

// receive holds a message at once, so that its lease is renewed while it waits.
func (in *intake) receive(solving context.Context, m *queue.Message) {
	if m.Deliveries > 1 {
		in.redeliveries.Inc()
	}
	if d := in.hand.hold(solving, m); d != nil {
		go in.open(d)
	}
}

// open makes a delivery ready, drops it if it is cancelled, or hands it back.
func (in *intake) open(d *delivery) {
	room := in.room
	if d.Urgent {
		room = in.urgentRoom
	}
	d.room = min(d.Size(), in.roomSize)
	if room.Acquire(d.ctx, d.room) != nil {
		return
	}
	context.AfterFunc(d.ctx, func() { room.Release(d.room) })

	in.hand.advance(d, reading)
	start := time.Now()
	switch err := in.read(d); {
	case err == nil && d.allCancelled(in.ledger.cancels.Load()):
		in.pace.observe(d.room, time.Since(start))
		d.Ack(d.ctx)
		in.hand.release(d)
	case err == nil:
		d.later = countLater(d.jobs)
		in.hand.advance(d, ready)
	case errors.Is(err, queue.ErrLater):
		in.troubles.warn("left a message in the queue for an upgraded worker", err)
		in.hand.handBack(d, time.Duration(min(d.Deliveries, 15))*2*time.Second)
	case d.ctx.Err() == nil: // else it is being handed back already
		in.hand.handBack(d, 0)
	}
}

func (in *intake) read(d *delivery) error {
	err := in.troubles.persist(d.ctx, func() (err error) {
		var content queue.Frame
		content, d.lost, err = d.Read(d.ctx)
		d.jobs, d.seal, d.awaitsSeal = content.Jobs, content.Seal, content.AwaitsSeal
		if errors.Is(err, queue.ErrLater) {
			return retry.Final(err)
		}
		return err
	})
	if d.lost != nil {
		d.jobs = []job.Job{{Batch: d.lost.Batch}}
	}
	if err == nil && len(d.jobs) == 0 { // a seal alone, which no commit will see to
		return in.ledger.insist(d.ctx, func() error {
			return cmp.Or(in.ledger.readCancels(d.ctx), in.ledger.db.NoteInputs(d.ctx, in.ledger.cancels.Load(), d.appendInputs(nil)))
		})
	}
	if err != nil || !d.MaybeBegun {
		return err
	}
	return in.ledger.insist(d.ctx, func() error {
		offers, claimed, err := in.ledger.claims.History(d.ctx, d.Stamp)
		d.suspect = d.Deliveries-offers >= suspectDeliveries
		d.shared.Store(claimed)
		return err
	})
}
