package worker

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/mazeq/mazeq/internal/retry"
)

const warnEvery = 10 * time.Second

// troubles logs what may go wrong many times a second, in many goroutines.
type troubles struct {
	log *slog.Logger

	mu     sync.Mutex
	warned map[string]time.Time
}

// warn logs a message, unless it has just done so.
func (t *troubles) warn(message string, err error) (logged bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if time.Since(t.warned[message]) < warnEvery {
		return false
	}
	if t.warned == nil {
		t.warned = make(map[string]time.Time)
	}
	t.warned[message] = time.Now()
	t.log.Warn(message, "error", err)
	return true
}

// persist is [retry.Do] that logs an outage, and its end.
func (t *troubles) persist(ctx context.Context, try func() error) error {
	start, warned := time.Now(), false
	err := retry.Do(ctx, try, func(err error) { warned = t.warn("waiting to try again", err) || warned })
	if err == nil && warned {
		t.log.Info("working again", "after", time.Since(start).Round(time.Millisecond))
	}
	return err
}
