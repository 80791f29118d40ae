package web

import (
	"net/url"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/report"
	"github.com/mazeq/mazeq/internal/tally"
)

const (
	pageSize = 48

	// quickRows is how many results Postgres reads in a moment. The charts of a
	// larger batch come from that many, and what a filter matches is not counted.
	quickRows = 20_000
)

type batchPage struct {
	page
	Query    url.Values
	LiveHref string
	Standing standing
	Summary  slow[summary]
	Choices  []choice
	SQL      string
	Gallery  slow[gallery]
}

// A standing is the part of a batch's page that is kept up to date.
type standing struct {
	Counts   tally.Counts
	Tiles    []bar
	Progress string
}

type gallery struct {
	Heading string
	Cards   []card
	Pager   pager
}

func (s *Site) batch(v *visit) error {
	now, err := s.standingOf(v)
	if err != nil {
		return err
	}
	if now.Counts.Total() == 0 {
		v.showAgainSoon()
		v.show("problem", problem{page{v.query.Get("name"), "batches"}, "No results yet. " + now.Progress + ".", true, 0})
		return nil
	}
	measures, err := s.db.Measures(v.ctx)
	if err != nil {
		return err
	}
	form := choices(v.query, measures)
	selection, err := readSelection(v.query, form)
	if err != nil {
		return err
	}
	at, err := readCursor(v.query)
	if err != nil {
		return err
	}
	v.show("batch", batchPage{
		page:     page{selection.Batch, "batches"},
		Query:    v.query,
		LiveHref: address("standing", v.query),
		Standing: now,
		Summary:  later(v, func() (summary, error) { return s.summarize(v) }),
		Choices:  relevant(form, now.Counts),
		SQL:      report.Safe(selection.SQL()),
		Gallery:  later(v, func() (gallery, error) { return s.gallery(v, selection, at, now.Counts.Total()) }),
	})
	return nil
}

func (s *Site) standing(v *visit) error {
	now, err := s.standingOf(v)
	if err != nil {
		return err
	}
	v.show("standing", now)
	return nil
}

func (s *Site) standingOf(v *visit) (standing, error) {
	name := v.query.Get("name")
	if name == "" {
		return standing{}, badAddress("the address names no batch")
	}
	o, _, err := s.look(v.ctx, name)
	if err != nil {
		return standing{}, err
	}
	batch := o.Batches[0]
	return standing{batch.Counts, tiles(batch.Counts, galleryLinker(v.query)), progress(batch)}, nil
}

func (s *Site) summarize(v *visit) (summary, error) {
	sample := int64(quickRows)
	if v.query.Has("exact") {
		sample = 0
	}
	found, err := s.db.Summarize(v.ctx, v.query.Get("name"), sample)
	charts := newSummary(found, galleryLinker(v.query))
	if found.Sampled < found.Counts.Total() && sample > 0 {
		charts.ExactHref = address("batch", v.query, "exact", "yes")
	}
	return charts, err
}

func (s *Site) gallery(v *visit, selection db.Selection, at db.Cursor, total int64) (g gallery, err error) {
	cards, more, err := s.db.Page(v.ctx, selection, at, pageSize)
	if err != nil {
		return g, err
	}
	for _, c := range cards {
		g.Cards = append(g.Cards, newCard(selection.Batch, c, selection.Sort))
	}
	g.Pager = newPager(v.query, at, cards, more)

	switch {
	case selection == db.Selection{Batch: selection.Batch, Sort: selection.Sort, Descending: selection.Descending}:
		g.Heading = report.Count(total, "result")
	case total <= quickRows:
		total, err = s.db.Count(v.ctx, selection)
		g.Heading = report.Count(total, "matching result")
	default:
		g.Heading = "Matching results"
	}
	return g, err
}

// A pager is the links to other pages of a list.
type pager struct{ Links []link }

// Any reports whether there is another page.
func (p pager) Any() bool {
	for _, l := range p.Links {
		if l.Href != "" {
			return true
		}
	}
	return false
}

func newPager(query url.Values, at db.Cursor, cards []db.Card, more bool) pager {
	to := func(after, before string) string {
		return address("batch", query, "after", after, "before", before, "exact", "") + "#gallery"
	}
	first, previous, next, last := link{Text: "First"}, link{Text: "← Previous"}, link{Text: "Next →"}, link{Text: "Last"}
	hasEarlier, hasLater := at.From != nil, more
	if at.Backward {
		hasEarlier, hasLater = hasLater, hasEarlier
	}
	if hasEarlier {
		first.Href = to("", "")
	}
	if hasEarlier && len(cards) > 0 {
		previous.Href = to("", cursorText(cards[0]))
	}
	if hasLater && len(cards) > 0 {
		next.Href = to(cursorText(cards[len(cards)-1]), "")
	}
	if hasLater {
		last.Href = to("", theEnd)
	}
	return pager{[]link{first, previous, next, last}}
}
