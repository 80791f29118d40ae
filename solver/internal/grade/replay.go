package grade

import (
	"fmt"
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
)

// A run is a route, played until it ended, won or broke a rule.
type run struct {
	game    *play.Game
	route   string
	made    int // moves
	state   play.State
	won     bool
	refused play.Successor // the next move, if it broke a rule
}

func replay(game *play.Game, route string) run {
	r := run{game: game, route: route, state: game.First()}
	for next := range game.Trace(r.state, route) {
		if next.Event.Allowed() {
			r.made++
		} else {
			r.refused = next
		}
	}
	r.won = game.Won(r.state)
	return r
}

func (r *run) where() string { return r.game.Place(r.state.At()).Words() }

func (r *run) whyIllegal() string {
	return fmt.Sprintf("move %d, %c, %s", r.made+1, r.route[r.made], r.offence())
}

func (r *run) offence() string {
	game, from, to, event := r.game, r.state.At(), r.refused.To, r.refused.Event
	switch {
	case game.Tiles[from] == grid.WallTile:
		return fmt.Sprintf("cannot be made, since start_at %q is on %s", game.StartAt, game.Name(from))
	case !game.Contains(to):
		return "goes over the edge of the maze from " + r.where()
	case event == play.HitWall:
		return "walks into " + game.Name(to)
	case event == play.Locked:
		return fmt.Sprintf("enters %s without %s", game.Name(to), r.keys(1<<game.Tiles[to].Kind()))
	case event == play.GateShut:
		return fmt.Sprintf("enters %s while switch %c has it shut", game.Name(to), game.Symbols(grid.Switch)[game.Tiles[to].Kind()])
	case event == play.ExitClosed:
		return fmt.Sprintf("enters %s %s", game.Name(to), r.lacking())
	case event != play.WrongWay:
		return "cannot enter " + game.Name(to)
	case game.Tiles[from].Role() == grid.OneWay && game.Tiles[from].Kind() != int(r.refused.Move):
		return fmt.Sprintf("leaves %s other than in its direction", game.Name(from))
	}
	return fmt.Sprintf("enters %s against its direction", game.Name(to))
}

func (r *run) whyUnfinished() string {
	stops := fmt.Sprintf("the route stops at %s after %s", r.where(), moves(r.made))
	switch tile := r.game.Tiles[r.state.At()]; {
	case tile == grid.WallTile:
		return stops + ", in a wall"
	case r.game.Goal == grid.AllKeys:
		return stops + ", without " + r.keys(r.game.Present(grid.Key)&^r.state.Held())
	case r.game.Goal == grid.Collect:
		return stops + ", " + r.itemsLeft()
	case tile == grid.ExitTile:
		return stops + ", on an exit but " + r.lacking()
	}
	return stops + ", short of an exit"
}

// lacking says what keeps the exits closed.
func (r *run) lacking() string {
	if missing := r.game.ExitNeeds &^ r.state.Held(); missing != 0 {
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
		return r.game.Tiles[at].Role() == grid.Item && !r.game.Used(r.state, at)
	})
	text := "without " + r.game.Name(r.game.Marks[first])
	if others := r.state.ItemsLeft() - 1; others > 0 {
		text += " and " + counted(others, "other")
	}
	return text
}
