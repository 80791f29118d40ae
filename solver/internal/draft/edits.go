package draft

import (
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

// This file has which edits are allowed, and the making and ruling out of them.

func isPuzzle(t grid.Tile) bool {
	role := t.Role()
	return role == grid.Door || role == grid.Gate || role == grid.OpenGate || role == grid.OneWay
}

func (d *Draft) mayClear(at grid.Cell) bool {
	tile := d.tiles[at]
	return (tile == grid.WallTile || !d.SparePuzzle && isPuzzle(tile)) && !d.fixed[at]
}

// takesKey reports whether a cell is the first floor symbol, and has not been edited.
func (d *Draft) takesKey(at grid.Cell) bool {
	g := d.game
	return d.tiles[at] == grid.FloorTile && g.Tiles[at] == grid.FloorTile && d.Symbol(at) == d.floor &&
		(!g.Between || g.Site(g.Place(at)) == grid.Room)
}

func (d *Draft) hasRoomForKey() bool {
	for at := range grid.Cell(len(d.tiles)) {
		if d.takesKey(at) {
			return true
		}
	}
	return false
}

// Addable returns the kinds of key that may be added.
func (d *Draft) Addable() grid.KeySet { return d.addable }

// Cost returns that of some edits.
func (d *Draft) Cost(edits ...Edit) Cost {
	removals := 0
	for _, e := range edits {
		if isPuzzle(d.game.Tiles[e.At]) {
			removals++
		}
	}
	return CostOf(len(edits), removals)
}

// Make makes some edits.
func (d *Draft) Make(edits ...Edit) {
	for _, e := range edits {
		if d.tiles[e.At] = e.To; e.At == d.exitAt {
			d.tiles[e.At] = grid.ExitTile
		}
	}
	d.Made = append(d.Made, edits...)
}

// Undo takes back all edits but the first few.
func (d *Draft) Undo(keep int) {
	for _, e := range d.Made[keep:] {
		d.tiles[e.At] = d.game.Tiles[e.At]
	}
	d.Made = d.Made[:keep]
}

// Bar rules out some edits. A key with no cell stands for its kind.
func (d *Draft) Bar(edits ...Edit) {
	for _, e := range edits {
		d.setBarred(e, true)
	}
	d.barred = append(d.barred, edits...)
}

// Barred returns how many edits are ruled out.
func (d *Draft) Barred() int { return len(d.barred) }

// Unbar allows them again, but for the first few.
func (d *Draft) Unbar(keep int) {
	for _, e := range d.barred[keep:] {
		d.setBarred(e, false)
	}
	d.barred = d.barred[:keep]
}

func (d *Draft) setBarred(e Edit, barred bool) {
	switch {
	case !e.AddsKey():
		d.fixed[e.At] = barred
	case e.At == 0:
		d.addable ^= 1 << e.To.Kind()
	case !barred:
		delete(d.barredKeys, e)
	case d.barredKeys == nil:
		d.barredKeys = map[Edit]bool{e: true}
	default:
		d.barredKeys[e] = true
	}
}

// Everything returns each edit that is allowed, as a cut.
func (d *Draft) Everything() []Edit { return d.where(func(grid.Cell) bool { return true }) }

// where returns the keys, and the clearing of some cells.
func (d *Draft) where(matters func(grid.Cell) bool) (cut []Edit) {
	for kind := range d.addable.Kinds() {
		cut = append(cut, Edit{To: grid.Key.Tile(kind)})
	}
	for at, tile := range d.tiles {
		if at := grid.Cell(at); tile != grid.FloorTile && d.mayClear(at) && matters(at) {
			cut = append(cut, Edit{at, grid.FloorTile})
		}
	}
	d.Work += len(d.tiles) / 2
	return cut
}

// Touched returns the edits that could change any play at all. It follows a survey that cost nothing.
func (d *Draft) Touched() []Edit {
	return d.where(func(at grid.Cell) bool { return d.survey.notes[at]&touched != 0 })
}

// Around returns the edits that could save a play which is lost, in a level with
// the traits Helped. That play has left the tiles as they are in a position, and
// can only go on to stand on some cells.
func (d *Draft) Around(position *grid.Grid, stood []bool) []Edit {
	g := d.game
	return d.where(func(at grid.Cell) bool {
		if tile := d.tiles[at]; tile.Role() == grid.Door && g.Spent.Has(tile.Kind()) && position.Tiles[at] == grid.FloorTile {
			return true // it took a key
		}
		for _, move := range g.Directions() {
			side := g.Beside(at, move)
			if stood[side] || g.Between && d.tiles[side] != grid.WallTile && stood[g.Beside(side, move)] {
				return true
			}
		}
		return stood[at] || at == g.Start
	})
}

// Clearings returns those edits of a cut that add no key.
func Clearings(cut []Edit) []Edit { return slices.DeleteFunc(slices.Clone(cut), Edit.AddsKey) }
