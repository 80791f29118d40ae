package worker

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"
)

// A final error is one that trying again cannot mend.
type final struct{ error }

// persist calls try until it succeeds, fails with a final error, or ctx ends.
// This is how a worker rides out an outage of any length: it keeps what it
// holds, and the leases are renewed meanwhile.
func (w *Worker) persist(ctx context.Context, try func() error) error {
	var began, logged time.Time
	for pause := 20 * time.Millisecond; ; pause = min(2*pause, time.Second) {
		err := try()
		if stop, ok := errors.AsType[final](err); ok {
			return stop.error
		}
		switch {
		case err == nil:
			if !began.IsZero() {
				w.log.Info("working again", "after", time.Since(began).Round(time.Millisecond))
			}
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		case began.IsZero():
			began = time.Now()
		}
		if time.Since(logged) > 10*time.Second {
			logged = time.Now()
			w.log.Warn("waiting to try again", "error", err)
		}
		select {
		case <-time.After(pause/2 + rand.N(pause)): // apart from the other workers
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
