package web

import (
	"testing"
	"time"

	"github.com/mazeq/mazeq/internal/control"
)

func TestProgress(t *testing.T) {
	for _, tt := range []struct {
		batch control.Batch
		want  string
	}{
		{control.Batch{}, ""},
		{control.Batch{Pending: new(int64(0))}, ""},
		{control.Batch{Pending: new(int64(1))}, "About 1 job queued"},
		{control.Batch{Pending: new(int64(12_000)), TimeLeft: 95 * time.Second}, "About 12,000 jobs queued · 1m35s left"},
	} {
		if got := progress(tt.batch); got != tt.want {
			t.Errorf("got %q, want %q", got, tt.want)
		}
	}
}
