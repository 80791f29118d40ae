package queue

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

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

// A pointer is pointerMagic and then this, as JSON.
type pointer struct {
	Name  string   `json:"name"` // the last token of the parts' subject
	Parts []uint64 `json:"parts"`
	Bytes int      `json:"bytes"`

	// The job's identity gives it a row even if the parts are gone.
	Batch  string     `json:"batch"`
	ID     string     `json:"id"`
	Digest job.Digest `json:"digest"`
}

func decodePointer(data []byte) (*pointer, error) {
	p := new(pointer)
	if json.Unmarshal(data[len(pointerMagic):], p) != nil || CheckName(p.Name) != nil ||
		p.Bytes <= 0 || p.Bytes > maxFrameBytes || p.Batch == "" || p.ID == "" {
		return nil, errDamaged
	}
	return p, nil
}

func (p *Publisher) sendInParts(ctx context.Context, msg *nats.Msg, j *job.Job) error {
	for {
		start := time.Now()
		ptr := pointer{Name: rand.Text(), Bytes: len(msg.Data), Batch: j.Batch, ID: j.ID, Digest: j.Digest()}
		for part := range slices.Chunk(msg.Data, p.maxPayload()/2) { // the server reads a part back in base64
			sequence, err := p.publish(ctx, &nats.Msg{Subject: partsPrefix + ptr.Name, Data: part})
			if err != nil {
				_ = p.Queue.dropParts(context.WithoutCancel(ctx), ptr.Name) // else Tidy will
				return err
			}
			ptr.Parts = append(ptr.Parts, sequence)
		}
		text, err := json.Marshal(ptr)
		if err != nil {
			return err
		}
		if _, err := p.publish(ctx, &nats.Msg{Subject: msg.Subject, Header: msg.Header, Data: append([]byte(pointerMagic), text...)}); err != nil {
			return err
		}
		// After a long stall, Tidy may have taken the parts for orphans.
		if time.Since(start.Round(0)) < orphanAge/2 {
			return nil
		}
		if _, err := p.Queue.joinParts(ctx, &ptr); err == nil {
			return nil
		}
	}
}

var errPartsGone = errors.New("the parts of this large job were gone from NATS; submit it again")

func (q *Queue) joinParts(ctx context.Context, p *pointer) ([]byte, error) {
	stream, err := q.js.Stream(ctx, PartsStream)
	if err != nil {
		return nil, q.explain("read a large job", err)
	}
	frame := make([]byte, 0, p.Bytes)
	for _, sequence := range p.Parts {
		if sequence == 0 {
			return nil, errPartsGone
		}
		part, err := stream.GetMsg(ctx, sequence)
		if err != nil && !errors.Is(err, jetstream.ErrMsgNotFound) {
			return nil, q.explain("read a large job", err)
		}
		if err != nil || part.Subject != partsPrefix+p.Name || len(frame)+len(part.Data) > p.Bytes {
			return nil, errPartsGone
		}
		frame = append(frame, part.Data...)
	}
	return frame, nil
}

func (q *Queue) dropParts(ctx context.Context, name string) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	stream, err := q.js.Stream(ctx, PartsStream)
	if err != nil {
		return err
	}
	return stream.Purge(ctx, jetstream.WithPurgeSubject(partsPrefix+name))
}

// dropOrphans removes the parts that are older, by more than age, than every
// message in the queue. A pointer follows its parts, so none leads to those.
func (q *Queue) dropOrphans(ctx context.Context, jobs *jetstream.StreamInfo, age time.Duration) error {
	oldest := jobs.TimeStamp
	if jobs.State.Msgs > 0 {
		oldest = jobs.State.FirstTime
	}
	for {
		stream, err := q.js.Stream(ctx, PartsStream)
		if err != nil {
			return err
		}
		state := stream.CachedInfo().State
		if state.Msgs == 0 {
			return nil
		}
		first, err := stream.GetMsg(ctx, state.FirstSeq, jetstream.WithGetMsgSubject(partsPrefix+"*"))
		if err != nil || oldest.Sub(first.Time) <= age {
			return err
		}
		if err := q.dropParts(ctx, strings.TrimPrefix(first.Subject, partsPrefix)); err != nil {
			return err
		}
	}
}
