package retry

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

func TestALinkAllowsForSlownessAndForgetsIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const bytes = 8 << 20
		link := NewLink(10*time.Second, Fastest)
		send := func(takes time.Duration) error {
			return link.Transfer(t.Context(), bytes, func(ctx context.Context) error {
				select {
				case <-time.After(takes):
					return nil
				case <-ctx.Done():
					return ctx.Err()
				}
			})
		}
		failures := 0
		for send(time.Minute) != nil && failures < 10 {
			failures++
		}
		if failures != 3 || send(time.Minute) != nil {
			t.Errorf("a slow link failed %d times, or again", failures)
		}

		if err := send(time.Millisecond); err != nil {
			t.Fatal(err)
		}
		start := time.Now()
		if send(time.Hour) == nil || time.Since(start) != 18*time.Second {
			t.Errorf("silence on a fast link took %v to notice", time.Since(start))
		}
	})
}
