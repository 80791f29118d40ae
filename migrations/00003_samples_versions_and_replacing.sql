-- +goose Up

-- No row is rewritten, so this is quick at any size.

ALTER TABLE mazeq.result_rows
    ADD answer_missing boolean, -- true, or NULL
    ADD sample         integer; -- NULL for the first

CREATE OR REPLACE VIEW mazeq.stored_results AS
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
       r.digest, r.sent_at, coalesce(r.sample, 1) AS sample
FROM mazeq.stored_results r
JOIN mazeq.batch_counts USING (batch);

CREATE VIEW mazeq.latest AS
SELECT r.* FROM mazeq.results r
JOIN (SELECT DISTINCT ON (batch, id) batch, id, maze_hash, rules FROM mazeq.results ORDER BY batch, id, sent_at DESC) n USING (batch, id)
WHERE (r.maze_hash, r.rules) IS NOT DISTINCT FROM (n.maze_hash, n.rules);
