package main

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/mazeq/mazeq/internal/control"
	"github.com/mazeq/mazeq/internal/view/report"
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

// witness is control for a command that must know what is queued, and creates
// nothing. With no NATS named, it has no Queue.
func (s *servers) witness(ctx context.Context) (c control.Control, err error) {
	if c.DB, err = s.database(ctx); err != nil || s.queueConfig.URL == "" {
		return c, err
	}
	c.Queue, err = s.queue(ctx)
	return c, err
}

// lookout is witness for a command that only shows what is queued, and so can do without NATS.
func (s *servers) lookout(ctx context.Context) (c control.Control, err error) {
	if _, err := s.database(ctx); err != nil {
		return c, err
	}
	if c, err = s.witness(ctx); err != nil {
		notice(err.Error() + "; so queued jobs are not counted")
	}
	return c, nil
}

// noticeQueued tells of a batch's queued jobs, as far as can be seen.
func (s *servers) noticeQueued(ctx context.Context, batch string) {
	c, err := s.lookout(ctx)
	if err != nil || c.Queue == nil {
		return
	}
	survey, _ := c.Queue.Survey(ctx) // an empty one says nothing
	cancel := s.suggestion("cancel", batch)
	switch pending := control.PendingOf(survey, batch); {
	case pending.Jobs > 0:
		notice(fmt.Sprintf("batch %s has about %s still queued, which will be solved and stored; to drop them: %s", batch, report.Count(pending.Jobs, "job"), cancel))
	case pending.MaybeMore:
		notice(fmt.Sprintf("jobs are still queued whose batch only a worker can see; to drop any of batch %s: %s", batch, cancel))
	}
}

// slowly says what is being waited for, unless done is called within a few seconds.
func slowly(what string) (done func()) {
	timer := time.AfterFunc(3*time.Second, func() { notice("waiting for " + what) })
	return func() { timer.Stop() }
}
