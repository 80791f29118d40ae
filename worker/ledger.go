package worker

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/retry"
)

// giveUpAfter is how long Postgres may fail before the messages go to other workers.
const giveUpAfter = 10 * time.Second

// The ledger is Postgres as a shift uses it.
type ledger struct {
	db      *db.DB
	claims  db.Claims
	cancels atomic.Pointer[db.Cancels] // as last read

	troubles  *troubles
	onCancels func(*db.Cancels)
	giveUp    context.CancelCauseFunc
}

func (l *ledger) readCancels(ctx context.Context) error {
	known := l.cancels.Load()
	now, err := l.db.Cancels(ctx, known)
	if now != known && l.cancels.CompareAndSwap(known, now) {
		l.onCancels(now)
	}
	return err
}

// insist repeats a call to Postgres until it succeeds or its error is final. If
// that takes too long or cannot come about, it gives the shift up, which ends ctx.
func (l *ledger) insist(ctx context.Context, call func() error) error {
	start := time.Now()
	return l.troubles.persist(ctx, func() error {
		err := call()
		switch {
		case db.RefusedData(err), db.HasNewCancels(err):
			return retry.Final(err)
		case errors.Is(err, db.ErrUnusable), err != nil && ctx.Err() == nil && time.Since(start) >= giveUpAfter:
			l.giveUp(cannotSave{err})
		}
		return err
	})
}

type cannotSave struct{ error }

func (c cannotSave) Unwrap() error { return c.error }
