package web

import (
	"net/url"

	"github.com/mazeq/mazeq/internal/control"
	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/view/report"
)

const (
	pageSize = 48

	// quickRows is how many results Postgres reads in a moment. In a larger
	// batch, what a filter matches is not counted.
	quickRows = 20_000
)

type batchPage struct {
	page
	Query    url.Values
	LiveHref string
	Stored   int64 // of every version
	Standing slow[standing]
	Summary  slow[summary]
	Choices  []choice
	SQL      string
	Gallery  slow[gallery]
}

// A standing is the part of a batch's page that is kept up to date.
type standing struct {
	Tiles    []bar
	Progress string
}

type gallery struct {
	Heading string
	Cards   []card
	Pager   pager
}

func (s *Site) batch(v *visit) error {
	now, err := s.batchOf(v)
	if err != nil {
		return err
	}
	if now.Counts.Total() == 0 {
		v.showAgainSoon()
		v.show("problem", problem{page{v.query.Get("name"), "batches"}, "No results yet. " + progress(now) + ".", true, 0})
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
		Stored:   now.Counts.Total(),
		Standing: later(v, func() (standing, error) { return s.standingOf(v, now) }),
		Summary:  later(v, func() (summary, error) { return s.summarize(v) }),
		Choices:  relevant(form, now.Counts),
		SQL:      report.Safe(selection.SQL()),
		Gallery:  later(v, func() (gallery, error) { return s.gallery(v, selection, at) }),
	})
	return nil
}

func (s *Site) standing(v *visit) error {
	batch, err := s.batchOf(v)
	if err != nil {
		return err
	}
	now, err := s.standingOf(v, batch)
	if err != nil {
		return err
	}
	v.show("standing", now)
	return nil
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

func (s *Site) standingOf(v *visit, batch control.Batch) (standing, error) {
	latest, err := s.db.LatestCounts(v.ctx, []db.Batch{batch.Batch})
	return standing{tiles(latest[batch.Name], galleryLinker(v.query)), progress(batch)}, err
}

func (s *Site) summarize(v *visit) (summary, error) {
	found, err := s.db.Summarize(v.ctx, v.query.Get("name"))
	return newSummary(found, galleryLinker(v.query)), err
}

func (s *Site) gallery(v *visit, selection db.Selection, at db.Cursor) (g gallery, err error) {
	found, err := s.db.Summarize(v.ctx, selection.Batch)
	if err != nil {
		return g, err
	}
	cards, more, err := s.db.Page(v.ctx, selection, at, pageSize)
	if err != nil {
		return g, err
	}
	for _, c := range cards {
		g.Cards = append(g.Cards, newCard(selection.Batch, c, selection.Sort))
	}
	g.Pager = newPager(v.query, at, cards, more)

	switch total := found.Counts.Total(); {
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
		return address("batch", query, "after", after, "before", before) + "#gallery"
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
