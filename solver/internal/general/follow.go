package general

import (
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
)

// AnyRoute returns some route, if there is one. It follows the plan that package
// reach finds, always to the nearest cell of the stage in hand.
func (l *Level) AnyRoute(b budget.Budget) (route string, winnable bool, err error) {
	areas, err := l.mapWithin(&b)
	if err != nil {
		return "", false, err
	}
	plan, winnable, err := areas.Plan(b)
	if winnable && err == nil {
		err = b.Reserve((walkerBytes + 1) * len(l.game.Tiles))
	}
	if !winnable || err != nil {
		return "", winnable, err
	}
	w, s, wanted := borrowWalker(l.game), l.game.First(), make([]bool, len(l.game.Tiles))
	defer w.release()
	var moves []byte
	for _, stage := range plan {
		for _, at := range stage {
			wanted[at] = true
		}
		for range stage {
			leg := w.toNearest(s, wanted)
			for next := range l.game.Trace(s, leg) {
				moves = append(moves, next.Move.Letter())
			}
			if l.game.Won(s) {
				return string(moves), true, nil
			}
			wanted[s.At()] = false
			if err := b.Reserve(3 * len(leg)); err != nil {
				return "", true, err
			}
		}
	}
	panic("general: a plan does not win")
}

// toNearest returns the fewest moves that enter a wanted cell, and open and flip nothing before.
func (w *walker) toNearest(s play.State, wanted []bool) string {
	g, down := w.game, grid.Cell(w.game.Stride())
	end := w.spread(0, s.At(), down, 1, g.WaysOut(s.At()), w.begin()-oneStep)
	for i := 0; i < end; i++ {
		entered := w.queue[i]
		at, here := g.Landing(entered), w.visited[entered]
		switch event := g.Meet(s, entered); {
		case wanted[at] && event.Allowed():
			route := make([]byte, here.steps())
			w.retrace(at, route)
			return string(route)
		case event == play.Moved || event.Took():
			end = w.spread(end, at, down, 1, g.WaysOut(at), here&^(oneStep-1)-oneStep)
		}
	}
	panic("general: a plan leads where no move does")
}
