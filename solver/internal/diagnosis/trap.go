package diagnosis

import (
	"fmt"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
)

// OfTrap says how the last move of a shortest trap loses. Before it, the level could still be won.
func OfTrap(g *play.Game, route string) string {
	var last play.Successor
	s, before, after := g.First(), g.First(), g.First()
	for last = range g.Trace(s, route) {
		copy(before, after)
		copy(after, s)
	}
	return fmt.Sprintf("move %d %s", play.Count(route), mistake(g, before, after, last))
}

func mistake(g *play.Game, before, after play.State, move play.Successor) string {
	const noReturn = ", and there is no way back"
	from, first := before.At(), g.Beside(before.At(), move.Move) // in a lattice, the edge
	for _, at := range [...]grid.Cell{first, move.To} {
		if tile := g.Tiles[at]; tile.Role() == grid.Door && g.Used(after, at) && !g.Used(before, at) {
			return fmt.Sprintf("spends %c on %s", g.Symbols(grid.Key)[tile.Kind()], g.Name(at))
		}
	}
	switch role := g.Tiles[move.To].Role(); {
	case role == grid.Switch:
		return "flips " + g.Name(move.To)
	case g.HasBox(before, first):
		return fmt.Sprintf("pushes the box at %s to %s", g.Words(first), g.Words(g.Beside(first, move.Move)))
	case role == grid.Portal:
		return "jumps through " + g.Name(move.To) + noReturn
	case first != move.To && !g.Between:
		return "slides on to " + g.Words(move.To) + noReturn
	}
	for _, at := range [...]grid.Cell{first, move.To} {
		if g.Tiles[at].Role() == grid.OneWay {
			return "enters " + g.Name(at) + noReturn
		}
	}
	switch {
	case g.Meet(after, from).Shut():
		return "leaves " + g.Name(from) + ", which cannot be entered again"
	case g.Tiles[from].Role() == grid.OneWay:
		return "leaves " + g.Name(from) + noReturn
	case move.Event.Took():
		return "takes " + g.Name(move.To) + noReturn
	}
	return "goes on to " + g.Words(move.To) + noReturn
}
