package draft

import (
	"math/bits"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

// A fact is something that any of several cells can make true: a kind of key is
// found, a kind of switch, or an exit.
type fact = int

const (
	firstSwitch = grid.MaxKeys
	exitFound   = firstSwitch + grid.MaxSwitches
	factCount   = exitFound + 1
)

// factOf returns the fact that a key or switch makes true, or that a door or gate waits for.
func factOf(t grid.Tile) fact {
	switch t.Role() {
	case grid.Key, grid.Door:
		return t.Kind()
	case grid.Exit:
		return exitFound
	}
	return firstSwitch + t.Kind()
}

// tileOf returns what makes a fact true.
func tileOf(f fact) grid.Tile {
	switch {
	case f == exitFound:
		return grid.ExitTile
	case f >= firstSwitch:
		return grid.Switch.Tile(f - firstSwitch)
	}
	return grid.Key.Tile(f)
}

// A need is a part of the goal: a cell to stand on or, with none, a fact.
type need struct {
	at   grid.Cell
	fact fact
}

// needs returns the parts of the goal.
func (d *Draft) needs() (needs []need) {
	g := d.game
	var facts uint64
	switch g.Goal {
	case grid.ReachExit:
		facts = 1<<exitFound | uint64(g.ExitNeeds)
	case grid.AllKeys:
		facts = uint64(g.Present(grid.Key))
	}
	for ; facts != 0; facts &= facts - 1 {
		needs = append(needs, need{fact: bits.TrailingZeros64(facts)})
	}
	if g.Count(grid.Item) > 0 {
		for _, at := range d.cellsOf(grid.Item.Tile(0)) {
			needs = append(needs, need{at: at})
		}
	}
	for _, at := range d.targets {
		if d.tiles[at].Role() != grid.Box {
			needs = append(needs, need{at: at})
		}
	}
	return append(needs, need{at: g.Start})
}

// lacksBoxes reports whether no edit can leave a box for each target.
func (d *Draft) lacksBoxes() bool { return len(d.targets) > d.game.Count(grid.Box) }

// stopsAtExits reports whether no play goes on from an exit, unless it starts there.
func (d *Draft) stopsAtExits() bool { return d.game.Goal == grid.ReachExit && !d.game.CrossClosedExit }
