-- +goose Up

-- No row is rewritten or read, so this is quick at any size.

ALTER TABLE mazeq.result_rows
    ADD cost           double precision, -- NULL where it equals steps
    ADD any_route      boolean, -- true where the job asked for it, or NULL
    ADD maybe_longer   boolean, -- true where the route is not proved to be a shortest, or NULL
    ADD trap_reason    text,
    ADD stranded       text,
    ADD repair_aim     text,
    ADD repair_edits   integer,
    ADD repair         text,    -- JSON
    ADD repaired_maze  text,
    ADD repair_proved  boolean,
    ADD answer_missing boolean, -- true, or NULL
    ADD grading        text,    -- JSON; NULL for the defaults
    ADD accepted       boolean, -- true where the grading adds the verdict to the correct ones, or NULL
    ADD sample         integer, -- NULL for the first
    ADD version        uuid;    -- the digest of the level and the grading alone, where the row's own takes in more

-- The cancels become a log of all that decides where a queued job's row goes.
ALTER TABLE mazeq.cancels
    ADD kind text NOT NULL DEFAULT 'cancel',
    ADD jobs bigint NOT NULL DEFAULT 0;

-- How far each submission has come, by the stream's clock in Unix nanoseconds.
CREATE TABLE mazeq.inputs (
    batch      text COLLATE "C",
    submission uuid,
    sent_until bigint NOT NULL,
    whole_from bigint NOT NULL, -- when it began, once all of it is accepted; until then 0
    PRIMARY KEY (batch, submission)
);

-- A few bytes on each row that one commit stored, so that a summary need not
-- read the mazes. A batch that lacks some is summed up from its rows.
CREATE TABLE mazeq.briefs (
    batch  text COLLATE "C" NOT NULL,
    briefs bytea NOT NULL
);
ALTER TABLE mazeq.briefs ALTER briefs SET STORAGE EXTERNAL;
CREATE INDEX ON mazeq.briefs (batch);

-- The last summary of a batch. It holds until the batch is next updated.
CREATE TABLE mazeq.summaries (
    batch   text COLLATE "C" PRIMARY KEY,
    summary jsonb NOT NULL
);

-- A large maze that several rows of a batch have. Their own column is then NULL.
CREATE TABLE mazeq.mazes (
    batch     text COLLATE "C",
    maze_hash bytea,
    maze      text NOT NULL,
    PRIMARY KEY (batch, maze_hash)
);

-- The view has each column of the table, in its place, but with every maze whole.
-- +goose StatementBegin
DO $$
BEGIN
    BEGIN
        ALTER TABLE mazeq.mazes ALTER maze SET COMPRESSION lz4;
    EXCEPTION WHEN feature_not_supported THEN
    END;
    EXECUTE format($view$
        CREATE OR REPLACE VIEW mazeq.stored_results AS
        SELECT greatest(r.submitted_at, (SELECT resent_at FROM mazeq.resends s WHERE (s.batch, s.id, s.digest) = (r.batch, r.id, r.digest))) AS sent_at, %s
        FROM mazeq.result_rows r $view$,
        (SELECT string_agg(CASE attname
             WHEN 'maze' THEN 'coalesce(r.maze, (SELECT m.maze FROM mazeq.mazes m WHERE (m.batch, m.maze_hash) = (r.batch, r.maze_hash))) AS maze'
             ELSE format('r.%I', attname) END, ', ' ORDER BY attnum)
         FROM pg_attribute WHERE attrelid = 'mazeq.result_rows'::regclass AND attnum > 0 AND NOT attisdropped));
END $$;
-- +goose StatementEnd

-- The rows of an input that is to replace a batch wait under a name that no view shows.
CREATE OR REPLACE VIEW mazeq.batches AS
SELECT batch, solved + unsolvable + invalid + failed AS total,
       solved, unsolvable, invalid, failed, updated_at,
       losable, unlosable, answers, graded, correct
