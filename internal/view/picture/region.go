package picture

import (
	"context"
	"slices"
	"time"

	"github.com/mazeq/mazeq/solver"
)

// searchTime bounds the searches that a picture makes for what a result does
// not hold. Past it, the picture goes without.
const searchTime = 10 * time.Second

func (b *board) findRegion(ctx context.Context) {
	if b.Unknown.Has(solver.FactReach) {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, searchTime)
	defer cancel()
	b.region, _ = b.puzzle.Region(ctx, solver.Options{}) // a note says that it is missing
}

func (b *board) hasRegion() bool       { return b.region.Stood != nil }
func (b *board) reached(cell int) bool { return b.hasRegion() && b.region.Stood[cell] }
func (b *board) blocked(cell int) bool { return b.hasRegion() && b.region.Blocked[cell] }

// blockedSample returns a symbol that blocks the way, or nil.
func (b *board) blockedSample() *symbol {
	if cell := slices.Index(b.region.Blocked, true); cell >= 0 {
		return b.at(cell)
	}
	return nil
}
