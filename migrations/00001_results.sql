-- +goose Up

-- The views at the end are the contract. The tables may change in any release.

CREATE TABLE mazeq.result_rows (
    submitted_at    timestamptz NOT NULL,
    finished_at     timestamptz NOT NULL,
    solve_us        bigint NOT NULL,
    digest          uuid NOT NULL, -- of the maze and the meaning of the rules
    steps           integer,
    open_steps      integer,
    reachable_cells integer,
    height          integer,
    width           integer,
    wants_analysis  boolean NOT NULL,
    batch           text COLLATE "C" NOT NULL,
    id              text COLLATE "C" NOT NULL,
    status          text NOT NULL,
    key_order       text,
    reason_code     text,
    reason          text,
    reachable_keys  text,
    blocked_doors   text,
    needed_keys     text,
    worker          text NOT NULL,
    maze_hash       bytea,
    rules           text, -- JSON; parsed when read, which is rarer than written
    meta            jsonb,
    route           text,
    maze            text,
    PRIMARY KEY (batch, id, digest)
) WITH (toast_tuple_target = 8160); -- a row that fits its page is stored as it is

-- Kept by the transaction that changes result_rows, so that counts take no scan.
CREATE TABLE mazeq.batch_counts (
    batch      text COLLATE "C" PRIMARY KEY,
    solved     bigint NOT NULL,
    unsolvable bigint NOT NULL,
    invalid    bigint NOT NULL,
    failed     bigint NOT NULL,
    updated_at timestamptz NOT NULL DEFAULT now()
) WITH (fillfactor = 20);

-- One row for each stored message of a submitter that is waiting.
CREATE TABLE mazeq.receipts (
    submission uuid,
    message    integer,
    solved     integer NOT NULL,
    unsolvable integer NOT NULL,
    invalid    integer NOT NULL,
    failed     integer NOT NULL,
    stored_at  timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (submission, message)
);

-- One row for each time that a job was started alone and did not finish.
CREATE TABLE mazeq.attempts (
    batch      text COLLATE "C",
    id         text COLLATE "C",
    digest     uuid,
    attempt    text,
    started_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (batch, id, digest, attempt)
);

-- The join adds no column. It lets a look-up by id alone probe the primary key
-- once per batch, which saves every insert a second index.
CREATE VIEW mazeq.results AS
SELECT r.batch, r.id, r.meta, r.status, r.steps, r.route, r.key_order,
       r.reason_code, r.reason, r.reachable_keys, r.blocked_doors, r.reachable_cells,
       r.needed_keys, r.open_steps,
       r.maze, r.rules::jsonb AS rules, r.height, r.width, encode(r.maze_hash, 'hex') AS maze_hash,
       r.worker, r.solve_us, r.submitted_at, r.finished_at
FROM mazeq.result_rows r
JOIN mazeq.batch_counts USING (batch);

CREATE VIEW mazeq.batches AS
SELECT batch, solved + unsolvable + invalid + failed AS total,
       solved, unsolvable, invalid, failed, updated_at
FROM mazeq.batch_counts;

-- lz4 stores a large maze several times faster than the default, where the
-- server has it.
-- +goose StatementBegin
DO $$
BEGIN
    ALTER TABLE mazeq.result_rows ALTER maze SET COMPRESSION lz4, ALTER route SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN
END $$;
-- +goose StatementEnd

-- The role for analysts. An owner who may not create roles goes without.
-- +goose StatementBegin
DO $$
BEGIN
    BEGIN
        CREATE ROLE mazeq_reader NOLOGIN;
    EXCEPTION WHEN duplicate_object OR unique_violation OR insufficient_privilege THEN
    END;
    IF to_regrole('mazeq_reader') IS NOT NULL THEN
        GRANT USAGE ON SCHEMA mazeq TO mazeq_reader;
        GRANT SELECT ON mazeq.results, mazeq.batches TO mazeq_reader;
    END IF;
END $$;
-- +goose StatementEnd
