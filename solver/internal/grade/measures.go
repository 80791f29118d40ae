package grade

import (
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
)

// MeasureNeeds are the traits that the measures need: they count the four neighbours of a cell.
const MeasureNeeds = play.FourWay

// RouteMeasures say how hard a route is to follow. Package solver documents each.
type RouteMeasures struct{ Turns, Revisits, Forks int }

// MeasureRoute takes a route that is legal from the start.
func MeasureRoute(game *play.Game, route string) (m RouteMeasures) {
	stood := make([]bool, len(game.Tiles))
	standOn := func(at grid.Cell) {
		if stood[at] {
			m.Revisits++
		} else if openNeighbours(game, at) >= 3 {
			m.Forks++
		}
		stood[at] = true
	}
	state := game.First()
	standOn(state.At())
	for range game.Trace(state, route) {
		standOn(state.At())
	}
	for i := 1; i < len(route); i++ {
		if route[i] != route[i-1] {
			m.Turns++
		}
	}
	return m
}

// DeadEnds counts the open cells that have one open neighbour.
func DeadEnds(game *play.Game) (count int) {
	for at, tile := range game.Tiles {
		if tile != grid.WallTile && openNeighbours(game, grid.Cell(at)) == 1 {
			count++
		}
	}
	return count
}

func openNeighbours(game *play.Game, at grid.Cell) (count int) {
	for _, move := range play.Moves {
		if game.Tiles[game.Beside(at, move)] != grid.WallTile {
			count++
		}
	}
	return count
}

// SealedCells counts the open cells that no walk enters or lands on, even if
// only walls stop it.
func SealedCells(game *play.Game) (count int) {
	// These differ at a portal, where a walk enters one end and goes on from the other.
	entered, stood := make([]bool, len(game.Tiles)), make([]bool, len(game.Tiles))
	var front, next []grid.Cell
	if game.Tiles[game.Start] != grid.WallTile {
		front, stood[game.Start] = append(front, game.Start), true
	}
	for ; len(front) > 0; front, next = next, front[:0] {
		for _, from := range front {
			for _, move := range play.Moves {
				to := game.Beside(from, move)
				if entered[to] || game.Tiles[to] == grid.WallTile {
					continue
				}
				landing := game.Landing(to)
				entered[to], stood[landing] = true, true
				next = append(next, landing)
			}
		}
	}
	for at, tile := range game.Tiles {
		if tile != grid.WallTile && !entered[at] && !stood[at] {
			count++
		}
	}
	return count
}
