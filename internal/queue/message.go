package queue

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/mazeq/mazeq/internal/input"
	"github.com/mazeq/mazeq/internal/job"
)

// pullWait is how long one request for messages stands. It is well under the
// lease, so that a frozen worker's request is not handed the same messages again.
const pullWait = 2 * time.Second

// Pull asks for up to n messages, and calls each with every one as it arrives.
// It returns after the last, or after pullWait.
func (c *Consumer) Pull(ctx context.Context, n int, each func(*Message)) error {
	ctx, cancel := context.WithTimeout(ctx, pullWait)
	defer cancel()
	batch, err := c.Fetch(n, jetstream.FetchContext(ctx))
	if err != nil {
		return c.queue.explain("pull", err)
	}
	for msg := range batch.Messages() {
		if metadata, err := msg.Metadata(); err == nil {
			each(newMessage(c.queue, msg, metadata))
		}
	}
	if ctx.Err() != nil {
		return nil // the request ran its time
	}
	return c.queue.explain("pull", batch.Error())
}

// A Ticket names one message of a submitter that is waiting for its results.
// The zero Ticket means that nobody is.
type Ticket struct {
	Submission [16]byte
	Message    int32 // from 0, without gaps
}

// A Lost is all that is left of a large job whose parts are gone.
type Lost struct {
	Batch, ID string
	Digest    job.Digest
	Reason    string
}

// A Message is a delivery of some jobs. It comes again unless it is acked.
type Message struct {
	Deliveries  int // including this one
	SubmittedAt time.Time
	Ticket      Ticket

	queue   *Queue
	msg     jetstream.Msg
	pointer *pointer
}

func newMessage(q *Queue, msg jetstream.Msg, metadata *jetstream.MsgMetadata) *Message {
	m := &Message{Deliveries: int(metadata.NumDelivered), SubmittedAt: metadata.Timestamp, queue: q, msg: msg}
	if header := msg.Headers().Get(ticketHeader); header != "" {
		var submission []byte
		var number int32
		if _, err := fmt.Sscanf(header, "%x %d", &submission, &number); err == nil && len(submission) == 16 {
			m.Ticket = Ticket{Submission: [16]byte(submission), Message: number}
		}
	}
	if bytes.HasPrefix(msg.Data(), []byte(pointerMagic)) {
		m.pointer, _ = decodePointer(msg.Data()) // decode reports a bad one
	}
	return m
}

// Size is about how many bytes the message's jobs and results will take.
func (m *Message) Size() int64 {
	const perJob, unpacking = 600, 8
	data := m.msg.Data()
	switch {
	case m.pointer != nil:
		return int64(unpacking * m.pointer.Bytes)
	case bytes.HasPrefix(data, []byte(frameMagic)):
		r := frameReader{rest: data[len(frameMagic):]}
		return int64(unpacking*len(data) + perJob*r.number())
	}
	return int64(2*len(data) + perJob*(bytes.Count(data, []byte("\n"))+bytes.Count(data, []byte("{"))))
}

// Jobs returns the message's jobs. Any bytes at all give at least one job, if
// only an invalid one, or else what is left of a large job whose parts are gone.
// That is usually one that is stored already. The only errors are those of NATS.
func (m *Message) Jobs(ctx context.Context) (jobs []job.Job, lost *Lost, err error) {
	data := m.msg.Data()
	if p := m.pointer; p != nil {
		if data, err = m.queue.joinParts(ctx, p); errors.Is(err, errPartsGone) {
			return nil, &Lost{p.Batch, p.ID, p.Digest, err.Error()}, nil
		} else if err != nil {
			return nil, nil, err
		}
	}
	return decode(data), nil, nil
}

func decode(data []byte) []job.Job {
	if !bytes.HasPrefix(data, []byte(magic)) {
		return input.Message(data)
	}
	err := errors.New("it is damaged, or comes from a later mazeq; upgrade workers before submitters")
	if bytes.HasPrefix(data, []byte(frameMagic)) {
		var jobs []job.Job
		if jobs, err = decodeFrame(data); err == nil {
			return jobs
		}
	}
	return []job.Job{input.Unreadable(data, err)}
}

// Extend renews the lease. Like Ack and HandBack, it does not report failure:
// at worst the message comes again, and its jobs still get one row each.
func (m *Message) Extend() { _ = m.msg.InProgress() }

// HandBack gives the message to another worker at once.
func (m *Message) HandBack() { _ = m.msg.Nak() }

// Ack removes the message and its parts. It must follow the commit of its results.
func (m *Message) Ack(ctx context.Context) {
	if m.pointer != nil {
		_ = m.queue.dropParts(ctx, m.pointer.Name) // else Tidy will
	}
	_ = m.msg.Ack()
}
