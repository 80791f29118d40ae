package kept

import (
	"slices"
	"unicode/utf8"
	"unsafe"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

// A route is what an engine finds.
type route struct {
	steps int
	moves []byte        // unless only the steps were asked for
	keys  []grid.KeySet // the puzzle's keys at its landmarks, last first, if the engine knows them
}

// spell returns the moves, and every key that they pick up, needed or not.
func (r route) spell(p *puzzle) (moves, keyOrder string) {
	moves = unsafe.String(unsafe.SliceData(r.moves), len(r.moves)) // made for this answer alone
	if r.keys == nil || p.kinds < p.board.KeysPresent.Len() {
		return moves, p.board.KeyOrder(moves)
	}
	order, symbols := make([]byte, 0, grid.MaxKeys*utf8.UTFMax), p.board.Legend.Symbols(grid.Key)
	var held grid.KeySet
	for _, key := range slices.Backward(r.keys) {
		if !held.Covers(key) {
			order, held = utf8.AppendRune(order, symbols[p.inRules[key.First()]]), held|key
		}
	}
	return moves, string(order)
}
