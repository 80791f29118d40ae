package diagnosis

import (
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/solver/internal/board"
	"github.com/mazeq/mazeq/solver/internal/wave"
)

// RegionOnBoard returns, row by row, the cells that some play stands on, and the doors
// and exits that stop it.
func RegionOnBoard(b *board.Board) (stood, blocked []bool) {
	reached, passable := floodAll(b)
	stood, blocked = make([]bool, b.Height*b.Width), make([]bool, b.Height*b.Width)
	for at := range b.Ground.Cells {
		s := b.Spot(at)
		stood[s.Row*b.Width+s.Column] = reached.Has(at)
		blocked[s.Row*b.Width+s.Column] = !passable.Has(at) && b.Beside(reached, at.Word())&at.Bit() != 0
	}
	return stood, blocked
}

// StrandedOnBoard is [Stranded] for a board whose play ends only at an exit.
func StrandedOnBoard(b *board.Board) (list string) {
	var reached wave.Plane
	for _, role := range thingRoles {
		for kind, symbol := range b.Legend.Symbols(role) {
			if role == grid.Item || b.Count(role.Tile(kind)) == 0 {
				continue
			}
			if reached == nil {
				if reached, _ = floodAll(b); !b.AllKeys {
					reached.Remove(b.Exits) // no play goes on from there
				}
			}
			for at := range b.Layer(role.Tile(kind)).Cells {
				if !reached.Has(at) && b.Beside(reached, at.Word())&at.Bit() == 0 {
					list += string(symbol)
					break
				}
			}
		}
	}
	return list
}

// floodAll returns the cells that some play stands on, and those that the keys found let it enter.
func floodAll(b *board.Board) (reached, passable wave.Plane) {
	reached, passable = b.NewPlane(), b.NewPlane()
	reached.Set(b.Start)
	for held, more := grid.KeySet(0), true; more; {
		b.PassableWith(passable, held)
		spread(b, reached, passable, held)
		found := b.KeysIn(reached, b.KeysPresent&^held)
		held, more = held|found, found != 0
	}
	return reached, passable
}

// spread floods on, but not through an exit at which play would end.
func spread(b *board.Board, reached, passable wave.Plane, held grid.KeySet) {
	if b.AllKeys || !held.Covers(b.ExitNeeds) {
		b.Flood(reached, passable, nil)
		return
	}
	defer b.Rewind(b.Checkpoint())
	crossable := b.Clone(passable)
	crossable.Remove(b.Exits)
	reached.Remove(b.Exits)
	b.Flood(reached, crossable, nil)
	entered := b.NewPlane()
	for exit := range b.Exits.Cells {
		if b.Beside(reached, exit.Word())&exit.Bit() != 0 {
			entered.Set(exit)
		}
	}
	reached.Add(entered)
}
