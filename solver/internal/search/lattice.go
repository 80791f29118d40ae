package search

import (
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
)

// latticeNeeds are the traits under which the text of a lattice, walked as a
// plain maze, has the same shortest routes at twice the length. Such a walk may
// turn back on an edge, which gains nothing but at a switch or a portal.
const latticeNeeds = play.Steps&^play.NoEdges | play.NoJumps | play.StaysOpen | play.OnGround

func isWalkableLattice(game *play.Game) bool { return game.Between && game.Traits.Has(latticeNeeds) }

// asText returns the level of that plain maze.
func (l Level) asText() Level {
	return l.Under(l.simple.Bent(0, func(legend *grid.Legend) { legend.Between = false }))
}
