package diagnosis

import (
	"fmt"
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

// Each of these gets the survey of its own rung, on which one rule alone is to
// blame, and names a cell where that rule bites.

func explainWalls(s *survey) string {
	missed := s.missed()
	switch {
	case !s.Stood[s.Start]:
		return fmt.Sprintf("the start at %s (start_at %q) is inside a wall", s.Words(s.Start), s.StartAt)
	case len(missed) > 0:
		return sayWalledOff(s.Name(missed[0]))
	}
	return fmt.Sprintf("no one play gets everywhere, since there is no way back from %s", s.Name(s.pointOfNoReturn(grid.Portal)))
}

func explainExit(s *survey) string {
	exit, _ := s.culprit(func(t grid.Tile) bool { return t == grid.ExitTile })
	if missed := s.missed(); len(missed) > 0 && missed[0] != exit {
		return fmt.Sprintf(`%s lies behind %s, which is closed until every item is taken; with closed_exit "floor" it can be crossed`, s.Name(missed[0]), s.Name(exit))
	}
	return fmt.Sprintf("no play takes every item without crossing %s, which is closed until then", s.Name(exit))
}

func explainMissingKey(s *survey) string {
	door, kind := s.lockedDoor(^grid.KeySet(0))
	return sayKeyMissing(s.Legend, s.Name(door), kind)
}

func explainLockedKey(s *survey) string {
	door, kind := s.lockedDoor(s.Present(grid.Key) &^ s.keysHad())
	key, obstacle := s.first(func(t grid.Tile) bool { return t == grid.Key.Tile(kind) }), behindWalls
	if s.keysHad().Has(kind) {
		obstacle = noWayBack
	} else if s.leadingTo(key, func(grid.Cell) bool { return true })[s.Start] {
		obstacle = behindDoors
	}
	return sayKeyUnreachable(s.Name(door), s.Name(key), obstacle)
}

func explainSpending(s *survey) string {
	door, never := s.culprit(func(t grid.Tile) bool { return s.needs(t)&s.Spent&s.keysHad() != 0 })
	kind := (s.needs(s.Tiles[door]) & s.Spent & s.keysHad()).First()
	keys := s.StartKeys[kind]
	for _, at := range s.Marks {
		if s.Stood[at] && s.Tiles[at] == grid.Key.Tile(kind) {
			keys++
		}
	}
	had := fmt.Sprintf("%d can be had in all", keys)
	if never {
		return fmt.Sprintf("the keys %c run out before %s: %s", s.Symbols(grid.Key)[kind], s.Name(door), had)
	}
	return fmt.Sprintf("no one play has keys %c for every door that it needs, such as %s: %s", s.Symbols(grid.Key)[kind], s.Name(door), had)
}

func explainGate(s *survey) string {
	gate, never := s.culprit(func(t grid.Tile) bool { return t.Role() == grid.Gate || t.Role() == grid.OpenGate })
	kind := s.Tiles[gate].Kind()
	lever, symbol := s.first(func(t grid.Tile) bool { return t == grid.Switch.Tile(kind) }), s.Symbols(grid.Switch)[kind]
	switch {
	case lever == 0:
		return fmt.Sprintf("%s has no switch in the maze: it needs %c", s.Name(gate), symbol)
	case !slices.ContainsFunc(s.Marks, func(at grid.Cell) bool { return s.Stood[at] && s.Tiles[at] == s.Tiles[lever] }):
		return fmt.Sprintf("%s needs %s, which cannot be reached", s.Name(gate), s.Name(lever))
	case never:
		return fmt.Sprintf("%s is shut whenever it is reached, however %s is used", s.Name(gate), s.Name(lever))
	}
	return fmt.Sprintf("no one play finds every gate open that it needs, such as %s", s.Name(gate))
}

func explainOneWay(s *survey) string {
	for _, at := range s.fromGoal() {
		for _, move := range s.Directions() {
			from, open := s.Neighbour(at, move.Opposite())
			if !open || !s.Stood[from] {
				continue
			}
			if _, allowed := s.Ahead(from, move); allowed {
				continue
			}
			arrow := at
			if s.Tiles[from].Role() == grid.OneWay && s.Tiles[from].Kind() != int(move) {
				arrow = from
			}
			return fmt.Sprintf("the way to %s goes against %s", s.Name(s.missed()[0]), s.Name(arrow))
		}
	}
	return fmt.Sprintf("every way to win goes against %s, or another like it", s.Name(s.pointOfNoReturn(grid.OneWay)))
}
