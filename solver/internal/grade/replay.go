package grade

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mazeq/mazeq/internal/maze/answer"
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
)

// A run is a route as it was played, to be put into words.
type run struct {
	answer.Play
	game *play.Game
}

func (r *run) where() string { return r.game.Words(r.State.At()) }

func (r *run) moves() string {
	if r.Bumps > 0 {
		return fmt.Sprintf("%s (%s)", moves(r.Made), counted(r.Bumps, "bump"))
	}
	return moves(r.Made)
}

func (r *run) whyIllegal() string {
	if r.Refused != nil {
		return fmt.Sprintf("move %d, %c, %s", r.Made+1, r.Refused.Move.Symbol(), r.offence())
	}
	to := r.game.InText(*r.Astray)
	if uint(to.Row) >= uint(r.game.Height) || uint(to.Column) >= uint(r.game.Width) {
		return fmt.Sprintf("move %d goes from %s to a cell outside the maze", r.Made+1, r.where())
	}
	return fmt.Sprintf("move %d is to end at %s, but no move leads there from %s", r.Made+1, r.game.Where(to), r.where())
}

func (r *run) offence() string {
	game, from, to, event := r.game, r.State.At(), r.Refused.To, r.Refused.Event
	switch {
	case game.Tiles[from] == grid.WallTile:
		return fmt.Sprintf("cannot be made, since start_at %q is on %s", game.StartAt, game.Name(from))
	case event == play.NoDiagonal:
		return "is diagonal, and the rules have no such moves"
	case !game.Contains(to):
		return "goes over the edge of the maze from " + r.where()
	case event == play.HitWall && game.Site(game.Place(to)) == grid.Edge:
		return "walks into the wall at " + game.Words(to)
	case event == play.HitWall:
		return "walks into " + game.Name(to)
	case event == play.CutsCorner:
		return r.cutCorner()
	case event == play.HitBox:
		return r.blockedPush()
	case event == play.Locked:
		return fmt.Sprintf("enters %s without %s", game.Name(to), r.keys(1<<game.Tiles[to].Kind()))
	case event == play.GateShut:
		return fmt.Sprintf("enters %s while switch %c has it shut", game.Name(to), game.Symbols(grid.Switch)[game.Tiles[to].Kind()])
	case event == play.ExitClosed:
		return fmt.Sprintf("enters %s %s", game.Name(to), r.lacking())
	case event != play.WrongWay:
		return "cannot enter " + game.Name(to)
	case game.Tiles[from].Role() == grid.OneWay && game.Tiles[from].Kind() != int(r.Refused.Move):
		return fmt.Sprintf("leaves %s other than in its direction", game.Name(from))
	case r.Refused.Move.Diagonal():
		return fmt.Sprintf("enters %s diagonally", game.Name(to))
	}
	if edge := game.Beside(from, r.Refused.Move); game.Tiles[edge].Role() == grid.OneWay && game.Tiles[edge].Kind() != int(r.Refused.Move) {
		to = edge // in a lattice it may be this that bars the way on
	}
	return fmt.Sprintf("enters %s against its direction", game.Name(to))
}

func (r *run) cutCorner() string {
	var solid []string
	for _, corner := range r.game.Corners(r.State.At(), r.Refused.Move) {
		if r.game.Solid(r.State, corner) {
			solid = append(solid, r.obstacle(corner))
		}
	}
	if len(solid) > 1 {
		return "squeezes between " + strings.Join(solid, " and ")
	}
	return "cuts the corner of " + solid[0]
}

func (r *run) blockedPush() string {
	box := r.Refused.To
	switch beyond := r.game.Beside(box, r.Refused.Move); {
	case r.Refused.Move.Diagonal():
		return "meets " + r.obstacle(box) + ", which only a straight move can push"
	case !r.game.Contains(beyond):
		return "pushes " + r.obstacle(box) + " over the edge of the maze"
	default:
		return "pushes " + r.obstacle(box) + " into " + r.obstacle(beyond)
	}
}

// obstacle names a cell, or the box that is on it now.
func (r *run) obstacle(at grid.Cell) string {
	if r.game.HasBox(r.State, at) {
		return "the box at " + r.game.Words(at)
	}
	return r.game.Name(at)
}

func (r *run) whyUnfinished() string {
	stops := fmt.Sprintf("the route stops at %s after %s", r.where(), r.moves())
	switch tile := r.game.Tiles[r.State.At()]; {
	case tile == grid.WallTile:
		return stops + ", in a wall"
	case r.game.Goal == grid.AllKeys:
		return stops + ", without " + r.keys(r.game.Present(grid.Key)&^r.State.Held())
	case r.game.Goal == grid.Collect:
		return stops + ", " + r.itemsLeft()
	case r.game.Goal == grid.Boxes:
		return stops + ", with no box on " + counted(r.game.EmptyTargets(r.State), "target")
	case tile == grid.ExitTile:
		return stops + ", on an exit but " + r.lacking()
	}
	return stops + ", short of an exit"
}

// lacking says what keeps the exits closed.
func (r *run) lacking() string {
	if missing := r.game.ExitNeeds &^ r.State.Held(); missing != 0 {
		return "without " + r.keys(missing)
	}
	return r.itemsLeft()
}

func (r *run) keys(kinds grid.KeySet) string {
	if kinds.Len() > 1 {
		return "the keys " + r.game.Spell(grid.Key, kinds)
	}
	return "key " + r.game.Spell(grid.Key, kinds)
}

// itemsLeft names the first item that has not been taken, and counts the rest.
func (r *run) itemsLeft() string {
	first := slices.IndexFunc(r.game.Marks, func(at grid.Cell) bool {
		return r.game.Tiles[at].Role() == grid.Item && !r.game.Used(r.State, at)
	})
	text := "without " + r.game.Name(r.game.Marks[first])
	if others := r.State.ItemsLeft() - 1; others > 0 {
		text += " and " + counted(others, "other")
	}
	return text
}
