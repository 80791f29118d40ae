package store_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"golang.org/x/sync/errgroup"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/test/testkit"
	"github.com/mazeq/mazeq/migrations"
	"github.com/mazeq/mazeq/solver"
	"github.com/mazeq/mazeq/store"
)

func migrateAtOnce(t *testing.T, url string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
	defer cancel()
	var starts errgroup.Group
	for range 8 {
		s := open(t, url)
		starts.Go(func() error { return s.Migrate(ctx) })
	}
	testkit.Check(t, starts.Wait())
	testkit.WantSQL(t, url, "SELECT count(*) = count(DISTINCT version_id), count(*) > 1 FROM mazeq.schema_version", "t|t")
}

func TestManyMigrateAtOnce(t *testing.T) {
	t.Parallel()
	url := testkit.Database(t)
	migrateAtOnce(t, url)

	testkit.SQL(t, url, "INSERT INTO mazeq.schema_version (version_id, is_applied) VALUES (9999, true)")
	err := open(t, url).Migrate(t.Context())
	wantError(t, err, "upgrade mazeq")
	if !errors.Is(err, store.ErrNewerSchema) {
		t.Errorf("%v is not ErrNewerSchema", err)
	}
}

func newGoose(t *testing.T, url string) *goose.Provider {
	t.Helper()
	config, err := pgx.ParseConfig(url)
	testkit.Check(t, err)
	database := stdlib.OpenDB(*config)
	t.Cleanup(func() { database.Close() })
	provider, err := goose.NewProvider(goose.DialectPostgres, database, migrations.FS, goose.WithTableName("mazeq.schema_version"))
	testkit.Check(t, err)
	return provider
}

func TestGooseAndMigrateAgree(t *testing.T) {
	t.Parallel()
	byGoose, byStore := testkit.DirectDatabase(t), testkit.DirectDatabase(t)
	testkit.SQL(t, byGoose, "CREATE SCHEMA mazeq")
	_, err := newGoose(t, byGoose).Up(t.Context())
	testkit.Check(t, errors.Join(err, open(t, byGoose).Migrate(t.Context()), open(t, byStore).Migrate(t.Context())))
	if pending, err := newGoose(t, byStore).HasPending(t.Context()); pending || err != nil {
		t.Errorf("after Migrate, goose has more to do: %v", err)
	}
	const shape = `SELECT table_name, column_name, data_type FROM information_schema.columns WHERE table_schema = 'mazeq' ORDER BY 1, 2;
		SELECT version_id FROM mazeq.schema_version ORDER BY id`
	testkit.WantSQL(t, byStore, shape, testkit.SQL(t, byGoose, shape))
}

// firstSchema returns a database of schema 1 with the analysed row of a job.
func firstSchema(t *testing.T, j *job.Job) (url string) {
	t.Helper()
	url = testkit.DirectDatabase(t)
	testkit.SQL(t, url, "CREATE SCHEMA mazeq")
	_, err := newGoose(t, url).UpTo(t.Context(), 1)
	testkit.Check(t, err)
	testkit.SQL(t, url, fmt.Sprintf(`
		INSERT INTO mazeq.result_rows (batch, id, digest, status, steps, route, key_order, wants_analysis, needed_keys, open_steps,
			maze, maze_hash, rules, worker, solve_us, submitted_at, finished_at)
		VALUES ('b', 'x', '%x', 'solved', 4, 'LRRR', 'a', true, 'a', 2, '%s', sha256('%[2]s'), '%s', 'old', 1, now(), now());
		INSERT INTO mazeq.batch_counts VALUES ('b', 1, 0, 0, 0)`, j.Digest(), j.Maze, j.Rules.JSON))
	return url
}

