package diagnosis

import (
	"fmt"
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/push"
	"github.com/mazeq/mazeq/solver/internal/search"
)

// explainTargets says why boxes cannot cover the targets. It needs no survey,
// which among many boxes would pass its limit.
func explainTargets(l search.Level) (string, error) {
	g := l.Game
	boxes := slices.Collect(g.Boxes(g.First()))
	if targets := len(g.CellsWith(grid.Target)); len(boxes) < targets {
		return fmt.Sprintf("there are too few boxes: %d, and the targets want %d", len(boxes), targets), nil
	}
	floor, err := push.NewFloor(g, &l.Budget)
	if err != nil {
		return "", err
	}
	walked := (&survey{Game: g}).leadingTo(g.Start, func(grid.Cell) bool { return true })
	empty := slices.DeleteFunc(slices.Clone(floor.Targets), func(at grid.Cell) bool { return g.Tiles[at].Role() == grid.Box })
	if i := slices.IndexFunc(empty, func(at grid.Cell) bool { return !walked[at] }); i >= 0 && g.Traits.Has(play.TwoWay|play.NoJumps) {
		return sayWalledOff("the target at " + g.Words(empty[i])), nil
	}
	if i := slices.IndexFunc(boxes, floor.Dead); i >= 0 {
		return g.Name(boxes[i]) + " is stuck: the walls let it be pushed to no target", nil
	}
	for i, target := range floor.Targets {
		if !slices.ContainsFunc(boxes, func(box grid.Cell) bool { return floor.Leads(box, i) }) {
			return "the walls let no box be pushed to the target at " + g.Words(target), nil
		}
	}
	if box := floor.JammedAtFirst(); box != 0 {
		return g.Name(box) + " is stuck: it and the boxes beside it hold each other in place", nil
	}
	return "every order of pushes leaves a box stuck, or out of reach, before each target has one; the first without is at " + g.Words(empty[0]), nil
}

// explainBox is for any other goal, to which boxes are only in the way.
func explainBox(s *survey) string {
	isBox := func(t grid.Tile) bool { return t.Role() == grid.Box }
	for _, at := range s.fromGoal() {
		if isBox(s.Tiles[at]) && s.besideStood(at) {
			return fmt.Sprintf("%s is stuck in the way to %s", s.Name(at), s.Name(s.missed()[0]))
		}
	}
	box, _ := s.culprit(isBox)
	return fmt.Sprintf("however the boxes are pushed, one ends up stuck in the way; look at %s", s.Name(box))
}

func explainIce(s *survey) string {
	for _, at := range s.fromGoal() {
		if s.OnIce(at) {
			return fmt.Sprintf("no slide stops on the ice at %s, on the way to %s", s.Words(at), s.Name(s.missed()[0]))
		}
	}
	ice := s.CellsWith(grid.Ice)
	if i := slices.IndexFunc(ice, func(at grid.Cell) bool { return !s.Stood[at] && s.besideStood(at) }); i >= 0 {
		return "no play can stop wherever it needs to, such as on the ice at " + s.Words(ice[i])
	}
	return "no one play can stop wherever it needs to on the ice, which begins at " + s.Words(ice[0])
}

func (s *survey) besideStood(at grid.Cell) bool {
	return slices.ContainsFunc(s.Directions(), func(move play.Move) bool { return s.Stood[s.Beside(at, move)] })
}
