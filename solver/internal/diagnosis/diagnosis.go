// Package diagnosis says why a maze has no route, and which keys one needs.
//
// It has one set of codes and sentences, and two ways to find the cell to blame.
// On a board, floods widen the player's reach (board.go). On any other level,
// a ladder asks what would happen under looser rules (ladder.go).
package diagnosis

import (
	"fmt"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

// A Cause says why a maze has no route.
type Cause struct{ Code, Reason string }

// The codes, which package solver documents.
const (
	noExit         = "no_exit"
	walledOff      = "walled_off"
	behindExit     = "behind_exit"
	keyMissing     = "key_missing"
	keyUnreachable = "key_unreachable"
	keysRunOut     = "keys_run_out"
	gateShut       = "gate_shut"
	againstOneWay  = "one_way"
	boxStuck       = "box_stuck"
	cannotStop     = "cannot_stop"
	undiagnosed    = "undiagnosed"
)

// Reach sums up how far one gets in a maze with no route.
type Reach struct {
	Keys  string // that can be had
	Doors string // the doors, gates and exits that are met and never open
	Cells int    // that can be stood on
}

// The sentences below are those that both ways can arrive at. They take the names of cells.

func sayNoExit(l *grid.Legend) string {
	if l.ExitAt != nil {
		return l.ExitInWall()
	}
	return fmt.Sprintf("the maze has no exit %.40q", string(l.Symbols(grid.Exit)))
}

func sayWalledOff(goal string) string { return "walls cut off " + goal + " from the start" }

func sayKeyMissing(l *grid.Legend, door string, kind int) string {
	return door + " has no key in the maze: it needs " + string(l.Symbols(grid.Key)[kind])
}

// A plight is what keeps a player from a key.
type plight string

const (
	behindDoors plight = "itself locked away"
	behindWalls plight = "walled off"
	noWayBack   plight = "where there is no way back"
)

func sayKeyUnreachable(door, key string, p plight) string {
	return door + " needs " + key + ", which is " + string(p)
}
