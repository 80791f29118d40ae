package queue

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/nats-io/nats.go"

	"github.com/mazeq/mazeq/internal/input"
	"github.com/mazeq/mazeq/internal/job"
)

// A Ticket names one message of a submitter that is waiting for its results.
// The zero Ticket means that nobody is.
type Ticket struct {
	Submission job.Submission
	Message    int32 // from 0, without gaps
}

const (
	ticketHeader = "Mazeq-Ticket"
	ownHeader    = "Mazeq-Own" // its submitter works it too
)

func (t Ticket) header() nats.Header {
	return nats.Header{ticketHeader: {fmt.Sprintf("%x %d", t.Submission, t.Message)}}
}

func parseTicket(header nats.Header) (t Ticket) {
	var submission []byte
	_, err := fmt.Sscanf(header.Get(ticketHeader), "%x %d", &submission, &t.Message)
	if err != nil || len(submission) != len(t.Submission) {
		return Ticket{}
	}
	t.Submission = job.Submission(submission)
	return t
}

// A Lost is all that is left of a large job whose parts are gone.
type Lost struct {
	Batch, ID string
	Digest    job.Digest
	Reason    string
}

// A Message is a delivery of some jobs. It comes again unless it is acked.
type Message struct {
	Hold
	Label
	Stamp      job.Stamp
	Ticket     Ticket
	Deliveries int // including this one
	Urgent     bool
	MaybeBegun bool // by another worker

	queue   *Queue
	data    []byte
	pointer *pointer
}

func newMessage(q *Queue, msg *nats.Msg, stamp job.Stamp, deliveries int, hold Hold) *Message {
	to := parseAddress(msg.Subject)
	m := &Message{
		Hold: hold, Label: to.Label, Stamp: stamp, Ticket: parseTicket(msg.Header),
		Deliveries: deliveries, Urgent: to.lane == laneUrgent, queue: q, data: msg.Data,
	}
	m.MaybeBegun = deliveries > 1 || msg.Header.Get(ownHeader) != ""
	m.pointer, _ = decodePointer(msg.Data) // decode reports a bad one
	return m
}

// Size is about how many bytes the message's jobs and results will take.
func (m *Message) Size() int64 {
	const perJob, unpacking = 700, 8
	switch version := versionOf(m.data); {
	case m.pointer != nil:
		return int64(unpacking * m.pointer.Bytes)
	case knownFlags[version] != 0:
		r := frameReader{rest: m.data[len(magic)+1:]}
		return int64(unpacking*len(m.data) + perJob*r.count())
	}
	return int64(2*len(m.data) + perJob*(bytes.Count(m.data, []byte("\n"))+bytes.Count(m.data, []byte("{"))))
}

// ErrLater marks a message that only a later mazeq can read.
var ErrLater = errors.New("it comes from a later mazeq")

// Read returns what the message holds. Any bytes at all give a seal or at least one
// job, if only an invalid one, or else what is left of a large job whose parts are gone.
// That is usually one that is stored already. An error is [ErrLater], or one of NATS.
func (m *Message) Read(ctx context.Context) (f Frame, lost *Lost, err error) {
	data := m.data
	if p := m.pointer; p != nil {
		data, err = m.queue.joinParts(ctx, p)
		if errors.Is(err, errPartsGone) {
			return f, &Lost{p.Batch, p.ID, p.Digest, err.Error()}, nil
		} else if err != nil {
			return f, nil, err
		}
	}
	f, err = decode(data)
	if versionOf(data) == 0 { // plain JSON is an input by itself
		f.Seal.Began = m.Stamp.UnixNano
		for j := range job.Leaders(f.Jobs) {
			f.Seal.Batches = append(f.Seal.Batches, j.Batch)
		}
	}
	return f, nil, err
}

func decode(data []byte) (Frame, error) {
	if !bytes.HasPrefix(data, []byte(magic)) {
		return Frame{Jobs: input.Message(data)}, nil
	}
	f, err := DecodeFrame(data)
	if errors.Is(err, errDamaged) {
		return Frame{Jobs: []job.Job{input.Unreadable(data, err)}}, nil
	}
	return f, err
}

// Ack removes the message and its parts. It must follow the commit of its results.
func (m *Message) Ack(ctx context.Context) {
	if m.pointer != nil {
		_ = m.queue.dropParts(ctx, m.pointer.Name) // else Tidy will
	}
	m.ack(ctx)
}
