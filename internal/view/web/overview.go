package web

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/mazeq/mazeq/internal/control"
	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/queue"
	"github.com/mazeq/mazeq/internal/view/report"
)

// mostBatches is how many the overview lists, as it is sent again and again.
const mostBatches = 500

type overviewPage struct {
	page
	Activity activity
}

// An activity is the part of the overview that is kept up to date.
type activity struct {
	Batches []batchRow
	Older   int64 // how many more there are
	Workers []db.Worker
	Queues  []queue.Depth
	Remark  string // why there are no queues
}

type batchRow struct {
	Name, Href    string
	Total         int64
	Shares, Tiles []bar
	Progress      string
	UpdatedAt     time.Time
}

func (s *Site) overview(v *visit) error {
	now, err := s.activityNow(v)
	if err != nil {
		return err
	}
	v.show("overview", overviewPage{page{"Batches", "batches"}, now})
	return nil
}

func (s *Site) activity(v *visit) error {
	now, err := s.activityNow(v)
	if err != nil {
		return err
	}
	v.show("activity", now)
	return nil
}

func (s *Site) activityNow(v *visit) (activity, error) {
	o, remark, err := s.look(v.ctx, "")
	now := activity{Workers: o.Workers, Queues: o.Queues, Remark: remark, Older: int64(max(0, len(o.Batches)-mostBatches))}
	if err != nil {
		return now, err
	}
	listed, err := control.Control{DB: s.db}.Latest(v.ctx, o.Batches[now.Older:])
	for _, b := range slices.Backward(listed) {
		row := batchRow{
			Name: b.Name, Href: address("batch", nil, "name", b.Name), Total: b.Counts.Total(), UpdatedAt: b.UpdatedAt,
			Shares: statusBars(b.Counts, nowhere), Tiles: tiles(b.Counts, nowhere)[1:], Progress: progress(b),
		}
		spreadOver(row.Shares, row.Total+orZero(b.Pending)+orZero(b.Dropped)) // the bar fills as the batch is worked
		now.Batches = append(now.Batches, row)
	}
	return now, err
}

// look gives NATS only a moment, as a page does well without what it knows. The
// remark then says what is missing.
func (s *Site) look(ctx context.Context, batch string) (o control.Overview, remark string, err error) {
	remark = "NATS is not at hand, so queued jobs are not counted."
	if s.queue != nil {
		moment, cancel := context.WithTimeout(ctx, 2*time.Second)
		defer cancel()
		o, err = control.Control{Queue: s.queue, DB: s.db}.Overview(moment, batch)
		if err == nil {
			return o, "", nil
		}
		remark = "Queued jobs are not counted just now: " + err.Error()
	}
	o, err = control.Control{DB: s.db}.Overview(ctx, batch)
	return o, remark, err
}

// progress describes what a batch has lost, and what is left of it.
func progress(b control.Batch) string {
	var parts []string
	if b.Dropped != nil {
		parts = append(parts, "It was "+report.Dropped(*b.Dropped))
	}
	if orZero(b.Pending) > 0 {
		parts = append(parts, "About "+report.Count(*b.Pending, "job")+" queued")
	}
	if b.TimeLeft > 0 {
		parts = append(parts, fmt.Sprint(b.TimeLeft, " left"))
	}
	return strings.Join(parts, " · ")
}

func orZero(n *int64) int64 { return *cmp.Or(n, new(int64)) }
