package draft

import (
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
)

// This file has the moves of the lenient game. cuts.go has them backwards.

// flood goes on from each cell that has been passed, a move at a time.
func (s *survey) flood() {
	d, mark := s.draft, touched
	if s.cost == 0 {
		mark |= near
	}
	for s.done < len(s.order) {
		front := s.order[s.done:]
		s.done, s.time, s.marks = len(s.order), s.time+1, slices.Grow(s.marks[:0], len(play.AllMoves)*len(front))
		if d.isPlain {
			s.spread(front, mark)
		} else {
			for i, from := range front {
				if d.game.Diagonals || d.tiles[from].Role() == grid.OneWay {
					s.leave(from, mark)
				} else {
					s.spread(front[i:i+1], mark)
				}
			}
		}
		d.Work += 4 + 3*len(front) + 2*len(s.marks)
		for _, at := range s.marks {
			s.touch(at)
		}
	}
}

// spread passes the floor beside some cells, and adds all else there to marks. It
// has no branches, since those on a maze's walls cannot be predicted.
func (s *survey) spread(front []grid.Cell, mark note) {
	tiles, down := s.draft.tiles, grid.Cell(s.draft.game.Stride())
	notes, order, marks := s.notes[:len(tiles)], s.order[:cap(s.order)], s.marks[:cap(s.marks)]
	floors, others := len(s.order), len(s.marks)
	visit := func(to grid.Cell, move play.Move) {
		isNew, isFloor := ^notes[to]/touched&1, floorBit[tiles[to]]
		notes[to] |= (mark | note(move) | isFloor*passed) & -isNew
		order[floors], marks[others] = to, to
		floors, others = floors+int(isNew&isFloor), others+int(isNew&^isFloor)
	}
	for _, from := range front {
		visit(from-down, play.Up)
		visit(from+down, play.Down)
		visit(from-1, play.Left)
		visit(from+1, play.Right)
	}
	s.order, s.marks = order[:floors], marks[:others]
}

var floorBit = [256]note{grid.FloorTile: 1}

func (s *survey) leave(from grid.Cell, mark note) {
	d := s.draft
	for _, move := range d.game.Directions() {
		to := d.game.Beside(from, move)
		if s.notes[to]&touched == 0 && d.joins(from, move) && (s.notes[from]&cleared != 0 || !d.turnsOnArrow(from, move)) {
			s.notes[to], s.marks = s.notes[to]|mark|note(move), append(s.marks, to)
		}
	}
	d.Work += 8
}

// turnsOnArrow reports whether a move leaves a one-way cell by another way than its own.
// Entering one against its direction is no use without that, and so is let pass.
func (d *Draft) turnsOnArrow(from grid.Cell, move play.Move) bool {
	tile := d.tiles[from]
	return tile.Role() == grid.OneWay && tile.Kind() != int(move)
}

// joins reports whether a move may get anywhere new. A diagonal one that needs an
// open corner does not, unless that corner cannot be walked over.
func (d *Draft) joins(from grid.Cell, move play.Move) bool {
	if !move.Diagonal() || d.game.SolidCorners == 2 {
		return true
	}
	for _, corner := range d.game.Corners(from, move) {
		if role := d.tiles[corner].Role(); role == grid.OneWay || role == grid.Portal || role == grid.Exit {
			return true
		}
	}
	return false
}

func (s *survey) touch(at grid.Cell) {
	d := s.draft
	s.steps[at] = s.time
	switch tile := d.tiles[at]; tile.Role() {
	case grid.Wall:
		s.offer(at, &s.plain, CostOf(1, 0))
	case grid.Door, grid.Gate, grid.OpenGate, grid.OneWay:
		s.meetPuzzle(at, tile)
	case grid.Portal:
		if twin := d.game.Twins[at]; s.mood < Wary {
			s.pass(twin)
		}
	case grid.Key, grid.Switch, grid.Exit:
		if s.learn(factOf(tile), at); tile != grid.ExitTile || !d.stopsAtExits() {
			s.pass(at)
		}
	default:
		s.hasNews = s.hasNews || tile.Role() == grid.Item
		s.pass(at)
	}
}

func (s *survey) meetPuzzle(at grid.Cell, tile grid.Tile) {
	switch role := tile.Role(); {
	case s.takesToll(tile):
		s.offer(at, &s.plain, CostOf(1, 0)) // a key for it would do
		return
	case role != grid.Door && s.mood == Wary:
	case role == grid.OneWay:
		s.pass(at)
	case role == grid.OpenGate || s.facts>>factOf(tile)&1 != 0:
		s.pass(at)
		return
	default:
		s.notes[at] |= waited
		s.waiting[factOf(tile)] = append(s.waiting[factOf(tile)], at)
	}
	s.offer(at, &s.puzzle, CostOf(1, 1))
}

func (s *survey) takesToll(t grid.Tile) bool {
	return s.mood >= Frugal && t.Role() == grid.Door && s.draft.game.Spent.Has(t.Kind())
}

func (s *survey) offer(at grid.Cell, queue *offers, price Cost) {
	switch d := s.draft; {
	case d.cutter.isGiven(at):
		s.clear(at)
	case d.mayClear(at):
		queue.push(Edit{at, grid.FloorTile}, s.cost+price)
	}
}

func (s *survey) clear(at grid.Cell) {
	if s.notes[at]&passed != 0 && s.draft.tiles[at].Role() != grid.OneWay {
		return
	}
	s.notes[at], s.order = s.notes[at]|passed|cleared, append(s.order, at)
	if at == s.draft.exitAt {
		s.learn(exitFound, at)
	}
}

func (s *survey) pass(at grid.Cell) {
	if s.notes[at]&passed == 0 {
		s.notes[at], s.order = s.notes[at]|passed, append(s.order, at)
	}
}

// learn makes a fact true at a cell, or with none by adding a key.
func (s *survey) learn(f fact, at grid.Cell) {
	if s.facts>>f&1 != 0 {
		return
	}
	s.facts, s.sources[f], s.hasNews = s.facts|1<<f, at, true
	for _, door := range s.waiting[f] {
		s.pass(door)
	}
}
