package queue

import (
	"context"
	"errors"
	"fmt"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/mazeq/mazeq/internal/job"
)

// A Selection picks labelled messages in every queue: those of a submission, those
// of a batch up to a sequence, or those that are both.
type Selection struct {
	Submission job.Submission

	Batch   string
	Through uint64
}

func (s Selection) subjects(jobs string) string {
	batch, submission := "*", "*"
	if s.Submission != (job.Submission{}) {
		submission = fmt.Sprintf("%x", s.Submission)
	}
	if s.Batch != "" || submission == "*" {
		batch = batchToken(s.Batch)
	}
	return fmt.Sprintf("mazeq.*.*.%s.%s.%s", batch, submission, jobs)
}

// Purge removes some messages and their parts. A worker that holds one goes on with it.
func (q *Queue) Purge(ctx context.Context, s Selection) error {
	options := []jetstream.StreamPurgeOpt{jetstream.WithPurgeSubject(s.subjects("*"))}
	if s.Batch != "" {
		if s.Through == 0 {
			return nil
		}
		options = append(options, jetstream.WithPurgeSequence(s.Through+1))
	}
	names, err := q.partsOf(ctx, s)
	if err == nil {
		err = q.purge(ctx, Stream, options...)
	}
	for i := 0; i < len(names) && err == nil; i++ {
		err = q.dropParts(ctx, names[i])
	}
	return q.explain("remove messages", err)
}

func (q *Queue) partsOf(ctx context.Context, s Selection) (names []string, err error) {
	stream, err := q.stream(ctx, Stream)
	if err != nil {
		return nil, err
	}
	for from := uint64(1); ; {
		msg, err := q.get(ctx, stream, from, s.subjects(largeJob))
		if errors.Is(err, jetstream.ErrMsgNotFound) || err == nil && s.Batch != "" && msg.Sequence > s.Through {
			return names, nil
		} else if err != nil {
			return nil, err
		}
		if p, err := decodePointer(msg.Data); err == nil {
			names = append(names, p.Name)
		}
		from = msg.Sequence + 1
	}
}

func (q *Queue) purge(ctx context.Context, name string, options ...jetstream.StreamPurgeOpt) error {
	stream, err := q.stream(ctx, name)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, 4*requestTimeout) // the server may have gigabytes to rewrite
	defer cancel()
	return stream.Purge(ctx, options...)
}
