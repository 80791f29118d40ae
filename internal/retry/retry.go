// Package retry says how long to wait for a server, and when to ask it again.
package retry

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"
)

type final struct{ error }

func (f final) Unwrap() error { return f.error }

// Final marks an error that trying again cannot mend.
func Final(err error) error { return final{err} }

// Do calls try until it succeeds, fails with a [Final] error, or ctx ends. It
// tells failed of every other error.
func Do(ctx context.Context, try func() error, failed func(error)) error {
	for pause := 10 * time.Millisecond; ; pause = min(2*pause, time.Second) {
		err := try()
		switch stop, isFinal := errors.AsType[final](err); {
		case err == nil:
			return nil
		case isFinal:
			return stop.error
		case ctx.Err() != nil:
			return context.Cause(ctx)
		}
		failed(err)
		select {
		case <-time.After(pause/2 + rand.N(pause)): // apart from the other workers
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}
