package diagnosis

import (
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/solver/internal/board"
	"github.com/mazeq/mazeq/solver/internal/wave"
)

// RegionOnBoard returns, row by row, the cells that some play stands on, and the doors
// and exits that stop it.
func RegionOnBoard(b *board.Board) (stood, blocked []bool) {
	reached, passable := b.NewPlane(), b.NewPlane()
	reached.Set(b.Start)
	for held, more := grid.KeySet(0), true; more; {
		b.PassableWith(passable, held)
		spread(b, reached, passable, held)
		found := b.KeysIn(reached, b.KeysPresent&^held)
		held, more = held|found, found != 0
	}
	stood, blocked = make([]bool, b.Height*b.Width), make([]bool, b.Height*b.Width)
	for at := range b.Ground.Cells {
		s := b.Spot(at)
		stood[s.Row*b.Width+s.Column] = reached.Has(at)
		blocked[s.Row*b.Width+s.Column] = !passable.Has(at) && b.Beside(reached, at.Word())&at.Bit() != 0
	}
	return stood, blocked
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
