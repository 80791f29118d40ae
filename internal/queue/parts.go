package queue

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// A job too large for one message is cut into parts, which go to a stream of
// their own, and a pointer to them joins the queue. The Object Store works the
// same way, but it leaves a tombstone for each object, and the chunks of an
// interrupted put cannot be listed.

const (
	maxFrameBytes = 6 * solver.MaxCells

	// orphanAge is how long parts may wait for their pointer.
	orphanAge = 10 * time.Minute
)

// A pointer is the magic, pointerV1, and then this as JSON.
type pointer struct {
	Name  string   `json:"name"` // the last token of the parts' subject
	Parts []uint64 `json:"parts"`
	Bytes int      `json:"bytes"`

	// The job's identity gives it a row even if the parts are gone.
	Batch  string     `json:"batch"`
	ID     string     `json:"id"`
	Digest job.Digest `json:"digest,format:array"`
}

var formatTags = json.ExperimentalSupportFormatTag(true)

func (p *pointer) encode() []byte {
	text, _ := json.Marshal(p, formatTags) // strings and numbers cannot fail
	return append(append([]byte(magic), pointerV1), text...)
}

func decodePointer(data []byte) (*pointer, error) {
	p := new(pointer)
	if versionOf(data) != pointerV1 || json.Unmarshal(data[len(magic)+1:], p, formatTags) != nil {
		return nil, errDamaged
	}
	if CheckName(p.Name) != nil || p.Bytes <= 0 || p.Bytes > maxFrameBytes || p.Batch == "" || p.ID == "" {
		return nil, errDamaged
	}
	return p, nil
}

// partSize leaves room for the server to read a part back in base64.
func (q *Queue) partSize() int { return q.maxPayload() / 2 }

func (p *Publisher) sendInParts(ctx context.Context, msg *nats.Msg, j *job.Job) (sequence uint64, err error) {
	for {
		var start time.Time
		ptr := &pointer{Bytes: len(msg.Data), Batch: j.Batch, ID: j.ID, Digest: j.Digest()}
		err := p.persist(ctx, func() error {
			start = time.Now()
			return p.Queue.sendParts(ctx, ptr, msg.Data)
		})
		if err != nil {
			return 0, err
		}
		sequence, err = p.publish(ctx, &nats.Msg{Subject: msg.Subject, Header: msg.Header, Data: ptr.encode()})
		if err != nil || time.Since(start.Round(0)) < orphanAge/2 {
			return sequence, err
		}
		// After a long stall, Tidy may have taken the parts for orphans.
		if _, err := p.Queue.joinParts(ctx, ptr); err == nil {
			return sequence, nil
		}
	}
}

// sendParts sends those that the pointer lacks. If the stream fills, it takes
// them all back, lest two submitters each wait for the room that the other holds.
func (q *Queue) sendParts(ctx context.Context, ptr *pointer, frame []byte) error {
	if len(ptr.Parts) == 0 {
		ptr.Name = rand.Text()
		if err := q.checkRoom(ctx, len(frame)); err != nil {
			return err
		}
	}
	parts := slices.Collect(slices.Chunk(frame, q.partSize()))
	for _, part := range parts[len(ptr.Parts):] {
		sequence, err := q.publishOnce(ctx, &nats.Msg{Subject: partsPrefix + ptr.Name, Data: part})
		if errors.Is(err, errFull) || ctx.Err() != nil {
			_ = q.dropParts(context.WithoutCancel(ctx), ptr.Name) // else Tidy will
			ptr.Parts = nil
			return errors.Join(err, ctx.Err())
		} else if err != nil {
			return err
		}
		ptr.Parts = append(ptr.Parts, sequence)
	}
	return nil
}

var errPartsGone = errors.New("the parts of this large job were gone from NATS; submit it again")

func (q *Queue) joinParts(ctx context.Context, p *pointer) ([]byte, error) {
	stream, err := q.stream(ctx, PartsStream)
	if err != nil {
		return nil, q.explain("read a large job", err)
	}
	frame := make([]byte, 0, p.Bytes)
	for _, sequence := range p.Parts {
		part, err := q.get(ctx, stream, max(sequence, 1), partsPrefix+p.Name)
		if err != nil && !errors.Is(err, jetstream.ErrMsgNotFound) {
			return nil, q.explain("read a large job", err)
		}
		if err != nil || part.Sequence != sequence || len(frame)+len(part.Data) > p.Bytes {
			return nil, errPartsGone
		}
		frame = append(frame, part.Data...)
	}
	return frame, nil
}

func (q *Queue) dropParts(ctx context.Context, name string) error {
	return q.purge(ctx, PartsStream, jetstream.WithPurgeSubject(partsPrefix+name))
}
