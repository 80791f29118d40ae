package grade

import (
	"unicode/utf8"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
)

// MeasureNeeds are the traits that the measures need: they know no way on but to a neighbour, or through a portal.
const MeasureNeeds = play.MarksMatter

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
	heading, _ := utf8.DecodeRuneInString(route)
	for next := range game.Trace(state, route) {
		standOn(state.At())
		if next.Move.Symbol() != heading {
			m.Turns, heading = m.Turns+1, next.Move.Symbol()
		}
	}
	return m
}

// DeadEnds counts the open cells that have one open neighbour.
func DeadEnds(game *play.Game) (count int) {
	for at := range game.Tiles {
		if isOpenCell(game, grid.Cell(at)) && openNeighbours(game, grid.Cell(at)) == 1 {
			count++
		}
	}
	return count
}

func isOpenCell(game *play.Game, at grid.Cell) bool {
	return game.Tiles[at] != grid.WallTile && (!game.Between || game.Site(game.Place(at)) == grid.Room)
}

// neighbour returns the next cell, which in a lattice is beyond an edge, and whether walls allow the way there.
func neighbour(game *play.Game, at grid.Cell, move play.Move) (to grid.Cell, open bool) {
	if to = game.Beside(at, move); game.Between && game.Tiles[to] != grid.WallTile {
		to = game.Beside(to, move)
	}
	return to, game.Tiles[to] != grid.WallTile
}

// openNeighbours counts the four beside a cell, under any rules.
func openNeighbours(game *play.Game, at grid.Cell) (count int) {
	for _, move := range play.Moves {
		if _, open := neighbour(game, at, move); open {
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
	moves := play.Moves[:]
	if game.SolidCorners == 2 { // any other diagonal move can be made in two straight ones
		moves = game.Directions()
	}
	if game.Tiles[game.Start] != grid.WallTile {
		front, stood[game.Start] = append(front, game.Start), true
	}
	for ; len(front) > 0; front, next = next, front[:0] {
		for _, from := range front {
			for _, move := range moves {
				to, open := neighbour(game, from, move)
				if entered[to] || !open {
					continue
				}
				landing := game.Landing(to)
				entered[to], stood[landing] = true, true
				next = append(next, landing)
			}
		}
	}
	for at := range game.Tiles {
		if !entered[at] && !stood[at] && isOpenCell(game, grid.Cell(at)) {
			count++
		}
	}
	return count
}
