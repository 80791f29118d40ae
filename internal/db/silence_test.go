//go:build ci

package db_test

import (
	"sync"
	"testing"
	"time"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/test/testkit"
)

func TestNoSmallCallWaitsForEverOnASilentLink(t *testing.T) {
	t.Parallel()
	attempt := db.NewAttempt(&locked)
	var waits sync.WaitGroup
	for name, call := range map[string]func(*db.DB) error{
		"ping":     func(d *db.DB) error { return d.Ping(t.Context()) },
		"migrate":  func(d *db.DB) error { return d.Migrate(t.Context()) },
		"receipts": func(d *db.DB) error { return d.IssueReceipts(t.Context(), []db.Receipt{{}}) },
		"attempts": func(d *db.DB) error { return d.ClearAttempts(t.Context(), attempt) },
		"batches":  func(d *db.DB) error { _, err := d.Batches(t.Context()); return err },
	} {
		link := testkit.NewLink(t, testkit.DirectDatabase(t))
		d := newFixture(t, link.URL).db
		link.Silence()
		waits.Go(func() {
			defer link.Mend()
			ended := make(chan error, 1)
			go func() { ended <- call(d) }()
			select {
			case err := <-ended:
				if err == nil {
					t.Errorf("%s got through", name)
				}
			case <-time.After(testkit.Patience):
				t.Errorf("%s is still waiting", name)
			}
		})
	}
	waits.Wait()
}
