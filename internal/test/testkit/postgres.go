package testkit

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/mazeq/mazeq/internal/local"
	"github.com/mazeq/mazeq/internal/local/pgserver"
)

func startPostgres(dir string, settings []string) (*pgserver.Server, error) {
	port, err := local.FreePort()
	if err != nil {
		return nil, err
	}
	downloads := filepath.Join(os.TempDir(), fmt.Sprintf("mazeq-test-postgres-%d", os.Geteuid()))
	if cache, err := os.UserCacheDir(); err == nil && os.Geteuid() != 0 {
		downloads = filepath.Join(cache, "mazeq", "postgres")
	}
	server := &pgserver.Server{
		Dir: filepath.Join(dir, "postgres"), Port: port, Password: rand.Text(), Settings: settings,
		Bin: os.Getenv("MAZEQ_POSTGRES_BIN"), Downloads: downloads, Notice: func(text string) { fmt.Println(text) },
	}
	return server, server.Start(context.Background())
}

// StartPostgres starts a server that the test has to itself.
func StartPostgres(tb testing.TB, settings ...string) *pgserver.Server {
	tb.Helper()
	server, err := startPostgres(Dir(tb), settings)
	Check(tb, err)
	tb.Cleanup(server.Stop)
	return server
}

var sharedPostgres = sync.OnceValues(func() (*pgserver.Server, error) {
	dir, err := newDir()
	if err != nil {
		return nil, err
	}
	onExit(func() { _ = os.RemoveAll(dir) })
	server, err := startPostgres(dir, []string{"fsync=off", "max_connections=400"})
	if err == nil {
		onExit(server.Stop)
	}
	return server, err
})

// Postgres returns the server that the package's tests share.
func Postgres(tb testing.TB) *pgserver.Server {
	tb.Helper()
	server, err := sharedPostgres()
	Check(tb, err)
	return server
}

// Database returns the URL of a new, empty database on the shared server.
// options follow CREATE DATABASE and its name. With TESTKIT_PGBOUNCER set, the
// URL leads through PgBouncer.
func Database(tb testing.TB, options ...string) string {
	tb.Helper()
	url := DirectDatabase(tb, options...)
	if os.Getenv("TESTKIT_PGBOUNCER") != "" {
		return PgBouncer(tb, url, 20)
	}
	return url
}

// DirectDatabase is Database for a test that needs sessions of its own, which no pooler gives.
func DirectDatabase(tb testing.TB, options ...string) string {
	tb.Helper()
	server, name := Postgres(tb), "test_"+strings.ToLower(rand.Text()[:10])
	SQL(tb, server.URL("postgres"), "CREATE DATABASE "+name+" "+strings.Join(options, " "))
	return server.URL(name)
}

// Reader returns the name of the role that may read a database.
func Reader(tb testing.TB, url string) string {
	tb.Helper()
	return SQL(tb, url, "SELECT current_database() || '_reader'")
}

// SQL runs statements and returns their rows, with | between values and NULL for nulls.
func SQL(tb testing.TB, url, statements string) string {
	tb.Helper()
	text, err := TrySQL(url, statements)
	if err != nil {
		tb.Fatalf("%v\n%.300s", err, statements)
	}
	return text
}

// TrySQL is SQL for statements that may fail.
func TrySQL(url, statements string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*Patience)
	defer cancel()
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return "", err
	}
	defer conn.Close(ctx)
	results, err := conn.PgConn().Exec(ctx, statements).ReadAll()
	var lines []string
	for _, result := range results {
		for _, row := range result.Rows {
			values := make([]string, len(row))
			for i, value := range row {
				if values[i] = string(value); value == nil {
					values[i] = "NULL"
				}
			}
			lines = append(lines, strings.Join(values, "|"))
		}
	}
	return strings.Join(lines, "\n"), err
}

// WantSQL fails the test unless a query gives some rows.
func WantSQL(tb testing.TB, url, query string, rows ...string) {
	tb.Helper()
	if got, want := SQL(tb, url, query), strings.Join(rows, "\n"); got != want {
		tb.Errorf("%s\n got: %s\nwant: %s", query, got, want)
	}
}

// AwaitSQL waits until a query gives some rows. The server may be down meanwhile.
func AwaitSQL(tb testing.TB, url, query string, rows ...string) {
	tb.Helper()
	want := strings.Join(rows, "\n")
	Eventually(tb, query+" gives "+want, func() bool {
		got, err := TrySQL(url, query)
		return err == nil && got == want
	})
}
