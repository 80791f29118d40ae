package runner

import (
	"slices"
	"sync"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// A shelf keeps the latest puzzles, since the answers to one maze and the routes on
// one map come close together. A puzzle is off the shelf while it is in use.
type shelf struct {
	room int // in bytes

	mu      sync.Mutex
	puzzles []*prepared // the latest last
	bytes   int
}

// A prepared is a maze, with what has been made of it.
type prepared struct {
	maze, hash string // the hash is made when first needed
	rules      *job.Rules
	*solver.Puzzle
}

const mostPuzzles = 16

// bytes is about the most that it holds on to: its text, grid, route and chart.
func (p *prepared) bytes() int { return 24 * len(p.maze) }

// mayRecur spares the usual job, whose maze comes once, a look at the shelf.
func mayRecur(j *job.Job) bool { return j.Graded() || j.Rules.StartAt != "" }

// take returns the puzzle of a job.
func (s *shelf) take(j *job.Job) *prepared {
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, p := range slices.Backward(s.puzzles) {
		if p.maze != j.Maze {
			continue
		}
		s.puzzles, s.bytes = slices.Delete(s.puzzles, i, i+1), s.bytes-p.bytes()
		if p.rules.JSON != j.Rules.JSON {
			p.rules, p.Puzzle = j.Rules, p.Under(j.Rules.Solver)
		}
		p.maze = j.Maze // the next is likely to be the same in memory too, which is quick to see
		return p
	}
	return &prepared{maze: j.Maze, rules: j.Rules, Puzzle: j.Rules.Solver.Prepare(j.Maze)}
}

func (s *shelf) put(p *prepared) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.puzzles, s.bytes = append(s.puzzles, p), s.bytes+p.bytes()
	for s.bytes > s.room || len(s.puzzles) > mostPuzzles {
		s.bytes -= s.puzzles[0].bytes()
		s.puzzles = slices.Delete(s.puzzles, 0, 1)
	}
}
