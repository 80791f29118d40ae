package runner

import (
	"strings"
	"testing"
	"time"

	"github.com/mazeq/mazeq/internal/job"
)

// Each result must be that of a runner which has seen no other job.
func TestAMazeThatComesAgain(t *testing.T) {
	dungeon, _ := job.ParseRules(`"dungeon"`)
	octile, _ := job.ParseRules(`"moving-ai"`, job.Setting{Field: "start_at", Value: "0,0"}, job.Setting{Field: "exit_at", Value: "0,2"})
	const level, ground = ".K0kK1", ".T.\n..."
	shared := New(time.Minute, DefaultMemory)
	for i, j := range []job.Job{
		{Maze: level, Rules: dungeon, Answer: new("RRR")},
		{Maze: level, Rules: dungeon, Answer: new("RLL"), Analyze: true},
		{Maze: level, Rules: job.Classic(), Answer: new("3")},
		{Maze: ground, Rules: octile},
		{Maze: level, Rules: dungeon, Answer: new("R"), Analyze: true},
		{Maze: level, Rules: dungeon, Missing: true},
		{Maze: ground, Rules: octile.Between("1,0", "1,2")},
		{Maze: ground, Rules: octile.Between("0,1", "1,2")},
		{Maze: ground, Rules: octile.Between("1,2", "2,2")},
	} {
		got, _ := shared.Solve(t.Context(), &j)
		j.Rules, _ = job.NewRules(j.Rules.Rules)
		want, _ := New(time.Minute, DefaultMemory).Solve(t.Context(), &j)
		if got.SolveTime, got.FinishedAt = want.SolveTime, want.FinishedAt; got != want {
			t.Errorf("job %d:\n got %+v\nwant %+v", i, got, want)
		}
	}
}

func TestTheShelfKeepsToItsRoom(t *testing.T) {
	s := shelf{room: 24 * 250}
	for _, size := range []int{100, 101, 102, 300, 5} {
		s.put(s.take(&job.Job{Maze: strings.Repeat(".", size), Rules: job.Classic()}))
		if s.bytes > s.room {
			t.Fatalf("after %d, it holds %d bytes", size, s.bytes)
		}
	}
	if len(s.puzzles) != 1 || len(s.puzzles[0].maze) != 5 {
		t.Errorf("it has %d puzzles", len(s.puzzles))
	}
}