FROM mazeq.batch_counts
WHERE NOT starts_with(batch, e'\x01staged ');

-- It is equal for rules that differ only in the order of their symbols and kinds.
CREATE FUNCTION mazeq.meaning(rules jsonb) RETURNS text[] LANGUAGE sql IMMUTABLE PARALLEL SAFE RETURN ARRAY(
    SELECT field || ' ' || symbol || coalesce(CASE
        WHEN field = 'keys' THEN substr(rules->>'doors', place::int, 1)
        WHEN field IN ('gates', 'open_gates') THEN substr(rules->>'switches', place::int, 1)
        WHEN field IN ('goal', 'closed_exit', 'one_way', 'start_at', 'exit_at') THEN place::text END, '')
    FROM jsonb_each_text(rules) AS f (field, value), string_to_table(value, NULL) WITH ORDINALITY AS s (symbol, place)
    ORDER BY 1);
GRANT EXECUTE ON FUNCTION mazeq.meaning TO PUBLIC; -- a view's reader needs this, and the default may have been revoked

-- This is the one definition of an id's newest version: that of its last row to
-- be sent. An answer that schema 2 stored has no version, and goes by its maze
-- and the meaning of its rules. A window takes one pass whatever the statistics
-- say, and lets a condition on batch or id reach the primary key.
CREATE VIEW mazeq.ranked_results AS
SELECT r.*, row_number() OVER newest_first AS rank,
       coalesce(level = first_value(level) OVER newest_first,
                (maze_hash, status = 'invalid') IS NOT DISTINCT FROM (first_value(maze_hash) OVER newest_first, first_value(status) OVER newest_first = 'invalid') AND
                grading IS NOT DISTINCT FROM first_value(grading) OVER newest_first AND
                (rules IS NOT DISTINCT FROM first_value(rules) OVER newest_first OR
                 mazeq.meaning(rules::jsonb) = mazeq.meaning((first_value(rules) OVER newest_first)::jsonb))) AS is_latest
FROM (SELECT *, coalesce(version, CASE WHEN answer IS NULL THEN digest END) AS level FROM mazeq.stored_results) r
JOIN (SELECT batch FROM mazeq.batches) b USING (batch)
WINDOW newest_first AS (PARTITION BY batch, id ORDER BY sent_at DESC, finished_at DESC, digest ROWS UNBOUNDED PRECEDING);

-- +goose StatementBegin
DO $$
DECLARE
    columns text := $list$
        r.batch, r.id, r.meta, r.status, r.steps, r.route, r.key_order,
        r.reason_code, r.reason, r.reachable_keys, r.blocked_doors, r.reachable_cells,
        r.needed_keys, r.open_steps,
        r.maze, r.rules::jsonb AS rules, r.height, r.width, encode(r.maze_hash, 'hex') AS maze_hash,
        r.worker, r.solve_us, r.submitted_at, r.finished_at,
        CASE r.status WHEN 'solved' THEN true WHEN 'unsolvable' THEN false ELSE r.surely_winnable END AS winnable,
        r.losable, r.trap_steps, r.trap_route,
        r.turns, r.revisits, r.forks, r.dead_ends, r.sealed_cells,
        r.answer, r.verdict, r.answer_steps, r.answer_left, r.answer_note,
        r.digest, r.sent_at, coalesce(r.sample, 1) AS sample, coalesce(r.cost, r.steps) AS cost,
        r.verdict IN ('optimal', 'right') OR r.accepted IS TRUE AS correct, r.grading::jsonb AS grading,
        CASE r.status WHEN 'solved' THEN r.maybe_longer IS NULL END AS shortest,
        r.trap_reason, r.stranded, r.repair_aim, r.repair_edits, r.repair::jsonb AS repair, r.repaired_maze, r.repair_proved $list$;
