package web

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"net/url"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/view/report"
)

const pageSize = 48

type gallery struct {
	Heading  string
	Moved    bool // the page that was asked for is gone, and this is the first
	Cards    []card
	Pager    pager
	JobsHref string

	first db.Key
}

// gallery has no numbers until [Site.count] gives them.
func (s *Site) gallery(v *visit, r *request) (g gallery, err error) {
	at := r.at
	cards, more, err := s.db.Page(v.ctx, r.Selection, at, pageSize)
	if err == nil && len(cards) == 0 && at.From != nil {
		at, g.Moved = db.Cursor{}, true
		cards, more, err = s.db.Page(v.ctx, r.Selection, at, pageSize)
	}
	if len(cards) == 0 {
		return g, err
	}
	for _, c := range cards {
		g.Cards = append(g.Cards, newCard(r.Batch, c, r.Sort))
	}
	hasEarlier, hasLater := at.From != nil, more
	if at.Backward {
		hasEarlier, hasLater = hasLater, hasEarlier
	}
	to := func(exists bool, name, cursor string) string {
		if !exists {
			return ""
		}
		return address("batch", r.applied, name, cursor) + "#gallery"
	}
	g.Pager = pager{
		First: to(hasEarlier, "after", ""), Previous: to(hasEarlier, "before", cursorText(cards[0])),
		Next: to(hasLater, "after", cursorText(cards[len(cards)-1])), Last: to(hasLater, "before", theEnd),
	}
	if g.Heading = "Results"; r.IsFiltered() {
		g.Heading = "Matching results"
	}
	g.JobsHref = address("jobs", r.applied, "by", "")
	g.first = db.Key{ID: cards[0].ID, Digest: cards[0].Digest}
	return g, nil
}

// count numbers a gallery's page, given the results of its selection.
func (s *Site) count(v *visit, r *request, g *gallery, total int64) (err error) {
	var before int64
	if g.Pager.isMidway() {
		before, err = s.db.CountBefore(v.ctx, r.Selection, g.first)
	} else if g.Pager.Previous != "" {
		before = total - int64(len(g.Cards))
	}
	pagesOf := func(results int64) int64 { return (max(results, 0) + pageSize - 1) / pageSize }
	number := pagesOf(before) + 1
	g.Pager.number(number, number+pagesOf(total-before-int64(len(g.Cards))))
	g.entitle(r, total)
	return err
}

func (g *gallery) entitle(r *request, total int64) {
	if g.Heading = report.Count(total, "result"); r.IsFiltered() {
		g.Heading = report.Count(total, "matching result")
	}
}

// A pager has the addresses of other pages of a list, where there are such.
type pager struct {
	First, Previous, Next, Last string
	Place                       string // empty while it is being worked out
}

func (p *pager) isMidway() bool { return p.Previous != "" && p.Next != "" }

func (p *pager) number(this, last int64) {
	p.Place = "Page " + humanize.Comma(this) + " of " + humanize.Comma(last)
}

// An address names a page by the result that it comes after or before, as
// "digest.id". The last page is before=end.
const theEnd = "end"

func cursorText(c db.Card) string { return hex.EncodeToString(c.Digest[:]) + "." + c.ID }

func readCursor(query url.Values) (db.Cursor, error) {
	at := db.Cursor{Backward: query.Has("before")}
	text := cmp.Or(query.Get("before"), query.Get("after"))
	if text == "" || text == theEnd {
		return at, nil
	}
	row, id, _ := strings.Cut(text, ".")
	digest, err := readDigest(row)
	at.From = &db.Key{ID: id, Digest: digest}
	return at, err
}

func readDigest(text string) (digest job.Digest, err error) {
	bytes, err := hex.DecodeString(strings.ReplaceAll(text, "-", ""))
	if err != nil || len(bytes) != len(digest) {
		return digest, badAddress(fmt.Sprintf("%q is not the digest of a row", text))
	}
	return job.Digest(bytes), nil
}
