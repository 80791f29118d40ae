package whatif

import (
	"github.com/mazeq/mazeq/internal/grid"
	"github.com/mazeq/mazeq/solver/internal/board"
	"github.com/mazeq/mazeq/solver/internal/budget"
	"github.com/mazeq/mazeq/solver/internal/general"
	"github.com/mazeq/mazeq/solver/internal/kept"
)

// Shortest returns a shortest route, if there is one. With an error, winnable
// may still be true.
//
// Often only kept keys are left of a level once its doors are open, or once the
// keys in hand have made floor of theirs. It then goes to the fast engine.
func Shortest(g *grid.Grid, allowed budget.Budget) (route string, winnable bool, err error) {
	level := general.New(g)
	if b := boardOf(level.Grid(), allowed); b != nil {
		defer b.Release()
		answer, err := kept.Solve(b)
		return answer.Route, answer.Winnable, err
	}
	moves, winnable, err := level.Shortest(allowed)
	return string(moves), winnable, err
}

// boardOf writes a grid out in letters and loads that, or returns nil.
func boardOf(g *grid.Grid, allowed budget.Budget) *board.Board {
	const keys, doors = "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	onlyKeys := g.HasOnly(grid.Exit, grid.Key, grid.Door)
	if start := g.Tiles[g.Start]; !onlyKeys || g.Spent != 0 || start != grid.StartTile && start != grid.FloorTile {
		return nil
	}
	rules := grid.Rules[grid.Goal]{Wall: "#", Floor: ".", Start: "0", Exit: "1", Keys: keys, Doors: doors, Goal: g.Goal}
	if g.CrossClosedExit {
		rules.ClosedExit = "floor"
	}
	symbols := [grid.TileCount]byte{grid.WallTile: '#', grid.FloorTile: '.', grid.StartTile: '.', grid.ExitTile: '1'}
	for kind := range grid.MaxKeys {
		symbols[grid.Key.Tile(kind)], symbols[grid.Door.Tile(kind)] = keys[kind], doors[kind]
		if g.ExitNeeds.Has(kind) {
			rules.ExitNeeds += keys[kind : kind+1]
		}
	}
	legend, _ := grid.NewLegend(rules) // they agree with themselves

	text := make([]byte, g.Height*g.Stride())
	for i := range text {
		text[i] = symbols[g.Tiles[g.Stride()+i]]
	}
	for end := g.Width; end < len(text); end += g.Stride() {
		text[end] = '\n'
	}
	text[int(g.Start)-g.Stride()] = '0'
	return board.Load(legend, string(text), allowed)
}
