package web

import (
	"cmp"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/job/runner"
	"github.com/mazeq/mazeq/internal/test/testkit"
)

func TestMain(m *testing.M) { os.Exit(testkit.Main{M: m}.Run()) }

// A fixture is a site that has only the reader's role, and an owner who fills its database.
type fixture struct {
	*testing.T
	site        *Site
	server      *httptest.Server
	owner       *db.DB
	databaseURL string
	clock       time.Time
}

func newFixture(t *testing.T) *fixture { return fixtureOn(t, testkit.DirectDatabase(t)) }

func fixtureOn(t *testing.T, databaseURL string) *fixture {
	t.Helper()
	t.Parallel()
	open := func(url string) *db.DB {
		s, err := db.Open(url)
		testkit.Check(t, err)
		t.Cleanup(s.Close)
		return s
	}
	f := &fixture{T: t, owner: open(databaseURL), databaseURL: databaseURL, clock: time.Now()}
	testkit.Check(t, f.owner.Migrate(t.Context()))
	f.site = New(open(databaseURL+"&role="+testkit.Reader(t, databaseURL)), nil)
	f.server = httptest.NewServer(f.site.Handler(true))
	t.Cleanup(f.server.Close)
	return f
}

// dungeon returns a job under that preset. Slashes part the rows.
func dungeon(id, maze string) job.Job {
	rules, _ := job.ParseRules(`"dungeon"`)
	return job.Job{ID: id, Maze: strings.ReplaceAll(maze, "/", "\n"), Rules: rules, Analyze: true}
}

func under(id, rules, maze string) job.Job {
	j := dungeon(id, maze)
	j.Rules, _ = job.ParseRules(rules)
	return j
}

// corridors have the ids "z", "zz" and so on.
func corridors(count int) (jobs []job.Job) {
	for i := range count {
		jobs = append(jobs, dungeon(strings.Repeat("z", i+1), "01"))
	}
	return jobs
}

func answered(id, maze, answer, meta string) job.Job {
	j := dungeon(id, maze)
	j.Answer, j.Meta = &answer, meta
	return j
}

// send solves and stores jobs, as sent later than all before them.
func (f *fixture) send(batch string, jobs ...job.Job) {
	f.Helper()
	f.clock = f.clock.Add(time.Second)
	var results []job.Result
	for _, j := range jobs {
		j.Batch = batch
		r, err := runner.New(time.Minute, runner.DefaultMemory).Solve(f.Context(), &j)
		testkit.Check(f, err)
		r.SubmittedAt = f.clock
		results = append(results, r)
	}
	_, err := f.owner.Save(f.Context(), results)
	testkit.Check(f, err)
}

// hostile would run, or end its element, if it were taken for markup.
const hostile = `"'></title></script></svg><script>alert(1)</script><img src=x onerror=alert(1)>&x=/../#` + "\u202e"

// sendSamples stores a result of each kind in the batch "audit", and a later run of it in "later".
func (f *fixture) sendSamples() {
	f.Helper()
	f.send("audit",
		dungeon("plain", "0a.A/###./1..."), dungeon("machine", "0kk.K@#@sS$1"), dungeon("trap", ".K0kK1"), dungeon("locked", "0A.a1"),
		dungeon("typo", "0.?1"), job.Job{ID: "junk", Fault: &job.Fault{Code: job.BadJob, Reason: "the line is not JSON"}},
		answered("exam", "0#/.1", "RD", `{"model":"small","try":1}`), answered("exam", "0#/.1", "Down, right.", `{"model":"large","try":1}`))
	f.send("later", dungeon("plain", "0a.A/####/1..."), dungeon("machine", "0kk.K@#@sS$1"), dungeon("locked", "0aA.1"), dungeon("new", "01"))
}

func (f *fixture) request(path string, adjust func(*http.Request)) *http.Response {
	f.Helper()
	request, err := http.NewRequestWithContext(f.Context(), http.MethodGet, f.server.URL+"/"+path, nil)
	testkit.Check(f, err)
	adjust(request)
	response, err := f.server.Client().Do(request)
	testkit.Check(f, err)
	return response
}

func (f *fixture) fetch(path string) (status int, body string) {
	f.Helper()
	response := f.request(path, func(*http.Request) {})
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	testkit.Check(f, err)
	return response.StatusCode, string(text)
}

// page returns the HTML of a page that must load whole, and say some things.
func (f *fixture) page(path string, phrases ...string) string {
	f.Helper()
	status, body := f.fetch(path)
	if status != http.StatusOK || !strings.HasSuffix(body, "</html>\n") || strings.Contains(body, `class="notice bad signed"`) {
		f.Fatalf("%s: status %d: %s", path, status, words(body))
	}
	f.wantWords(path, body, phrases...)
	return body
}

func (f *fixture) wantWords(name, body string, phrases ...string) {
	f.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(words(body), phrase) {
			f.Errorf("%s lacks %q: %.3000s", name, phrase, words(body))
		}
	}
}

var tags = regexp.MustCompile(`(?s)<style>.*?</style>|<script>.*?</script>|<[^>]*>`)

// words returns the text of some HTML, with one space wherever there was any, or a tag.
func words(body string) string {
	return html.UnescapeString(strings.Join(strings.Fields(tags.ReplaceAllString(body, " ")), " "))
}

// captures returns the text of the first group of each match.
func captures(pattern, body string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(body, -1) {
		found = append(found, html.UnescapeString(match[1]))
	}
	return found
}

func cardIDs(body string) []string { return captures(`class="name" title="([^"]*)"`, body) }

// linkTo returns the address of the first link with some text, or "".
func linkTo(text, body string) string {
	return cmp.Or(captures(`href="([^"]*)">`+text+`<`, body)...)
}

func mazePath(batch, id string) string {
	return "maze?" + url.Values{"batch": {batch}, "id": {id}}.Encode()
}
