package control

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/queue"
)

// Pending is what the stream holds of a batch.
type Pending struct {
	Jobs      int64 // a message counts in full until its last job is stored
	MaybeMore bool  // in messages that name their batches only in their bodies
	Queues    []string
}

// PendingOf returns what a survey shows of one batch.
func PendingOf(survey queue.Survey, batch string) Pending { return pendingByBatch(survey).of(batch) }

type pendings map[string]Pending

func pendingByBatch(survey queue.Survey) pendings {
	all := make(pendings)
	for _, pile := range survey.Piles {
		if pile.IsSeal() {
			continue
		}
		p := all[pile.Batch]
		p.Jobs += int64(pile.Messages) * int64(pile.Jobs)
		if !slices.Contains(p.Queues, pile.Queue) {
			p.Queues = append(p.Queues, pile.Queue)
		}
		all[pile.Batch] = p
	}
	return all
}

func (all pendings) of(batch string) Pending {
	p := all[batch]
	_, p.MaybeMore = all[""]
	return p
}

// An Overview is the state of the queues, batches and workers.
type Overview struct {
	Queues  []queue.Depth
	Batches []Batch // the last to be updated, and then those that are only queued, come last
	Workers []db.Worker
}

// A Batch is one that has results or queued jobs or, if it was named, one that was cancelled.
type Batch struct {
	db.Batch               // with no UpdatedAt if it has no results
	Pending  *int64        // about how many jobs are left; nil if that is not known
	TimeLeft time.Duration // about; 0 unless it is being worked
	Dropped  *int64        // about how many jobs a cancel took, or 0 if that is not known; nil if a whole input has come since
}

// Overview looks at all batches, or at one if it is named. With no Queue, it
// gives only what Postgres knows. A named batch that neither server knows gives
// a [db.NoSuchBatch].
func (c Control) Overview(ctx context.Context, named string) (o Overview, err error) {
	var survey queue.Survey
	if c.Queue != nil { // first, so that a job is never in neither
		if survey, err = c.Queue.Survey(ctx); err != nil {
			return o, err
		}
	}
	pending := pendingByBatch(survey)
	known := slices.DeleteFunc(slices.Sorted(maps.Keys(pending)), func(name string) bool { return name == "" || named != "" && name != named })

	stored, unread := c.storedBatches(ctx, named)
	if unread != nil && !db.LacksSchema(unread) && !errors.Is(unread, db.NoSuchBatch(named)) {
		return o, unread
	}
	cancels, err := c.DB.Cancels(ctx, new(db.Cancels))
	if err != nil && !db.LacksSchema(err) {
		return o, err
	}
	if _, dropped := cancels.Dropped(named); dropped && named != "" { // perhaps before its first row
		known = []string{named}
	}
	if unread != nil && len(known) == 0 {
		return o, unread
	}
	o.Queues = survey.Depths
	if o.Workers, err = c.DB.Workers(ctx); err != nil {
		return o, err
	}

	hasRows := make(map[string]bool)
	for _, b := range stored {
		hasRows[b.Name] = true
	}
	for _, name := range known {
		if !hasRows[name] {
			stored = append(stored, db.Batch{Name: name})
		}
	}
	for _, b := range stored {
		batch, p := Batch{Batch: b}, pending.of(b.Name)
		if c.Queue != nil && (p.Jobs > 0 || !p.MaybeMore) {
			batch.Pending, batch.TimeLeft = &p.Jobs, timeLeft(b, p, o.Workers)
		}
		if jobs, dropped := cancels.Dropped(b.Name); dropped {
			batch.Dropped = &jobs
		}
		o.Batches = append(o.Batches, batch)
	}
	return o, nil
}

// Latest returns some batches with the counts of their newest versions alone.
func (c Control) Latest(ctx context.Context, batches []Batch) ([]Batch, error) {
	stored := make([]db.Batch, len(batches))
	for i, b := range batches {
		stored[i] = b.Batch
	}
	counts, err := c.DB.LatestCounts(ctx, stored)
	batches = slices.Clone(batches)
	for i := range batches {
		batches[i].Counts = counts[batches[i].Name]
	}
	return batches, err
}

func (c Control) storedBatches(ctx context.Context, named string) ([]db.Batch, error) {
	if named == "" {
		return c.DB.Batches(ctx)
	}
	batch, err := c.DB.Batch(ctx, named)
	if err != nil {
		return nil, err
	}
	return []db.Batch{batch}, nil
}

// timeLeft takes a batch that has just gained rows to have its queues' workers to itself.
func timeLeft(b db.Batch, p Pending, workers []db.Worker) time.Duration {
	var rate float64
	for _, w := range workers {
		if slices.Contains(p.Queues, w.Queue) && w.SeenAt.Sub(b.UpdatedAt) < time.Minute {
			rate += w.JobsPerSecond
		}
	}
	if rate == 0 || p.Jobs == 0 {
		return 0
	}
	return time.Duration(max(1, float64(p.Jobs)/rate)) * time.Second
}
