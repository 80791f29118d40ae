package web

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/test/testkit"
)

// idsBySQL runs the statement that a page offers to copy.
func (f *fixture) idsBySQL(body string) (ids []string) {
	f.Helper()
	for row := range strings.Lines(testkit.SQL(f, f.databaseURL, captures(`(?s)<pre>(SELECT .*?)</pre>`, body)[0])) {
		id, _, _ := strings.Cut(row, "|")
		ids = append(ids, id)
	}
	return ids
}

func TestFiltersAndTheirSQL(t *testing.T) {
	f := newFixture(t)
	f.sendSamples()
	f.send("audit", dungeon("it's 100%", "01"))
	for query, want := range map[string]string{
		"":                            "exam,exam,it's 100%,junk,locked,machine,plain,trap,typo",
		"status=invalid":              "junk,typo",
		"reason=key_unreachable":      "locked",
		"losable=true":                "trap",
		"losable=false&steps=2-8":     "exam,exam,plain",
		"steps=3":                     "trap",
		"verdict=illegal":             "exam",
		"verdict=correct":             "exam",
		"verdict=incorrect&id=x":      "exam",
		"id=%25":                      "it's 100%",
		"id=%27":                      "it's 100%",
		"meta=model%3Dlarge":          "exam",
		"meta=try+%3D+1":              "exam,exam",
		"meta=model%3Dnone":           "",
		"order=desc&status=invalid":   "typo,junk",
		"sort=steps":                  "it's 100%,exam,exam,trap,plain,machine,junk,locked,typo",
		"sort=steps&order=desc":       "machine,plain,trap,exam,exam,it's 100%,typo,locked,junk",
		"sort=turns&order=desc&id=in": "plain,machine",
	} {
		body := f.page("batch?name=audit&" + query)
		if got := strings.Join(cardIDs(body), ","); got != want {
			t.Errorf("%s shows %s, want %s", query, got, want)
		}
		if got := strings.Join(f.idsBySQL(body), ","); got != want {
			t.Errorf("the SQL of %s gives %s, want %s", query, got, want)
		}
	}
	f.page("batch?name=audit&status=invalid", "2 matching results", "9 in all", "1 losable", "1 answered correctly", "key_unreachable 1", "illegal 1")
}

func TestPagingVisitsEachResultOnce(t *testing.T) {
	f := newFixture(t)
	var jobs []job.Job
	for i := range 2*pageSize + 7 { // ids and steps repeat across the ends of pages, and some steps are NULL
		level := i / 5
		j := dungeon(fmt.Sprint("level.", level), "0"+strings.Repeat(".", level%3)+[]string{"1", "#1"}[level%7/6])
		j.Sample = i%5 + 1
		jobs = append(jobs, j)
	}
	for i := range 3 * pageSize { // earlier versions, more than a look back from the end takes in
		f.send("b", dungeon(fmt.Sprint("level.", []int{3, 9}[i%2]), "1/0"+strings.Repeat("/#", i)))
	}
	f.send("b", jobs...)
	for _, query := range []string{"", "order=desc", "sort=steps", "sort=steps&order=desc", "status=solved"} {
		walk := func(path, onward string) (pages [][]string) {
			for path != "" && len(pages) < 5 {
				body := f.page(path)
				pages, path = append(pages, captures(`class="card" href="(maze[^"]*)"`, body)), linkTo(onward, body)
			}
			return pages
		}
		first := f.page("batch?name=b&" + query)
		forward := slices.Concat(walk("batch?name=b&"+query, "Next →")...)
		pages := walk(linkTo("Last", first), "← Previous")
		slices.Reverse(pages)
		distinct := len(slices.Compact(slices.Sorted(slices.Values(forward))))
		if want := len(f.idsBySQL(first)); len(forward) != want || distinct != want || !slices.Equal(forward, slices.Concat(pages...)) {
			t.Errorf("%q: %d results forward, of which %d distinct, want %d; backward %d", query, len(forward), distinct, want, len(slices.Concat(pages...)))
		}
	}
}

func TestBadAddressesNameTheirCause(t *testing.T) {
	f := newFixture(t)
	f.sendSamples()
	for path, want := range map[string]struct {
		status int
		cause  string
	}{
		"nowhere":                      {http.StatusNotFound, "no such page"},
		"batch?name=none":              {http.StatusNotFound, `"none" has no results`},
		"compare?old=audit&new=none":   {http.StatusNotFound, `"none" has no results`},
		"maze?batch=audit&id=none":     {http.StatusNotFound, "no such result"},
		"change?old=audit&new=b&id=x":  {http.StatusNotFound, "no such result"},
		"maze?batch=audit&row=zz":      {http.StatusBadRequest, "not the digest"},
		"batch?name=audit&after=x":     {http.StatusBadRequest, "not the digest"},
		"batch?name=audit&sort=maze":   {http.StatusBadRequest, "not a choice for sort"},
		"batch?name=audit&status=won":  {http.StatusBadRequest, "not a choice for status"},
		"batch?name=audit&meta=model":  {http.StatusBadRequest, "field=value"},
		"batch?name=audit&steps=a+few": {http.StatusBadRequest, "such as 10-20"},
		"batch?name=%00":               {http.StatusBadRequest, "invalid byte sequence"},
	} {
		status, body := f.fetch(path)
		if status != want.status {
			t.Errorf("%s: got status %d, want %d", path, status, want.status)
		}
		f.wantWords(path, body, want.cause)
	}
}
