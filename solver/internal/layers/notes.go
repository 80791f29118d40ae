package layers

import (
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
)

// notes say what a cell is, and what has happened there in one layer.
type notes uint8

const (
	closed   notes = 1 << iota // no later move that ends there can be better than one that was queued
	special                    // a move to or from it is left to play.Game.Step
	slippery                   // it is ice, and not special
	rootTwo                    // a diagonal move at √2 is on its way there
	stood
	wall
)

// blankNotes writes over a buffer the notes with which every layer begins. If
// it is to be careful, all but ice and walls is special.
func blankNotes(buffer []notes, g *play.Game, careful bool) []notes {
	var byTile [256][2]notes // and by whether it is ice
	for tile := range byTile {
		byTile[tile] = [2]notes{special, special}
	}
	floor := [2]notes{0, slippery}
	if careful {
		floor[0] = special
	}
	byTile[grid.WallTile], byTile[grid.FloorTile], byTile[grid.StartTile] = [2]notes{closed | wall, closed | wall}, floor, floor

	blank := slices.Grow(buffer[:0], len(g.Tiles))[:len(g.Tiles)]
	if g.Surfaces&grid.Ice == 0 {
		for at, tile := range g.Tiles {
			blank[at] = byTile[tile][0]
		}
		return blank
	}
	tiles, surfaces := g.Tiles[:len(blank)], g.Underfoot[:len(blank)]
	for at := range blank {
		blank[at] = byTile[tiles[at]][surfaces[at]&grid.Ice]
	}
	return blank
}
