package store_test

import (
	"context"
	"crypto/rand"
	"errors"
	neturl "net/url"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/test/testkit"
	"github.com/mazeq/mazeq/store"
)

// with adds a setting to a URL.
func with(url, name, value string) string {
	return url + "&" + name + "=" + strings.ReplaceAll(neturl.QueryEscape(value), "+", "%20")
}

func newRole(t *testing.T, url string) string {
	t.Helper()
	name := "role_" + strings.ToLower(rand.Text())
	testkit.SQL(t, url, "CREATE ROLE "+name)
	return name
}

// begin leaves a transaction open after some SQL.
func begin(t *testing.T, url, sql string) *pgx.Conn {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	testkit.Check(t, err)
	t.Cleanup(func() { conn.Close(context.Background()) })
	_, err = conn.Exec(t.Context(), "BEGIN; "+sql)
	testkit.Check(t, err)
	return conn
}

// useWhole takes a store down every path that passes a digest.
func useWhole(t *testing.T, s *store.Store) {
	t.Helper()
	testkit.Check(t, s.Migrate(t.Context()))
	j := newJob("x", "01", false)
	mended := solve(t, j)
	mended.SubmittedAt = time.Now()
	save(t, s, store.Public(j.Failure(job.TimeLimit, "")))
	save(t, s, mended)
	if got := only(t, s, "x"); got.Route != "R" {
		t.Errorf("got %+v", got)
	}
	if deleted, err := s.Delete(t.Context(), "b"); err != nil || deleted != (store.Counts{Solved: 1}) {
		t.Errorf("deleted %+v, %v", deleted, err)
	}
}

func TestSettingsThatHostsHandOut(t *testing.T) {
	t.Parallel()
	url := testkit.Database(t)
	for _, settings := range []string{
		"default_query_exec_mode=exec",
		"default_query_exec_mode=simple_protocol&statement_cache_capacity=0&description_cache_capacity=0",
		"keepalives=1&keepalives_idle=30&keepalives_interval=10&keepalives_count=3&tcp_user_timeout=9000",
		"keepalives=0&gssencmode=disable&sslcompression=0&fallback_application_name=x&ssl_min_protocol_version=TLSv1.2",
		"pool_max_conns=1",
	} {
		t.Run(settings, func(t *testing.T) { useWhole(t, open(t, url+"&"+settings)) })
	}
	for setting, want := range map[string]string{
		"gssencmode=require":   "gssencmode=require is not supported",
		"sslcrl=revoked.pem":   "sslcrl=revoked.pem is not supported",
		"keepalives_idle=soon": "keepalives_idle must be a whole number",
	} {
		_, err := store.Open(url + "&" + setting)
		wantError(t, err, want)
	}
}

func TestOtherEncodingsAreRefused(t *testing.T) {
	t.Parallel()
	for _, encoding := range []string{"SQL_ASCII", "LATIN1"} {
		s := open(t, testkit.Database(t, "ENCODING", encoding, "TEMPLATE template0"))
		for _, err := range []error{s.Migrate(t.Context()), s.Save(t.Context(), []store.Result{samples[0].result})} {
			wantError(t, err, "its encoding is "+encoding)
			if !errors.Is(err, db.ErrUnusable) {
				t.Errorf("a worker would try again after: %v", err)
			}
		}
	}
}

// The writers log in as one role and then set another, which may not see or end their sessions.
func TestAFrozenWriterDoesNotBlockForEver(t *testing.T) {
	t.Parallel()
	url := testkit.DirectDatabase(t)
	owner := newRole(t, url)
	testkit.SQL(t, url, "CREATE SCHEMA mazeq AUTHORIZATION "+owner)
	url = with(url, "options", "-c role="+owner)
	s := open(t, url)
	testkit.Check(t, s.Migrate(t.Context()))
	begin(t, url, "SET LOCAL application_name = 'mazeq save'; INSERT INTO mazeq.batch_counts VALUES ('b', 9, 9, 9, 9)")

	ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
	defer cancel()
	testkit.Check(t, s.Save(ctx, []store.Result{solve(t, newJob("x", "01", false))}))
	testkit.WantSQL(t, url, "SELECT total FROM mazeq.batches", "1")
}
