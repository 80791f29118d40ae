package db

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
)

// Thousands of routes may share one map, and compressing it for each would be nearly
// all that Postgres does. So a maze too large for its row's page, which several rows
// of a commit have, is stored once for its batch, in mazeq.mazes.
const sharedFrom = 8 << 10

// wholeMaze is the maze of a row r of mazeq.result_rows, as the views have it.
const wholeMaze = "coalesce(r.maze, (SELECT m.maze FROM mazeq.mazes m WHERE (m.batch, m.maze_hash) = (r.batch, r.maze_hash)))"

// sharedMazes has the texts of those.
type sharedMazes map[mazeKey]string

type mazeKey struct{ batch, hash string }

func sharedAmong(rows []row) sharedMazes {
	seen, shared := map[mazeKey]bool{}, sharedMazes{}
	for i := range rows {
		if r := rows[i].result; len(r.Maze) >= sharedFrom && r.MazeHash != "" {
			key := mazeKey{r.Batch, r.MazeHash}
			if seen[key] {
				shared[key] = r.Maze
			}
			seen[key] = true
		}
	}
	return shared
}

// queue adds them in one order, so that writers cannot deadlock on them.
func (s sharedMazes) queue(statements *pgx.Batch) {
	inOrder := func(a, b mazeKey) int {
		return cmp.Or(strings.Compare(a.batch, b.batch), strings.Compare(a.hash, b.hash))
	}
	for _, key := range slices.SortedFunc(maps.Keys(s), inOrder) {
		statements.Queue("INSERT INTO mazeq.mazes VALUES ($1, decode($2, 'hex'), $3) ON CONFLICT DO NOTHING", key.batch, key.hash, s[key])
	}
}
