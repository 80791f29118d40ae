-- +goose Up

-- Workers and submitters of schema 1 may still be running. They insert by
-- position, so new columns come last and have defaults. No row is rewritten.

ALTER TABLE mazeq.result_rows
    ADD surely_winnable boolean, -- set only for a failed job
    ADD losable         boolean,
    ADD trap_steps      integer,
    ADD trap_route      text,
    ADD turns           integer,
    ADD revisits        integer,
    ADD forks           integer,
    ADD dead_ends       integer,
    ADD sealed_cells    integer,
    ADD unknown_facts   integer, -- solver.Facts; it tells "passed a limit" from "there is none"
    ADD answer          text,
    ADD answer_meta     text, -- meta as given: it is part of the digest, and jsonb respells it
    ADD verdict         text,
    ADD answer_steps    integer,
    ADD answer_left     integer,
    ADD answer_note     text;

ALTER TABLE mazeq.batch_counts
    ADD losable   bigint NOT NULL DEFAULT 0,
    ADD unlosable bigint NOT NULL DEFAULT 0,
    ADD answers   bigint NOT NULL DEFAULT 0,
    ADD graded    bigint NOT NULL DEFAULT 0,
    ADD correct   bigint NOT NULL DEFAULT 0;

ALTER TABLE mazeq.receipts
    ADD losable   integer NOT NULL DEFAULT 0,
    ADD unlosable integer NOT NULL DEFAULT 0,
    ADD answers   integer NOT NULL DEFAULT 0,
    ADD graded    integer NOT NULL DEFAULT 0,
    ADD correct   integer NOT NULL DEFAULT 0,
    ADD repeats   integer NOT NULL DEFAULT 0;

-- When a job that had its row was last sent again. Updating that row instead
-- would write its maze a second time.
CREATE TABLE mazeq.resends (
    batch     text COLLATE "C",
    id        text COLLATE "C",
    digest    uuid,
    resent_at timestamptz NOT NULL,
    PRIMARY KEY (batch, id, digest)
);

-- For mazeq's own commands, when they run as a reader. It may change in any
-- release. The subquery costs one probe a row, and only where sent_at is asked
-- for; a join could be planned as quadratic while the statistics are stale.
CREATE VIEW mazeq.stored_results AS
SELECT greatest(r.submitted_at, (SELECT resent_at FROM mazeq.resends s WHERE (s.batch, s.id, s.digest) = (r.batch, r.id, r.digest))) AS sent_at, r.*
FROM mazeq.result_rows r;

CREATE OR REPLACE VIEW mazeq.results AS
SELECT r.batch, r.id, r.meta, r.status, r.steps, r.route, r.key_order,
       r.reason_code, r.reason, r.reachable_keys, r.blocked_doors, r.reachable_cells,
       r.needed_keys, r.open_steps,
       r.maze, r.rules::jsonb AS rules, r.height, r.width, encode(r.maze_hash, 'hex') AS maze_hash,
       r.worker, r.solve_us, r.submitted_at, r.finished_at,
       CASE r.status WHEN 'solved' THEN true WHEN 'unsolvable' THEN false ELSE r.surely_winnable END AS winnable,
       r.losable, r.trap_steps, r.trap_route,
       r.turns, r.revisits, r.forks, r.dead_ends, r.sealed_cells,
       r.answer, r.verdict, r.answer_steps, r.answer_left, r.answer_note,
       r.digest, r.sent_at
FROM mazeq.stored_results r
JOIN mazeq.batch_counts USING (batch);

CREATE OR REPLACE VIEW mazeq.batches AS
SELECT batch, solved + unsolvable + invalid + failed AS total,
       solved, unsolvable, invalid, failed, updated_at,
       losable, unlosable, answers, graded, correct
FROM mazeq.batch_counts;

-- A cancel drops the jobs of a batch that the stream had accepted by some
-- stamp, or all the jobs of one submission.
CREATE TABLE mazeq.cancels (
    number     bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    batch      text NOT NULL,
    submission uuid NOT NULL,
    sequence   bigint NOT NULL,
    unix_nano  bigint NOT NULL
);

-- A worker calls this just before it commits results. A cancel takes the same
-- lock alone, so each commit either ends before it or has allowed for it.
-- +goose StatementBegin
CREATE FUNCTION mazeq.check_cancels(lock bigint, known bigint) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_advisory_xact_lock_shared(lock);
    IF (SELECT coalesce(max(number), 0) FROM mazeq.cancels) <> known THEN
        RAISE 'there are new cancels' USING ERRCODE = 'MZ001';
    END IF;
END $$;
-- +goose StatementEnd
GRANT EXECUTE ON FUNCTION mazeq.check_cancels TO PUBLIC;

-- Who is solving each job of a slow message, and which have their rows. If a
-- crash empties these two, some jobs are solved again.
CREATE UNLOGGED TABLE mazeq.claims (
    unix_nano bigint, -- with sequence, the message's stamp
    sequence  bigint,
    position  integer,
    worker    text NOT NULL,
    until     timestamptz NOT NULL,
    counts    jsonb, -- set once the job has its row
    PRIMARY KEY (unix_nano, sequence, position)
);

-- How many of a message's deliveries a living worker asked for.
CREATE UNLOGGED TABLE mazeq.offers (
    unix_nano bigint,
    sequence  bigint,
    offers    integer NOT NULL,
    PRIMARY KEY (unix_nano, sequence)
);

CREATE TABLE mazeq.worker_rows (
    worker          text PRIMARY KEY,
    queue           text NOT NULL,
    version         text NOT NULL,
    concurrency     integer NOT NULL,
    jobs            bigint NOT NULL DEFAULT 0,
    started_at      timestamptz NOT NULL DEFAULT now(),
    seen_at         timestamptz NOT NULL DEFAULT now(),
    jobs_per_second double precision NOT NULL DEFAULT 0
) WITH (fillfactor = 20);

CREATE VIEW mazeq.workers AS
SELECT worker, queue, version, concurrency, jobs, started_at, seen_at, jobs_per_second
FROM mazeq.worker_rows
WHERE seen_at > now() - interval '20 seconds';

-- Roles keep what they could do, mazeq_reader among them: each old right brings
-- the new ones that the same work now takes.
-- +goose StatementBegin
DO $$
DECLARE
    g record;
BEGIN
    FOR g IN
        SELECT gains, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END AS role
        FROM (VALUES
            ('mazeq.results', 'SELECT', 'SELECT ON mazeq.stored_results'),
            ('mazeq.batches', 'SELECT', 'SELECT ON mazeq.workers'),
            ('mazeq.receipts', 'SELECT', 'SELECT, INSERT ON mazeq.cancels'),
            ('mazeq.result_rows', 'SELECT', 'SELECT ON mazeq.stored_results'),
            ('mazeq.result_rows', 'DELETE', 'SELECT, DELETE ON mazeq.resends'),
            ('mazeq.result_rows', 'INSERT',
             'SELECT, INSERT, UPDATE, DELETE ON mazeq.resends, mazeq.cancels, mazeq.claims, mazeq.offers, mazeq.worker_rows')
        ) AS rights (relation, had, gains)
        JOIN pg_class ON oid = relation::regclass
        JOIN aclexplode(relacl) ON privilege_type = had
    LOOP
        EXECUTE format('GRANT %s TO %s', g.gains, g.role);
    END LOOP;
END $$;
-- +goose StatementEnd
