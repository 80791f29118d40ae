package solver

import (
	"context"
	"fmt"
	"unicode/utf8"

	"github.com/mazeq/mazeq/solver/internal/repair"
)

// An Aim says what a repair must make of a level.
type Aim string

// The aims.
const (
	AimWinnable Aim = "winnable" // it has a route
	AimSafe     Aim = "safe"     // it has a route, and cannot be lost
)

// An Edit changes one symbol of a maze. It clears a wall, door, gate or one-way
// cell, which becomes the first symbol of [Rules.Floor], or it puts a key on a cell of that symbol.
type Edit struct {
	Row    int    `json:"row"`    // counted from 1 in the text
	Column int    `json:"column"` // likewise
	From   string `json:"from"`
	To     string `json:"to"`
}

// A Repair is the best way found to make a level meet an aim.
type Repair struct {
	// Found says that the level meets the aim after Edits, of which there may be none.
	Found bool

	// Proved says that no fewer edits will do or, if not Found, that no edits will.
	// It is false if a limit was passed first.
	Proved bool

	Edits []Edit // row by row
	Maze  string // with them made; empty if there are none
}

// Repair finds the fewest edits after which a maze meets an aim and, among those,
// the fewest that clear a door, gate or one-way cell. A rim that is all wall is
// never cleared, and a key is added only for a door in the maze or for the exit.
// The repaired maze has been read anew and found to meet the aim.
//
// It finds some repair first, and then spends a fixed effort on a better one: see
// [Options.RepairEffort]. So the same maze has the same repair on every run, unless
// ctx has a deadline that passes. That and the memory limit only leave Proved false.
//
// The error is an [*Error] if the maze is invalid, and ctx.Err() if ctx is cancelled.
func (s *Solver) Repair(ctx context.Context, maze string, aim Aim, opts Options) (Repair, error) {
	return s.Prepare(maze).Repair(ctx, aim, opts)
}

// Repair is [Solver.Repair].
func (p *Puzzle) Repair(ctx context.Context, aim Aim, opts Options) (Repair, error) {
	switch {
	case aim != AimWinnable && aim != AimSafe:
		return Repair{}, fmt.Errorf("unknown aim %.40q; use %q or %q", aim, AimWinnable, AimSafe)
	case p.isSolved && p.result.Solved && aim == AimWinnable:
		return Repair{Found: true, Proved: true}, nil
	}
	p.begin(ctx, opts)
	defer p.end()
	if err := p.parse(); err != nil {
		return Repair{}, err
	}
	var floor rune
	if p.solver.rules.Floor != "" {
		floor, _ = utf8.DecodeRuneInString(p.solver.rules.Floor)
	}
	o, err := repair.Mend(repair.Task{
		Game: p.game, Maze: p.maze, Floor: floor,
		Safe: aim == AimSafe, Broken: p.isSolved && !p.result.Solved, Effort: opts.RepairEffort,
	}, p.budget)
	if err != nil {
		return Repair{}, err
	}
	r := Repair{Found: o.Found, Proved: o.Proved, Maze: o.Maze}
	for _, e := range o.Edits {
		r.Edits = append(r.Edits, Edit{e.Row + 1, e.Column + 1, string(e.From), string(e.To)})
	}
	return r, nil
}
