package draft

import (
	"iter"
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
)

// Distances do not matter to a repair, so two holes between the same areas do the
// same, as do two cells for a key in one area. A search need try only one of each.

// A sorter tells which edits are alike, given how many may still be made.
type sorter struct {
	*Draft
	left int
	safe bool // the level must also have no way to lose

	// loose says that it makes no difference which way an area is crossed. It does
	// where a player may miss a key and then be unable to go back for it.
	loose bool
}

// Choices yields the edits of a cut to try, each with all that are then dealt with.
// It is right for repairs of so many more edits, or fewer.
func (d *Draft) Choices(cut []Edit, left int, safe bool) iter.Seq2[Edit, []Edit] {
	g := d.game
	canGoBack := d.Traits.Has(play.TwoWay|play.NoJumps|play.StaysOpen) && g.ExitNeeds&g.Spent == 0 &&
		g.Tiles[g.Start] != grid.ExitTile && g.Start != d.exitAt
	s := sorter{d, left, safe, d.Traits.Has(Helped) && (!safe || canGoBack)}
	hasAreas := s.loose || d.Traits.Has(Helped|play.FourWay) && (left == 1 || d.addable == 0)
	if hasAreas {
		d.findAreas(s.loose)
	}
	var classes [][]Edit
	if hasAreas && d.Traits.Has(play.Straight) && (d.Traits.Has(play.NoEdges) || canGoBack) {
		classes = s.classes(cut)
	} else {
		classes = slices.Collect(slices.Chunk(cut, 1))
	}
	var anywhere, atStart []grid.Cell
	if slices.ContainsFunc(cut, Edit.AddsKey) {
		anywhere, atStart = s.keyCells(hasAreas)
	}

	return func(yield func(Edit, []Edit) bool) {
		for _, class := range classes {
			first := class[0]
			switch {
			case !first.AddsKey():
				if !yield(first, class) {
					return
				}
			case len(atStart) == left && s.soonerIsBetter(first.To.Kind()):
				if !yield(Edit{atStart[0], first.To}, class) {
					return
				}
			default:
				for _, at := range anywhere {
					if e := (Edit{at, first.To}); !d.barredKeys[e] && !yield(e, []Edit{e}) {
						return
					}
				}
			}
		}
	}
}

// soonerIsBetter reports whether a key is never worse for lying by the start. To
// a player who tries to lose, it may open the way to doors that waste another kind.
func (s sorter) soonerIsBetter(kind int) bool {
	spent := s.game.Spent & s.game.Present(grid.Door)
	return s.loose && (!s.safe || spent&^(1<<kind) == 0)
}

// keyCells returns one of each class of the cells for a key, and as many of those
// in the start's area as there are edits left.
func (s sorter) keyCells(hasAreas bool) (anywhere, atStart []grid.Cell) {
	seen := map[int32]bool{}
	for at := range grid.Cell(len(s.tiles)) {
		if !s.takesKey(at) {
			continue
		}
		if hasAreas && (s.loose || s.canBeAvoided(at)) {
			area := s.areas.of[at]
			if len(atStart) < s.left && area == s.areas.of[s.game.Start] {
				atStart = append(atStart, at)
			}
			if len(anywhere) > 0 && s.areas.of[anywhere[len(anywhere)-1]] == area && s.loose || seen[area] {
				continue
			}
			seen[area] = true
		}
		anywhere = append(anywhere, at)
	}
	s.Work += len(s.tiles)
	return anywhere, atStart
}

// classes groups the holes of a cut by the areas that they join, and drops those that join none.
func (s sorter) classes(cut []Edit) (classes [][]Edit) {
	numbers := map[[4]int32]int{}
	for _, e := range cut {
		joined, onlyJoins := s.joined(e)
		number, known := numbers[joined]
		switch {
		case !onlyJoins:
			classes = append(classes, []Edit{e})
		case joined[2] == 0:
		case known:
			classes[number] = append(classes[number], e)
		default:
			numbers[joined], classes = len(classes), append(classes, []Edit{e})
		}
	}
	s.Work += 12 * len(cut)
	return classes
}

// joined returns the areas beside a hole in rising order, after any zeros, and whether it does nothing but join them.
func (s sorter) joined(e Edit) (areas [4]int32, onlyJoins bool) {
	if e.AddsKey() || s.tiles[e.At] != grid.WallTile || s.isEnd(e.At) {
		return areas, false
	}
	for i, side := range s.sides(e.At) {
		if area := s.areas.of[side]; !slices.Contains(areas[:], area) {
			areas[i] = area
		}
	}
	slices.Sort(areas[:])
	for _, side := range s.sides(e.At) {
		if s.areas.of[side] == 0 && s.gains(side, areas) {
			return areas, false
		}
	}
	return areas, true
}

func (s sorter) isEnd(at grid.Cell) bool { return at == s.game.Start || at == s.exitAt }

// gains reports whether a hole gives a way to a cell beside it that the hole's areas do not.
func (s sorter) gains(at grid.Cell, areas [4]int32) bool {
	isWall := s.tiles[at] == grid.WallTile
	if isWall && (s.left == 1 || s.fixed[at]) {
		return false
	}
	if !isWall && s.safe && s.game.Between { // a door on an edge can take a key only if there is a cell beyond
		return true
	}
	leadsOn := !isWall || s.left > 2 || s.isEnd(at)
	for _, side := range s.sides(at) {
		if area := s.areas.of[side]; area != 0 && slices.Contains(areas[:], area) && s.tiles[at].Role() != grid.OneWay {
			return false
		}
		leadsOn = leadsOn || s.tiles[side] != grid.WallTile
	}
	return leadsOn
}
