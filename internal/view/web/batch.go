package web

import (
	"crypto/sha256"
	"fmt"
	"net/http"

	"github.com/mazeq/mazeq/internal/control"
	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/view/report"
)

// The page of a batch of over quickRows comes without the figures that take a scan, and then asks for them.
const quickRows = 200_000

type batchPage struct {
	page
	Form     []field
	SQL      string
	LiveHref string
	Stored   int64 // of every version
	Results  slow[results]
}

// The results are the part of a batch's page that is kept up to date.
type results struct {
	Version  string // empty if some figure is still to come
	Progress string
	Filtered bool
	Whole    int64    // the batch's results, whatever the filter
	Summary  *summary // nil while it is to come
	Gallery  gallery
}

func (s *Site) batch(v *visit) error {
	now, err := s.batchOf(v)
	if err != nil {
		return err
	}
	if now.Counts.Total() == 0 {
		v.refuse(&problem{page: page{now.Name, "batches"}, Cause: "No results yet. " + progress(now) + ".", Again: v.again(), status: http.StatusOK})
		return nil
	}
	r, err := s.readRequest(v, now.Batch)
	if err != nil {
		return err
	}
	if r.refused != nil {
		v.w.WriteHeader(http.StatusBadRequest)
	}
	v.show("batch", batchPage{
		page: page{now.Name, "batches"}, Form: r.form, SQL: report.Safe(r.SQL()), LiveHref: address("results", v.query), Stored: now.Counts.Total(),
		Results: later(v, func() (results, error) { return s.resultsOf(v, now, &r, now.Counts.Total() <= s.quickRows) }),
	})
	return nil
}

// results costs little while a batch stays as it is.
func (s *Site) results(v *visit) error {
	now, err := s.batchOf(v)
	if err != nil {
		return err
	}
	if v.seen == versionOf(now) {
		v.w.WriteHeader(http.StatusNotModified)
		return nil
	}
	r, err := s.readRequest(v, now.Batch)
	if err != nil {
		return err
	}
	found, err := s.resultsOf(v, now, &r, true)
	if err != nil {
		return err
	}
	v.w.Header().Set("ETag", found.Version)
	v.show("results", found)
	return nil
}

func versionOf(b control.Batch) string {
	sum := sha256.Sum256(fmt.Append(nil, b.Counts, b.UpdatedAt.UnixMicro(), progress(b)))
	return fmt.Sprintf(`"%x"`, sum[:8])
}

func (s *Site) batchOf(v *visit) (control.Batch, error) {
	name := v.query.Get("name")
	if name == "" {
		return control.Batch{}, badAddress("the address names no batch")
	}
	o, _, err := s.look(v.ctx, name)
	if err != nil {
		return control.Batch{}, err
	}
	return o.Batches[0], nil
}

func (s *Site) resultsOf(v *visit, now control.Batch, r *request, mayScan bool) (found results, err error) {
	found = results{Progress: progress(now), Filtered: r.IsFiltered()}
	if found.Gallery, err = s.gallery(v, r); err != nil {
		return found, err
	}
	if !mayScan && (r.IsFiltered() || r.by != "" || !s.db.IsSummedUp(v.ctx, now.Batch)) {
		return found, nil
	}
	whole, err := s.db.Summarize(v.ctx, r.Batch)
	if err != nil {
		return found, err
	}
	found.Whole = whole.Counts.Total()
	var part db.Summary
	if part, found.Summary, err = s.summarize(v.ctx, r.Selection, r.by, r.narrower); err != nil {
		return found, err
	}
	if !mayScan && found.Gallery.Pager.isMidway() {
		found.Gallery.entitle(r, part.Counts.Total())
		return found, nil
	}
	found.Version = versionOf(now)
	return found, s.count(v, r, &found.Gallery, part.Counts.Total())
}
