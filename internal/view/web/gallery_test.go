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
		"steps=%3E8":                  "machine",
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
	f.page("batch?name=audit&status=invalid", "2 matching 2 invalid Reasons bad_job 1 bad_symbol 1 2 matching results")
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
		first := f.page("batch?name=b&" + query)
		last := (len(f.idsBySQL(first)) + pageSize - 1) / pageSize
		walk := func(path, onward string) (pages [][]string) {
			for path != "" && len(pages) < 5 {
				number := map[string]int{"Next →": len(pages) + 1, "← Previous": last - len(pages)}[onward]
				body := f.page(path, fmt.Sprintf("Page %d of %d", number, last))
				pages, path = append(pages, captures(`class="card" href="(maze[^"]*)"`, body)), linkTo(onward, body)
			}
			return pages
		}
		forward := slices.Concat(walk("batch?name=b&"+query, "Next →")...)
		pages := walk(linkTo("Last", first), "← Previous")
		slices.Reverse(pages)
		distinct := len(slices.Compact(slices.Sorted(slices.Values(forward))))
		if want := len(f.idsBySQL(first)); len(forward) != want || distinct != want || !slices.Equal(forward, slices.Concat(pages...)) {
			t.Errorf("%q: %d results forward, of which %d distinct, want %d; backward %d", query, len(forward), distinct, want, len(slices.Concat(pages...)))
		}
	}
}

func TestAPageThatIsGoneGivesTheFirst(t *testing.T) {
	f := newFixture(t)
	f.send("b", corridors(pageSize+1)...)
	later := []string{linkTo("Next →", f.page("batch?name=b")), linkTo("Next →", f.page("batch?name=b&sort=steps&order=desc"))}
	_, err := f.owner.Delete(t.Context(), "b")
	testkit.Check(t, err)
	f.send("b", dungeon("a", "01"))
	for _, path := range later {
		f.page(path, "1 result", "that page is gone", "a 1 step")
	}
}

func TestALargeBatchLeavesOnlyScansForLater(t *testing.T) {
	f := newFixture(t)
	f.site.quickRows = 2 * pageSize
	f.send("b", corridors(2*pageSize+1)...)
	f.fetch("results?name=b")
	first := f.page("batch?name=b", "97 in all", "Page 1 of 3")
	f.page(linkTo("Last", first), "97 in all", "Page 3 of 3")
	for path, phrases := range map[string][2]string{linkTo("Next →", first): {"Counting pages…", "Page 2 of 3"}, "batch?name=b&id=zz": {"Counting…", "96 matching"}} {
		_, part := f.fetch(captures(`data-live="([^"]*)" data-version=""`, f.page(path, phrases[0]))[0])
		f.wantWords(path, part, phrases[1])
	}
	response := f.request("results?name=b", func(r *http.Request) { r.Header.Set("If-None-Match", captures(`data-version="([^"]*)"`, first)[0]) })
	testkit.Check(t, response.Body.Close())
	if response.StatusCode != http.StatusNotModified {
		t.Errorf("a batch that has not changed gives %s", response.Status)
	}
}

func TestALargeBatchIsShownBeforeItIsSummedUp(t *testing.T) {
	f := newFixture(t)
	f.site.quickRows = pageSize
	f.send("b", corridors(pageSize+1)...)
	f.send("b", dungeon("z", "0#1"))
	testkit.SQL(t, f.databaseURL, "INSERT INTO mazeq.briefs VALUES ('b', '?')") // so that any summing up fails
	first := f.page("batch?name=b", "Counting…", "Counting pages…", "z walled_off")
	for _, body := range []string{first, f.page(linkTo("Last", first), "Counting…")} {
		if ids := cardIDs(body); len(slices.Compact(ids)) != pageSize {
			t.Errorf("the gallery has %q", ids)
		}
	}
	testkit.SQL(t, f.databaseURL, "DELETE FROM mazeq.briefs WHERE briefs = '?'")
	_, part := f.fetch(captures(`data-live="([^"]*)" data-version=""`, first)[0])
	f.wantWords("the figures", part, "49 in all", "Page 1 of 2")
	f.page("batch?name=b", "49 in all")

	f.send("b", dungeon("a", "01"))
	f.page("batch?name=b", "Counting…")
	_, err := f.owner.Summarize(t.Context(), "b") // as another command would
	testkit.Check(t, err)
	f.page("batch?name=b", "50 in all")
}

func TestBadAddressesNameTheirCause(t *testing.T) {
	f := newFixture(t)
	f.sendSamples()
	for path, want := range map[string]struct {
		status int
		cause  string
	}{
		"nowhere":                     {http.StatusNotFound, "no such page"},
		"batch?name=none":             {http.StatusNotFound, `"none" has no results`},
		"compare?old=audit&new=none":  {http.StatusNotFound, `"none" has no results`},
		"maze?batch=audit&id=none":    {http.StatusNotFound, "no such result"},
		"change?old=audit&new=b&id=x": {http.StatusNotFound, "no such result"},
		"maze?batch=audit&row=zz":     {http.StatusBadRequest, "not the digest"},
		"batch?name=audit&after=x":    {http.StatusBadRequest, "not the digest"},
		"batch?name=%00":              {http.StatusBadRequest, "holds a NUL"},
		"maze?batch=audit&id=%00":     {http.StatusBadRequest, "holds a NUL"},
	} {
		status, body := f.fetch(path)
		if status != want.status {
			t.Errorf("%s: got status %d, want %d", path, status, want.status)
		}
		f.wantWords(path, body, want.cause)
	}
}
