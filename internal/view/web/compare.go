package web

import (
	"cmp"
	"fmt"
	"html/template"
	"net/url"
	"slices"
	"strconv"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/view/report"
)

const pairsPerPage = 24

var kindTones = map[db.Kind]tone{db.Broke: bad, db.Removed: bad, db.Losable: warn, db.Fixed: good}

type comparePage struct {
	page
	Choices []field       // empty with fewer than two batches
	Changes slow[changes] // nil until two are chosen
}

type changes struct {
	Tiles    []bar
	Remark   string
	Filtered bool
	Pairs    []pair
	Pager    pager
}

// A pair is the card of an id that changed.
type pair struct {
	ID, Href string
	Badges   []badge
	Sides    [2]side
}

type side struct {
	Thumb template.URL
	Text  string
}

func (s *Site) compare(v *visit) error {
	batches, err := s.db.Batches(v.ctx)
	if err != nil {
		return err
	}
	var names []string
	for _, b := range slices.Backward(batches) {
		names = append(names, b.Name)
	}
	was, is := v.query.Get("old"), v.query.Get("new")
	for _, name := range []string{was, is} {
		if name != "" && !slices.Contains(names, name) {
			return db.NoSuchBatch(name)
		}
	}
	p := comparePage{page: page{"Compare", "compare"}}
	if was != "" && is != "" {
		p.Changes = later(v, func() (changes, error) { return s.changes(v, was, is) })
	}
	if len(names) > 1 {
		is = cmp.Or(is, names[0])
		was = cmp.Or(was, names[(slices.Index(names, is)+1)%len(names)])
		list := options("", names...)[1:]
		p.Choices = []field{{Label: "Old batch", Name: "old", Value: was, Options: list}, {Label: "New batch", Name: "new", Value: is, Options: list}}
	}
	v.show("compare", p)
	return nil
}

// changes reads both batches to the end, for the counts, and keeps one page: the last, if there are too few.
func (s *Site) changes(v *visit, was, is string) (changes, error) {
	only := db.Kind(v.query.Get("change"))
	number, _ := strconv.Atoi(v.query.Get("page")) // by default the first
	number = max(number, 1)
	list := changes{Filtered: only != ""}
	counts, matches, several := map[db.Kind]int64{}, 0, int64(0)
	var shown []db.Change
	for c, err := range s.db.Compare(v.ctx, was, is, "") {
		if err != nil {
			return list, err
		}
		counts[c.Kind]++
		if c.HasEarlierVersions() {
			several++
		}
		if c.Kind == "" || only != "" && c.Kind != only {
			continue
		}
		if matches/pairsPerPage < number {
			shown = append(shown[:matches%pairsPerPage], c)
		}
		matches++
	}
	last := (matches + pairsPerPage - 1) / pairsPerPage
	number = min(number, last)
	for _, c := range shown {
		list.Pairs = append(list.Pairs, newPair(v.query, c))
	}
	list.Tiles, list.Pager = changeTiles(v.query, counts), numberedPager(v.query, number, last)
	if several > 0 {
		list.Remark = "Several versions in a batch: " + report.Count(several, "id") + ", compared by the newest."
	}
	return list, nil
}

func changeTiles(query url.Values, counts map[db.Kind]int64) []bar {
	to := linker(func(name, value string) (string, bool) {
		return address("compare", query, name, value, "page", ""), query.Get(name) == value
	})
	list := []bar{to.bar("changed", "", 0, "change", "")}
	for _, kind := range db.Kinds {
		if n := counts[kind]; n > 0 {
			list[0].Count += n
			list = append(list, to.bar(string(kind), cmp.Or(kindTones[kind], plain), n, "change", string(kind)))
		}
	}
	return append(list, bar{Text: "unchanged", Count: counts[""]})
}

// newPair passes the query on, for the way back.
func newPair(query url.Values, c db.Change) pair {
	describe := func(name string, s *db.Side) side {
		if s == nil {
			return side{Text: name + ": absent"}
		}
		text := s.Status
		if s.Steps.Valid {
			text = report.Length(int64(s.Steps.Int32), "step", s.Cost.Float64, s.MaybeLonger)
		}
		if s.Losable.Bool {
			text += ", losable"
		}
		return side{template.URL(rowAddress("thumb", query.Get(name), c.ID, s.Digest)), name + ": " + text}
	}
	return pair{
		ID: c.ID, Href: address("change", query, "id", c.ID),
		Badges: []badge{{string(c.Kind), cmp.Or(kindTones[c.Kind], plain)}},
		Sides:  [2]side{describe("old", c.Old), describe("new", c.New)},
	}
}

func numberedPager(query url.Values, number, last int) pager {
	to := func(other int) string {
		if other < 1 || other > last || other == number {
			return ""
		}
		return address("compare", query, "page", fmt.Sprint(other))
	}
	p := pager{First: to(1), Previous: to(number - 1), Next: to(number + 1), Last: to(last)}
	p.number(int64(number), int64(last))
	return p
}
