//go:build ci

package store_test

import (
	"testing"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

func TestBehindASmallPooler(t *testing.T) {
	t.Parallel()
	for _, poolSize := range []int{1, 5} {
		url := testkit.PgBouncer(t, testkit.DirectDatabase(t), poolSize)
		migrateAtOnce(t, url)
		useWhole(t, open(t, url))
	}
}
