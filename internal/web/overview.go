package web

import (
	"slices"
	"time"
)

type overviewPage struct {
	page
	Activity activity
}

// An activity is the part of the overview that is kept up to date.
type activity struct {
	Batches []batchRow
}

type batchRow struct {
	Name, Href string
	Total      int64
	Shares     []bar
	Tiles      []bar
	Progress   string
	UpdatedAt  time.Time
}

func (s *Site) overview(v *visit) error {
	now, err := s.activityNow(v)
	if err != nil {
		return err
	}
	return v.show("overview", overviewPage{page{"Batches", "batches"}, now})
}

func (s *Site) activity(v *visit) error {
	now, err := s.activityNow(v)
	if err != nil {
		return err
	}
	return v.show("activity", now)
}

func (s *Site) activityNow(v *visit) (now activity, err error) {
	batches, err := s.db.Batches(v.ctx)
	for _, b := range slices.Backward(batches) {
		now.Batches = append(now.Batches, batchRow{
			Name: b.Name, Href: address("batch", nil, "name", b.Name), Total: b.Counts.Total(), UpdatedAt: b.UpdatedAt,
			Shares: statusBars(b.Counts, nowhere), Tiles: tiles(b.Counts, nowhere)[1:],
		})
	}
	return now, err
}
