package draft

import (
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/wave"
)

// A planner follows the ways of a survey back to the start.
type planner struct {
	*Draft
	onWay      []note // by cell: the stages that some way needs
	tollsAsKey bool
	clearings  []Edit
	keys       []grid.Tile // from the last that is needed to the first
	facts      uint64
	todo       []need
}

// Plan follows a survey, and returns the edits on its ways to the parts of the goal
// that it met. A door that took a toll is cleared, or else gets a key.
func (d *Draft) Plan(tollsAsKey bool) []Edit {
	met := slices.DeleteFunc(slices.Clone(d.survey.needs), func(n need) bool { return !d.survey.has(n) })
	d.cutter.zone = wave.Zeroed(d.cutter.zone, len(d.tiles))
	p := planner{Draft: d, onWay: d.cutter.zone, tollsAsKey: tollsAsKey, todo: met}
	for len(p.todo) > 0 {
		n := p.todo[0]
		p.todo = p.todo[1:]
		switch source := d.survey.sources[n.fact]; {
		case n.at != 0:
			p.goBack(n.at, true)
		case p.facts>>n.fact&1 != 0:
		case source == 0:
			p.keys = append(p.keys, tileOf(n.fact))
		default:
			p.goBack(source, true)
		}
		if n.at == 0 {
			p.facts |= 1 << n.fact
		}
	}
	return append(p.clearings, p.placeKeys()...)
}

// goBack goes from a cell that is left by its arrow, or has none.
func (p *planner) goBack(at grid.Cell, byArrow bool) {
	s := &p.survey
	for {
		tile := p.tiles[at]
		if p.onWay[at]&passed == 0 && (tile.Role() != grid.OneWay || !byArrow || s.mood == Wary) {
			p.onWay[at] |= passed
			p.payFor(at, tile)
		}
		if tile.Role() == grid.Portal {
			at = p.game.Twins[at]
		}
		if p.onWay[at]&touched != 0 || at == p.game.Start {
			return
		}
		p.onWay[at] |= touched
		move := play.Move(s.notes[at] % touched)
		at = p.game.Beside(at, move.Opposite())
		byArrow = !p.turnsOnArrow(at, move)
	}
}

func (p *planner) payFor(at grid.Cell, tile grid.Tile) {
	switch s := &p.survey; {
	case s.takesToll(tile) && p.tollsAsKey:
		p.keys = append(p.keys, grid.Key.Tile(tile.Kind()))
	case s.notes[at]&cleared != 0:
		p.clearings = append(p.clearings, Edit{at, grid.FloorTile})
	case tile.Role() == grid.Door || tile.Role() == grid.Gate:
		p.todo = append(p.todo, need{fact: factOf(tile)})
	}
}

// placeKeys puts each as early as it can. It leaves out any that it has no cell for.
func (p *planner) placeKeys() (edits []Edit) {
	for i, at := range p.survey.order {
		if len(edits) == len(p.keys) {
			break
		}
		if (i < p.survey.free || p.onWay[at] != 0) && p.takesKey(at) {
			edits = append(edits, Edit{at, p.keys[len(p.keys)-1-len(edits)]})
		}
	}
	return edits
}

// FarCell follows a survey, and returns the last cell for a key that it reached with no edit, or 0.
func (d *Draft) FarCell() grid.Cell {
	for _, at := range slices.Backward(d.survey.order[:d.survey.free]) {
		if d.takesKey(at) {
			return at
		}
	}
	return 0
}

// SpentKeys returns how many keys that are used up lie in the level or are in hand.
func (d *Draft) SpentKeys() (n int) {
	g := d.game
	for kind := range (g.Spent & g.Present(grid.Door)).Kinds() {
		n += g.StartKeys[kind] + d.count(grid.Key.Tile(kind))
	}
	return n
}

// KeysForAll follows a wary survey, and returns a key near the start for each
// kind of door and for each door that uses one up, as far as there is room.
func (d *Draft) KeysForAll() []Edit {
	d.cutter.zone = wave.Zeroed(d.cutter.zone, len(d.tiles))
	p := planner{Draft: d, onWay: d.cutter.zone}
	for kind := range d.addable.Kinds() {
		keys := 1
		if d.game.Spent.Has(kind) {
			keys = d.game.Counts[grid.Door.Tile(kind)] + int(d.game.ExitNeeds>>kind&1)
		}
		p.keys = append(p.keys, slices.Repeat([]grid.Tile{grid.Key.Tile(kind)}, keys)...)
	}
	return p.placeKeys()
}
