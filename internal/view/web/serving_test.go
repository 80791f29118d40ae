package web

import (
	"bufio"
	"context"
	"net/http"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

func TestOnlyLocalHostsAndReads(t *testing.T) {
	f := newFixture(t)
	status := func(adjust func(*http.Request)) int {
		response := f.request("", adjust)
		defer response.Body.Close()
		if got := response.Header.Get("Content-Security-Policy"); !strings.HasPrefix(got, "default-src 'none'") || strings.Contains(got, "unsafe") {
			t.Errorf("the policy is %q", got)
		}
		return response.StatusCode
	}
	for host, want := range map[string]int{
		"localhost": 200, "LocalHost:9": 200, "127.0.0.1:8080": 200, "[::1]:8080": 200,
		"mazes.test": 403, "localhost.mazes.test:8080": 403, "127.0.0.1.mazes.test": 403, "192.0.2.1:8080": 403,
	} {
		if got := status(func(r *http.Request) { r.Host = host }); got != want {
			t.Errorf("Host %s: got %d, want %d", host, got, want)
		}
	}
	if got := status(func(r *http.Request) { r.Method = http.MethodPost }); got != http.StatusMethodNotAllowed {
		t.Errorf("POST: got %d", got)
	}
}

func TestASlowSearchSaysSoAndEndsWhenTheUserLeaves(t *testing.T) {
	f := newFixture(t)
	f.sendSamples()
	// Only the filter on meta reads this column, so only the gallery waits.
	testkit.SQL(t, f.databaseURL, `
		CREATE FUNCTION mazeq.slow(meta jsonb) RETURNS jsonb STABLE LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(600); RETURN meta; END';
		DO $$ BEGIN
			EXECUTE 'CREATE OR REPLACE VIEW mazeq.results AS ' || replace(pg_get_viewdef('mazeq.results'), 'r.meta,', 'mazeq.slow(r.meta) AS meta,');
		END $$`)
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	response := f.request("batch?name=audit&meta=a%3Db", func(r *http.Request) { *r = *r.WithContext(ctx) })
	defer response.Body.Close()
	lines := bufio.NewScanner(response.Body)
	for !strings.Contains(lines.Text(), "Looking through 8 results") {
		if !lines.Scan() {
			t.Fatal("the page never said that it is working")
		}
	}
	const searches = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'"
	testkit.AwaitSQL(t, f.databaseURL, searches, "1")
	leave()
	testkit.AwaitSQL(t, f.databaseURL, searches, "0")
}

func TestPagesOutlastPostgres(t *testing.T) {
	postgres := testkit.StartPostgres(t, "fsync=off")
	f := fixtureOn(t, postgres.URL("postgres"))
	f.sendSamples()
	f.page("batch?name=audit")

	postgres.Stop()
	for _, path := range []string{"", "batch?name=audit", mazePath("audit", "plain"), "compare"} {
		response := f.request(path, func(*http.Request) {})
		testkit.Check(t, response.Body.Close())
		if response.StatusCode != http.StatusServiceUnavailable || !strings.HasPrefix(response.Header.Get("Refresh"), "3; url=?") {
			t.Errorf("/%s: got %s, with the headers %v", path, response.Status, response.Header)
		}
	}
	for _, path := range []string{"", "activity", "results?name=audit"} {
		_, body := f.fetch(path)
		f.wantWords(path, body, "Postgres is not answering")
	}

	testkit.Check(t, postgres.Start(t.Context()))
	f.page("batch?name=audit", "8 results")
}

func TestAMissingSchemaSaysWhatToDo(t *testing.T) {
	f := newFixture(t)
	testkit.SQL(t, f.databaseURL, "DROP SCHEMA mazeq CASCADE")
	_, body := f.fetch("batch?name=audit")
	f.wantWords("the page", body, "mazeq migrate")
}
