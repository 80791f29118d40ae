package worker

import (
	"context"
	"time"
)

// tidy clears what crashes leave in the streams, at the start and then every minute.
func (w *Worker) tidy(ctx context.Context) {
	for tick := time.Tick(time.Minute); ; {
		if err := w.queue.Tidy(ctx); err != nil && ctx.Err() == nil {
			w.log.Warn("will tidy the streams later", "error", err)
		}
		select {
		case <-tick:
		case <-ctx.Done():
			return
		}
	}
}