BEGIN
    EXECUTE 'CREATE OR REPLACE VIEW mazeq.results AS SELECT' || columns || 'FROM mazeq.stored_results r JOIN mazeq.batches USING (batch)';
    EXECUTE 'CREATE VIEW mazeq.latest AS SELECT' || columns || 'FROM mazeq.ranked_results r WHERE r.is_latest';
END $$;
-- +goose StatementEnd

-- Roles keep what they could do: each old right brings the new ones that the
-- same work now takes.
-- +goose StatementBegin
DO $$
DECLARE
    g record;
BEGIN
    FOR g IN
        SELECT gains, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END AS role
        FROM (VALUES
            ('mazeq.results', 'SELECT', 'SELECT ON mazeq.latest'),
            ('mazeq.stored_results', 'SELECT', 'SELECT ON mazeq.ranked_results, mazeq.briefs, mazeq.summaries, mazeq.cancels, mazeq.inputs'),
            ('mazeq.cancels', 'SELECT', 'SELECT ON mazeq.inputs'),
            ('mazeq.cancels', 'INSERT', 'SELECT, INSERT, UPDATE ON mazeq.inputs'),
            ('mazeq.result_rows', 'SELECT', 'SELECT ON mazeq.mazes'),
            ('mazeq.result_rows', 'INSERT', 'UPDATE ON mazeq.result_rows'),
            ('mazeq.result_rows', 'INSERT', 'SELECT, INSERT, UPDATE, DELETE ON mazeq.briefs, mazeq.summaries, mazeq.mazes, mazeq.inputs'),
            ('mazeq.result_rows', 'DELETE', 'SELECT, UPDATE, DELETE ON mazeq.result_rows, mazeq.resends, mazeq.briefs, mazeq.summaries, mazeq.mazes')
        ) AS rights (relation, had, gains)
        JOIN pg_class ON oid = relation::regclass
        JOIN aclexplode(relacl) ON privilege_type = had
    LOOP
        EXECUTE format('GRANT %s TO %s', g.gains, g.role);
    END LOOP;
END $$;
-- +goose StatementEnd

-- Roles belong to the whole cluster, so a new database takes back what the first
-- migration gave mazeq_reader, and has a reader of its own. It is new if that
-- migration ran in this transaction or, as goose does it, in one of its own in this
-- session. An owner who may not create roles goes without, and so does a name
-- too long to be told from another.
-- +goose StatementBegin
DO $$
DECLARE
    reader text := current_database() || '_reader';
    first  timestamp := (SELECT min(tstamp) FROM mazeq.schema_version WHERE version_id = 1);
    second timestamp := (SELECT min(tstamp) FROM mazeq.schema_version WHERE version_id = 2);
    began  timestamp := (SELECT backend_start FROM pg_stat_activity WHERE pid = pg_backend_pid());
BEGIN
    IF (first = localtimestamp OR began <= first AND first < second AND second < localtimestamp) IS NOT TRUE THEN
        RETURN;
    END IF;
    IF to_regrole('mazeq_reader') IS NOT NULL THEN
        REVOKE ALL ON ALL TABLES IN SCHEMA mazeq FROM mazeq_reader;
        REVOKE ALL ON SCHEMA mazeq FROM mazeq_reader;
    END IF;
    IF octet_length(reader) > 63 THEN
        RETURN;
    END IF;
    BEGIN
        EXECUTE format('CREATE ROLE %I NOLOGIN', reader);
    EXCEPTION WHEN duplicate_object OR unique_violation OR insufficient_privilege OR reserved_name THEN
    END;
    IF EXISTS (SELECT FROM pg_roles WHERE rolname = reader) THEN
        EXECUTE format('GRANT USAGE ON SCHEMA mazeq TO %I', reader);
        EXECUTE format('GRANT SELECT ON mazeq.results, mazeq.latest, mazeq.batches, mazeq.workers,
            mazeq.stored_results, mazeq.ranked_results, mazeq.briefs, mazeq.summaries, mazeq.cancels, mazeq.inputs TO %I', reader);
    END IF;
END $$;
-- +goose StatementEnd
