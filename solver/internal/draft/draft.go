// Package draft holds a level while it is edited, and says which edits are worth trying.
//
// It reasons about a lenient game: whatever has been reached stays in reach, no
// key runs out, a gate is open once its switch is found, and ice and boxes are
// floor. Every real play is a play of that game, so a bound from it holds for
// the level, and where keys are only kept the two are the same. This is what
// planners call the delete relaxation.
//
// A survey finds the cheapest way to each cell (survey.go), which suggests a
// repair (plan.go). Walking back from the goal then finds cuts: sets of edits of
// which every repair has one (cuts.go). Many of those do the same (alike.go).
package draft

import (
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/wave"
)

// Needs are the traits under which the lenient game has every real play.
// Without them, only [Draft.Everything] may be asked.
const Needs = play.MarksMatter

// Helped are the traits under which clearing every cell is the best that can be done for a player.
const Helped = Needs | play.NoSlides | play.FixedGround | play.TakingHelps

// About how much memory a Draft takes for each cell, and how much more for Bound and Choices.
const (
	CellBytes = 24
	CutBytes  = 24
)

// An Edit makes floor or a key of a cell. In a cut, a key has no cell yet.
type Edit struct {
	At grid.Cell
	To grid.Tile
}

// AddsKey reports whether the edit does, rather than clear its cell.
func (e Edit) AddsKey() bool { return e.To != grid.FloorTile }

// A Cost counts edits and, to settle a tie, those that remove a part of the puzzle.
type Cost int64

// Never is more than any edits cost.
const Never Cost = 1 << 62

// CostOf returns that of so many edits.
func CostOf(edits, removals int) Cost { return Cost(edits)<<32 + Cost(removals) }

// Edits returns the first of the two counts.
func (c Cost) Edits() int { return int(c >> 32) }

// Removals returns the second.
func (c Cost) Removals() int { return int(uint32(c)) }

// A Draft is a level with some edits made and others ruled out. It comes from a pool.
type Draft struct {
	text
	Traits play.Traits // that hold whatever is edited
	Made   []Edit

	// SparePuzzle rules out clearing doors, gates and one-way cells.
	SparePuzzle bool

	// Work counts the cells visited. The caller may reset it.
	Work int

	game    *play.Game
	tiles   []grid.Tile // with the edits made
	fixed   []bool      // by cell: it may not be cleared
	exitAt  grid.Cell   // the wall that is an exit once cleared, or 0
	isPlain bool        // each move goes to one of four neighbours, whichever it is
	addable grid.KeySet
	targets []grid.Cell // that a box must be pushed to

	barred     []Edit
	barredKeys map[Edit]bool

	survey survey
	cutter cutter
	areas  areas
}

var drafts wave.Pool[Draft]

// New returns the draft of a game and its text, which the caller must release.
// A cleared cell gets the symbol floor.
func New(game *play.Game, maze string, floor rune) *Draft {
	d := drafts.Get(len(game.Tiles))
	*d = Draft{
		text: newText(game.Grid, maze, floor), Traits: game.Traits, game: game,
		tiles: append(d.tiles[:0], game.Tiles...), fixed: wave.Zeroed(d.fixed, len(game.Tiles)),
		survey: d.survey, cutter: d.cutter, areas: d.areas,
	}
	if game.Surface(floor)&grid.Ice != 0 {
		d.Traits &^= play.NoSlides | play.TakingHelps
	}
	d.isPlain = d.Traits.Has(play.Straight | play.TwoWay)
	d.fixFrame()
	d.findExit()
	if wanted := game.Present(grid.Door) | game.ExitNeeds; wanted != 0 && d.hasRoomForKey() {
		d.addable = wanted
	}
	if game.Surface(floor)&grid.Target == 0 || d.addable == 0 { // or else a key can take a target's place
		d.targets = game.CellsWith(grid.Target)
	}
	return d
}

// Release puts the draft back in its pool.
func (d *Draft) Release() {
	cells := len(d.tiles)
	d.text, d.game, d.survey.draft = text{}, nil, nil
	drafts.Put(cells, d)
}

// fixFrame rules out the border, the posts of a lattice, and a rim that is all wall.
func (d *Draft) fixFrame() {
	g, stride := d.game, d.game.Stride()
	for column := range stride {
		d.fixed[column], d.fixed[len(d.fixed)-1-column] = true, true
	}
	for row := range g.Height {
		line := d.fixed[g.Cell(grid.Place{Row: row}):][:stride]
		line[g.Width] = true
		for column := 0; g.Between && row%2 == 0 && column < g.Width; column += 2 {
			line[column] = true
		}
	}
	for at := range d.rim {
		if g.Tile(d.Symbol(at)) != grid.WallTile {
			return
		}
	}
	for at := range d.rim {
		d.fixed[at] = true
	}
}

func (d *Draft) rim(yield func(grid.Cell) bool) {
	g := d.game
	for row := range g.Height {
		step := max(1, g.Width-1)
		if row == 0 || row == g.Height-1 {
			step = 1
		}
		for column := 0; column < g.Width; column += step {
			if !yield(g.Cell(grid.Place{Row: row, Column: column})) {
				return
			}
		}
	}
}

func (d *Draft) findExit() {
	if g := d.game; g.ExitAt != nil && g.Count(grid.Exit) == 0 {
		height, width := g.InCells(g.Height, g.Width)
		d.exitAt = g.Cell(g.InText(grid.Place{Row: (g.ExitAt.Row + height) % height, Column: (g.ExitAt.Column + width) % width}))
	}
}

// count returns how many cells have a tile that is not plain.
func (d *Draft) count(tile grid.Tile) int { return d.game.Counts[tile] + d.added(tile) }

func (d *Draft) added(key grid.Tile) (n int) {
	for _, e := range d.Made {
		if e.To == key {
			n++
		}
	}
	return n
}

// cellsOf returns those that have an exit, a key or the like.
func (d *Draft) cellsOf(tile grid.Tile) []grid.Cell {
	cells := slices.Clip(d.game.Marks)
	for _, e := range d.Made {
		cells = append(cells, e.At)
	}
	d.Work += len(cells)
	var found []grid.Cell
	for _, at := range cells {
		if d.tiles[at] == tile {
			found = append(found, at)
		}
	}
	return found
}
