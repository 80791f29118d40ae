package picture

import (
	"context"
	"fmt"

	"github.com/mazeq/mazeq/internal/play"
)

type region struct{ Stood, Blocked []bool }

// explore tries every move in every state.
func (b *board) explore(ctx context.Context) (region, error) {
	r := region{make([]bool, len(b.cells)), make([]bool, len(b.cells))}
	seen := map[string]bool{}
	for todo := []play.State{b.game.First()}; len(todo) > 0 && ctx.Err() == nil; todo = todo[1:] {
		at := b.cellOf(todo[0].At())
		r.Stood[at], r.Blocked[at] = true, false
		for _, move := range play.Moves {
			next := todo[0].Clone()
			switch event := b.game.Step(next, move); {
			case event.Allowed() && !seen[fmt.Sprint(next)]:
				seen[fmt.Sprint(next)], todo = true, append(todo, next)
			case event == play.Locked || event == play.GateShut || event == play.ExitClosed:
				cell := b.cellOf(b.game.Beside(next.At(), move))
				r.Blocked[cell] = !r.Stood[cell]
			}
		}
	}
	if ctx.Err() != nil {
		return region{}, ctx.Err()
	}
	return r, nil
}
