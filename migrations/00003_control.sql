-- +goose Up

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

-- +goose StatementBegin
DO $$
BEGIN
    IF to_regrole('mazeq_reader') IS NOT NULL THEN
        GRANT SELECT ON mazeq.workers TO mazeq_reader;
    END IF;
END $$;
-- +goose StatementEnd
