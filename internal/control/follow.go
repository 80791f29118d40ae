package control

import (
	"context"
	"time"
)

// follow reports progress until the jobs are queued or stored.
func (s *submission) follow(ctx context.Context, published <-chan error) (sent Sent, err error) {
	for moved, pause := time.Now(), 50*time.Millisecond; ; {
		select {
		case err = <-published:
			sent.AllQueued, pause = err == nil, time.Millisecond
		case <-time.After(pause):
			pause = min(2*pause, 25*time.Millisecond)
		case <-ctx.Done():
			err = context.Cause(ctx)
		}
		sent.Queued = s.queued.Load()
		if err != nil || !s.options.Wait && sent.AllQueued {
			return sent, err
		} else if !s.options.Wait {
			s.progress(sent.Queued, -1)
			continue
		}

		stored, err := s.receipts.collect(ctx)
		if stored != sent.Stored || stored.Total() >= sent.Queued {
			sent.Stored, moved = stored, time.Now()
		}
		if err != nil || sent.AllQueued && stored.Total() >= sent.Queued {
			return sent, err
		}
		s.report(sent)
		if still := time.Since(moved); still > idleAfter {
			s.explain(ctx, still)
			pause = 250 * time.Millisecond
		}
	}
}

func (s *submission) report(sent Sent) {
	if sent.AllQueued {
		s.progress(sent.Stored.Total(), sent.Queued)
	} else {
		s.progress(sent.Stored.Total(), -1)
	}
}

func (s *submission) explain(ctx context.Context, still time.Duration) {
	if s.options.Own != nil {
		s.notice("waiting for searches that take long; --time-limit bounds each")
		return
	}
	survey, err := s.Queue.Survey(ctx)
	if err != nil {
		s.outage(ctx, err)
		return
	}
	s.explainStill(survey.Depths[0], still)
}
