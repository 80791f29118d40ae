package diagnosis

import (
	"github.com/mazeq/mazeq/internal/grid"
	"github.com/mazeq/mazeq/solver/internal/board"
)

// NeededKeys lists each key without which a winnable board has no route. It
// costs a flood for each.
func NeededKeys(b *board.Board) string {
	if b.AllKeys {
		return b.Legend.Spell(grid.Key, b.KeysPresent)
	}
	var needed grid.KeySet
	before := b.Checkpoint()
	for kind := range (b.KeysPresent & (b.DoorsPresent | b.ExitNeeds)).Kinds() {
		if !b.Explore(nil, 1<<kind).Won {
			needed |= 1 << kind
		}
		b.Rewind(before)
	}
	return b.Legend.Spell(grid.Key, needed)
}
