package main

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/mazeq/mazeq/internal/control"
	"github.com/mazeq/mazeq/internal/report"
)

// control connects to both servers, and brings the schema up to date.
func (s *servers) control(ctx context.Context) (c control.Control, err error) {
	if err := cmp.Or(s.locateNATS(ctx), s.locateDatabase(ctx)); err != nil {
		return c, err
	}
	defer slowly("Postgres to answer, and to have mazeq's schema ready")()
	if err := s.migrate(ctx); err != nil {
		return c, err
	}
	if c.DB, err = s.database(ctx); err != nil {
		return c, err
	}
	c.Queue, err = s.queue(ctx)
	return c, err
}

// lookout is control for a command that changes nothing, and can do without NATS.
func (s *servers) lookout(ctx context.Context) (c control.Control, err error) {
	if c.DB, err = s.database(ctx); err != nil || s.queueConfig.URL == "" {
		return c, err
	}
	if c.Queue, err = s.queue(ctx); err != nil {
		notice(err.Error() + "; so queued jobs are not counted")
	}
	return c, nil
}

// noticeQueued tells of those batches that have queued jobs, as far as can be seen.
func (s *servers) noticeQueued(ctx context.Context, batches ...string) {
	c, err := s.lookout(ctx)
	if err != nil || c.Queue == nil {
		return
	}
	survey, _ := c.Queue.Survey(ctx) // an empty one says nothing
	for _, batch := range batches {
		cancel := s.suggestion("cancel", batch)
		switch pending := control.PendingOf(survey, batch); {
		case pending.Jobs > 0:
			notice(fmt.Sprintf("batch %s has about %s still queued, which will be solved and stored; to drop them: %s", batch, report.Count(pending.Jobs, "job"), cancel))
		case pending.MaybeMore && len(batches) == 1:
			notice(fmt.Sprintf("jobs are still queued whose batch only a worker can see; to drop any of batch %s: %s", batch, cancel))
		}
	}
}

// slowly says what is being waited for, unless done is called within a few seconds.
func slowly(what string) (done func()) {
	timer := time.AfterFunc(3*time.Second, func() { notice("waiting for " + what) })
	return func() { timer.Stop() }
}
