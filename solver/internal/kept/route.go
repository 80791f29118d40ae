package kept

import (
	"unicode/utf8"
	"unsafe"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

// A route is what an engine finds.
type route struct {
	steps int
	moves []byte        // unless only the steps were asked for
	keys  []grid.KeySet // the puzzle's keys on it, last first, if the engine knows them
}

// spell returns the moves, and every key that they pick up, needed or not.
func (r route) spell(p *puzzle) (moves, keyOrder string) {
	moves = unsafe.String(unsafe.SliceData(r.moves), len(r.moves)) // made for this answer alone
	if r.keys == nil || p.kinds < p.board.KeysPresent.Len() {
		return moves, p.board.KeyOrder(moves)
	}
	order, symbols := make([]byte, 0, grid.MaxKeys*utf8.UTFMax), p.board.Legend.Symbols(grid.Key)
	for i := len(r.keys) - 1; i >= 0; i-- {
		order = utf8.AppendRune(order, symbols[p.inRules[r.keys[i].First()]])
	}
	return moves, string(order)
}