func TestRowsOfTheFirstSchema(t *testing.T) {
	t.Parallel()
	j := newJob("x", "a0A1", true)
	url := firstSchema(t, j)
	s := open(t, url)
	const file = "SELECT pg_relation_filenode('mazeq.result_rows'), xmin FROM mazeq.result_rows"
	stored := testkit.SQL(t, url, file)
	if r := only(t, s, "x"); r.NeededKeys != "a" || r.Unknown != solver.FactLosable|solver.FactMeasures|solver.FactStranded {
		t.Errorf("got %+v", r)
	}
	testkit.WantSQL(t, url, file, stored) // reading has upgraded the schema, and rewritten no row
	const row = "SELECT winnable, needed_keys, losable, turns, worker FROM mazeq.results"
	testkit.WantSQL(t, url, row, "t|a|NULL|NULL|old")
	save(t, s, solve(t, j))
	testkit.WantSQL(t, url, row, "t|a|f|1|old")
	wantCountsToMatch(t, url)
}

func TestAWriteUpgradesTheFirstSchemaAndItsGrants(t *testing.T) {
	t.Parallel()
	url := firstSchema(t, newJob("x", "a0A1", true))
	role := newRole(t, url)
	testkit.SQL(t, url, "GRANT USAGE ON SCHEMA mazeq TO "+role+"; GRANT ALL ON ALL TABLES IN SCHEMA mazeq TO "+role)
	r := solve(t, newJob("y", "01", false))
	save(t, open(t, url), r)

	r.SubmittedAt = time.Now()
	save(t, open(t, with(url, "options", "-c role="+role)), r)
	testkit.WantSQL(t, url, "SET ROLE "+role+"; SELECT id, sent_at > submitted_at FROM mazeq.stored_results ORDER BY 1", "x|f", "y|t")
}

func TestAMigrationWaitsForALongQueryWithoutStoppingOthers(t *testing.T) {
	t.Parallel()
	url := firstSchema(t, newJob("x", "a0A1", true))
	analyst := begin(t, url, "SELECT FROM mazeq.results")
	migrated := make(chan error)
	go func() { migrated <- open(t, url).Migrate(t.Context()) }()

	testkit.AwaitSQL(t, url, "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'relation'", "1")
	testkit.WantSQL(t, url, "SELECT count(*) FROM mazeq.results", "1")
	testkit.Check(t, errors.Join(analyst.Close(t.Context()), <-migrated))
}

func TestOnlyANewDatabaseGetsAReaderOfItsOwn(t *testing.T) {
	t.Parallel()
	byGoose, byStore, existing := testkit.DirectDatabase(t), testkit.DirectDatabase(t), firstSchema(t, newJob("x", "01", true))
	testkit.SQL(t, byGoose, "CREATE SCHEMA mazeq")
	_, err := newGoose(t, byGoose).Up(t.Context())
	testkit.Check(t, errors.Join(err, open(t, byStore).Migrate(t.Context()), open(t, existing).Migrate(t.Context())))
	const readers = `SELECT DISTINCT grantee FROM information_schema.table_privileges WHERE table_schema = 'mazeq' AND grantee <> grantor;
		SELECT count(*) FROM information_schema.table_privileges WHERE table_schema = 'mazeq' AND grantee <> grantor`
	testkit.WantSQL(t, byGoose, readers, testkit.Reader(t, byGoose), "10")
	testkit.WantSQL(t, byStore, readers, testkit.Reader(t, byStore), "10")
	testkit.WantSQL(t, existing, readers, "mazeq_reader", "10")
}

func TestAReaderNeedsNoDefaultRightToFunctions(t *testing.T) {
	t.Parallel()
	url := firstSchema(t, newJob("x", "01", true))
	testkit.SQL(t, url, "ALTER DEFAULT PRIVILEGES REVOKE EXECUTE ON FUNCTIONS FROM PUBLIC")
	testkit.Check(t, open(t, url).Migrate(t.Context()))
	testkit.WantSQL(t, url, "SET ROLE mazeq_reader; SELECT id FROM mazeq.latest", "x")
}

func TestAReaderIsToldWhoCanUpgradeTheSchema(t *testing.T) {
	t.Parallel()
	url := firstSchema(t, newJob("x", "01", true))
	for _, err := range open(t, with(url, "options", "-c role=mazeq_reader")).Results(t.Context(), store.Filter{Batch: "b"}) {
		wantError(t, err, "ask its owner to run: mazeq migrate")
		return
	}
	t.Error("the reader got neither a row nor an error")
}
