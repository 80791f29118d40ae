// Package budget counts the time and memory that a search has left.
package budget

import (
	"context"
	"errors"
	"fmt"
)

// DefaultBytes is the memory limit of a caller who sets none.
const DefaultBytes = 1 << 30

// A Budget is the time and memory that the searches of one maze may use.
type Budget struct {
	ctx     context.Context
	allowed int64
	lent    int64  // as far as it may go without asking
	effort  *int64 // see Meter

	// Spent is the bytes in use. A search that gives memory back lowers it.
	Spent int64
}

// A lender is a context whose memory is shared with other searches. Lend returns
// how much this one may now have. If that is less than it asked for, the context
// has ended.
type lender interface{ Lend(bytes int64) int64 }

// New returns a budget that ends with ctx. With no positive number of bytes, it
// has DefaultBytes.
func New(ctx context.Context, bytes int64) Budget {
	if bytes <= 0 {
		bytes = DefaultBytes
	}
	return Budget{ctx: ctx, allowed: bytes}
}

// Part returns a budget with the same time, and one of so many parts of the memory that is left.
func (b Budget) Part(parts int64) Budget {
	b.allowed = b.Spent + (b.allowed-b.Spent)/parts
	b.lent = min(b.lent, b.allowed)
	return b
}

// Spend counts more bytes as in use.
func (b *Budget) Spend(bytes int) { b.Spent += int64(bytes) }

// Reserve is Spend and Check, for a table so large that it must not be made first.
func (b *Budget) Reserve(bytes int) error {
	b.Spend(bytes)
	return b.Check()
}

// Check returns an [*Exceeded] once the memory has run out, or else the
// context's error.
func (b *Budget) Check() error {
	if err := b.CheckMemory(); err != nil {
		return err
	}
	if b.effort != nil {
		if *b.effort -= betweenChecks; *b.effort < 0 {
			return ErrGaveUp
		}
	}
	return b.ctx.Err()
}

// betweenChecks is about how many cells a search could visit in the time between two.
const betweenChecks = 4096

// Meter makes each Check of the budget and its copies count down an effort, and give up when none is left.
func (b *Budget) Meter(effort *int64) { b.effort = effort }

// Toil counts work against that effort, for a search that may do far more between two checks.
func (b *Budget) Toil(cells int) {
	if b.effort != nil {
		*b.effort -= int64(cells)
	}
}

// CheckMemory is Check for a loop too quick to read the clock in.
func (b *Budget) CheckMemory() error {
	if b.Spent <= b.lent {
		return nil
	}
	return b.borrow()
}

func (b *Budget) borrow() error {
	if b.Spent > b.allowed {
		return &Exceeded{b.allowed}
	}
	b.lent = b.allowed
	if l, ok := b.ctx.(lender); ok {
		b.lent = min(b.allowed, l.Lend(b.Spent))
	}
	if b.lent < b.Spent {
		return b.ctx.Err()
	}
	return nil
}

// ErrGaveUp ends a search that has used the effort it was given. That is a time
// limit, but one that does not depend on the machine.
var ErrGaveUp = fmt.Errorf("the search gave up: %w", context.DeadlineExceeded)

// Exceeded is the error of a search that passed its memory limit.
type Exceeded struct{ allowed int64 }

// IsFull reports whether an error is one.
func IsFull(err error) bool {
	_, full := errors.AsType[*Exceeded](err)
	return full
}

// IsLimit reports whether a search passed its memory limit, its deadline or its effort.
func IsLimit(err error) bool { return IsFull(err) || errors.Is(err, context.DeadlineExceeded) }

func (e *Exceeded) Error() string {
	return fmt.Sprintf("the search needs more than its memory limit of %.4g MiB", float64(e.allowed)/(1<<20))
}
