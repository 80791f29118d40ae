package diagnosis

import (
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

// missed returns the cells of a goal that no play stands on: an item, the keys
// of a kind, or the exits. It is empty if each can be reached by itself.
func (s *survey) missed() []grid.Cell {
	unreached := func(is func(grid.Tile) bool) (cells []grid.Cell) {
		for _, at := range s.Marks {
			if is(s.Tiles[at]) && !s.Stood[at] {
				cells = append(cells, at)
			}
		}
		return cells
	}
	if kinds := s.Present(grid.Key) &^ s.keysHad(); s.Goal == grid.AllKeys && kinds != 0 {
		return unreached(func(t grid.Tile) bool { return t == grid.Key.Tile(kinds.First()) })
	}
	if items := unreached(func(t grid.Tile) bool { return t.Role() == grid.Item }); len(items) > 0 && s.Goal != grid.AllKeys {
		return items[:1]
	}
	if exits := unreached(func(t grid.Tile) bool { return t == grid.ExitTile }); s.Goal == grid.ReachExit && len(exits) == s.Count(grid.Exit) {
		return exits
	}
	return nil
}

// fromGoal returns the cells between what is missed and where the plays go, the
// nearest to the former first. Only walls stop it.
func (s *survey) fromGoal() []grid.Cell {
	cells, seen := s.missed(), slices.Clone(s.Stood)
	for _, at := range cells {
		seen[at] = true
	}
	for i := 0; i < len(cells); i++ {
		for _, move := range s.Directions() {
			if from, open := s.Neighbour(s.Landing(cells[i]), move); open && !seen[from] {
				seen[from], cells = true, append(cells, from)
			}
		}
	}
	return cells
}

// culprit returns a cell with a suspect tile, and whether it stops every play
// that meets it. It prefers one that stands before the goal.
func (s *survey) culprit(suspect func(grid.Tile) bool) (at grid.Cell, never bool) {
	for _, at := range slices.Concat(s.fromGoal(), s.Blocked) {
		if _, blocked := slices.BinarySearch(s.Blocked, at); blocked && suspect(s.Tiles[at]) {
			return at, true
		}
	}
	for _, at := range slices.Backward(s.Marks) {
		if s.Stood[at] && suspect(s.Tiles[at]) {
			return at, false
		}
	}
	return s.first(suspect), false
}

// lockedDoor returns a door or exit that wants a key, one of some kinds if it can.
func (s *survey) lockedDoor(kinds grid.KeySet) (door grid.Cell, kind int) {
	door, _ = s.culprit(func(t grid.Tile) bool { return s.needs(t)&kinds != 0 })
	if door == 0 {
		kinds = s.Present(grid.Key)
		door, _ = s.culprit(func(t grid.Tile) bool { return s.needs(t)&kinds != 0 })
	}
	return door, (s.needs(s.Tiles[door]) & kinds).First()
}

// needs returns the keys that a tile asks for.
func (s *survey) needs(t grid.Tile) grid.KeySet {
	switch t.Role() {
	case grid.Door:
		return 1 << t.Kind()
	case grid.Exit:
		return s.ExitNeeds
	}
	return 0
}

// first returns the first cell with some tile, or 0, which is in the border.
func (s *survey) first(is func(grid.Tile) bool) grid.Cell {
	if i := slices.IndexFunc(s.Marks, func(at grid.Cell) bool { return is(s.Tiles[at]) }); i >= 0 {
		return s.Marks[i]
	}
	return 0
}

// leadingTo returns the cells from which moves lead to one, over those that pass.
func (s *survey) leadingTo(goal grid.Cell, passes func(grid.Cell) bool) []bool {
	seen := make([]bool, len(s.Tiles))
	seen[goal] = true
	for cells := []grid.Cell{goal}; len(cells) > 0; cells = cells[1:] {
		for _, move := range s.Directions() {
			from := s.Beside(s.Landing(cells[0]), move.Opposite())
			if s.Tiles[from] == grid.WallTile || seen[from] {
				continue
			}
			if _, allowed := s.Ahead(from, move); allowed && passes(from) {
				seen[from], cells = true, append(cells, from)
			}
		}
	}
	return seen
}

// pointOfNoReturn returns a cell of some role, if it can one from which no play
// gets back to the start.
func (s *survey) pointOfNoReturn(role grid.Role) grid.Cell {
	returns := s.leadingTo(s.Start, func(at grid.Cell) bool { return s.Stood[at] })
	for _, at := range s.Marks {
		if s.Tiles[at].Role() == role && s.Stood[at] && !returns[at] {
			return at
		}
	}
	return s.first(func(t grid.Tile) bool { return t.Role() == role })
}
