package plain

import (
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/buckets"
	"github.com/mazeq/mazeq/solver/internal/budget"
)

// AnyRoute returns some route, if there is one. It goes on from the states that
// have least left to do, and of those breadth first. So where taking the nearest
// thing does no harm, it crosses the maze once for each.
func AnyRoute(game *play.Game, b budget.Budget) (route string, winnable bool, err error) {
	s := search{game: game, budget: b, ways: []way{{parent: nowhere}}}
	var queue buckets.Queue[int32]
	queue.Push(0, s.number(game.First()))
	depths := []int32{0} // by state
	for taken := 0; !queue.IsEmpty() && err == nil; taken++ {
		_, from := queue.Pop()
		for next, there := range game.Successors(s.states.At(from)) {
			if !next.Event.Allowed() || int(s.number(there)) < len(s.ways) {
				continue
			}
			to := int32(len(s.ways))
			s.ways, depths = append(s.ways, way{parent: from, last: next.Move}), append(depths, depths[from]+1)
			if game.Won(there) {
				return s.route(to), true, nil
			}
			queue.Push(leftToDo(game, there)<<32+int64(depths[to]), to)
		}
		if err = s.budget.CheckMemory(); err == nil && taken%256 == 0 {
			err = s.budget.Check()
		}
	}
	return "", false, err
}

// leftToDo counts the items, the empty targets and the kinds of kept key that are not yet in hand.
func leftToDo(game *play.Game, s play.State) int64 {
	left := s.ItemsLeft()
	if game.Goal == grid.Boxes {
		left = game.EmptyTargets(s)
	}
	return int64(left + grid.MaxKeys - (s.Held() &^ game.Spent).Len())
}
