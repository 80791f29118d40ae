package push

import (
	"math"
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
)

// never is the pushes to a target that a box cannot get to. It leaves room for sums.
const never = math.MaxInt32 / 4

// A Floor says where a box could be pushed if it were the only one, and only walls
// stopped the player. What it rules out is impossible under any other mechanics too.
type Floor struct {
	game    *play.Game
	Targets []grid.Cell

	pushes []int32 // by cell and then by target
	takes  []bool  // by cell: a box may be pushed there
	live   []bool  // by cell: a box there can get to some target
	spare  bool    // there are more boxes than targets
}

// NewFloor returns the floor of a game.
func NewFloor(game *play.Game, b *budget.Budget) (*Floor, error) {
	f := &Floor{game: game, Targets: game.CellsWith(grid.Target)}
	if err := b.Reserve((4*len(f.Targets) + 6) * len(game.Tiles)); err != nil {
		return nil, err
	}
	f.pushes, f.live = slices.Repeat([]int32{never}, len(f.Targets)*len(game.Tiles)), make([]bool, len(game.Tiles))
	f.spare = game.Count(grid.Box) > len(f.Targets)
	f.takes = takingBoxes(game)
	var cells []grid.Cell
	for i, target := range f.Targets {
		if !f.takes[target] {
			continue
		}
		f.from(target)[i], cells = 0, append(cells[:0], target)
		for next := 0; next < len(cells); next++ {
			to := cells[next]
			f.live[to] = true
			for _, move := range play.Moves {
				if from := game.Beside(to, move); f.takes[from] && f.from(from)[i] == never && !f.isWall(game.Beside(from, move)) {
					f.from(from)[i], cells = f.from(to)[i]+1, append(cells, from)
				}
			}
		}
		if err := b.Check(); err != nil {
			return nil, err
		}
	}
	return f, nil
}

func (f *Floor) isWall(c grid.Cell) bool { return f.game.Tiles[c] == grid.WallTile }

// from returns the pushes from a cell to each target.
func (f *Floor) from(c grid.Cell) []int32 { return f.pushes[int(c)*len(f.Targets):][:len(f.Targets)] }

// Leads reports whether a box can get from a cell to one of the Targets.
func (f *Floor) Leads(from grid.Cell, target int) bool { return f.from(from)[target] != never }

// Dead reports whether a box on a cell is needed, and can get to no target.
func (f *Floor) Dead(c grid.Cell) bool { return !f.spare && !f.live[c] }

// canMove reports whether a box could be pushed with profit, if those that are filled stayed put.
func (f *Floor) canMove(box grid.Cell, filled []bool) bool {
	along := func(move play.Move) bool {
		a, b := f.game.Beside(box, move), f.game.Beside(box, move.Opposite())
		return !filled[a] && !filled[b] && (f.spare || f.live[a] || f.live[b])
	}
	return along(play.Up) || along(play.Left)
}

// jammed returns a box that is needed, is on no target, and can never move,
// since boxes and walls hold each other in place. It is 0 if there is none.
// Filled has the walls and the boxes.
func (f *Floor) jammed(boxes []uint32, filled []bool) (jammed grid.Cell) {
	if f.spare {
		return 0
	}
	for freed := true; freed; {
		freed, jammed = false, 0
		for _, box := range boxes {
			switch box := grid.Cell(box); {
			case !filled[box]:
			case f.canMove(box, filled):
				filled[box], freed = false, true
			case jammed == 0 && !f.game.IsTarget(box):
				jammed = box
			}
		}
	}
	fill(filled, boxes, true)
	return jammed
}

// JammedAtFirst returns a box that is jammed before any move, or 0.
func (f *Floor) JammedAtFirst() grid.Cell {
	boxes, filled := firstPosition(f.game)[1:], walls(f.game)
	fill(filled, boxes, true)
	return f.jammed(boxes, filled)
}

func takingBoxes(game *play.Game) []bool {
	takes := make([]bool, len(game.Tiles))
	for at := range takes {
		takes[at] = game.TakesBox(grid.Cell(at))
	}
	return takes
}

func walls(game *play.Game) []bool {
	isWall := make([]bool, len(game.Tiles))
	for at, tile := range game.Tiles {
		isWall[at] = tile == grid.WallTile
	}
	return isWall
}

func fill(filled []bool, boxes []uint32, with bool) {
	for _, box := range boxes {
		filled[box] = with
	}
}
