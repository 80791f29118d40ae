package answer

import (
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
)

const nowhere grid.Cell = -1

// Where two moves lead to one cell, a route of cells takes the first of these.
var preferred = []play.Move{play.Up, play.Down, play.Left, play.Right, play.UpLeft, play.UpRight, play.DownLeft, play.DownRight}

func (p *Play) followCells(cells []grid.Place) {
	if p.cellAt(cells[0]) == p.State.At() {
		cells = cells[1:]
	}
	trial := p.State.Clone()
	for i := 0; i < len(cells) && p.Astray == nil && p.goesOn(); i++ {
		switch to := p.cellAt(cells[i]); {
		case to != nowhere && p.stepTo(to, trial):
		case to == p.State.At() && p.bump != "":
			p.stay(Unknown, 1)
		default:
			p.strayTo(&cells[i], trial)
		}
	}
	p.Unplayed = len(cells) - p.Made
}

// stepTo makes a move that ends on a cell, if there is one. Only a slide has to be tried first.
func (p *Play) stepTo(to grid.Cell, trial play.State) bool {
	game := p.game
	for _, move := range preferred[:len(game.Directions())] {
		end := p.cellAt(p.placeAhead(move))
		if end == nowhere {
			continue
		}
		if end = game.Landing(end); game.OnIce(end) {
			copy(trial, p.State)
			game.Step(trial, move)
			end = trial.At()
		}
		if end != to {
			continue
		}
		if next := game.Step(p.State, move); next.Event.Allowed() {
			p.count(next)
			return true
		}
	}
	return false
}

// strayTo notes a cell that no move leads to and, if it is the next one, what stops the move there.
func (p *Play) strayTo(cell *grid.Place, trial play.State) {
	p.Astray = cell
	for _, move := range preferred {
		if p.placeAhead(move) == *cell {
			copy(trial, p.State)
			if next := p.game.Step(trial, move); !next.Event.Allowed() {
				p.Refused = &next
			}
		}
	}
}

// placeAhead returns the place next to the one stood on, as counted in cells.
func (p *Play) placeAhead(move play.Move) grid.Place {
	at := p.game.Place(p.State.At())
	row, column := p.game.InCells(at.Row, at.Column)
	down, right := move.Heading()
	return grid.Place{Row: row + down, Column: column + right}
}

// cellAt takes a place as counted in cells.
func (p *Play) cellAt(place grid.Place) grid.Cell {
	if place = p.game.InText(place); uint(place.Row) < uint(p.game.Height) && uint(place.Column) < uint(p.game.Width) {
		return p.game.Cell(place)
	}
	return nowhere
}
