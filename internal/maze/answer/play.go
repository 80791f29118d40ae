package answer

import (
	"slices"
	"unicode/utf8"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
)

// A Play is a route, played until it ended, won or broke a rule.
type Play struct {
	State play.State
	Won   bool
	Made  int // moves, with the bumps
	Bumps int
	Cost  play.Cost

	// Unplayed are the moves that come after those. Unless the route has won, the first breaks a rule.
	Unplayed int
	Refused  *play.Successor // that move; nil for a cell that no move heads for
	Astray   *grid.Place     // the cell that it was to end on, if the route is cells

	GaveUp bool // it took too long, and the rest means nothing

	game   *play.Game
	bump   string
	trail  *Trail      // or nil
	isLate func() bool // or nil
	turns  int
}

// Play plays a route from the start. A run takes no longer than a walk round the maze, whatever its length.
// But one move on ice or among boxes can, so a long route there gives up once isLate, if not nil, holds.
func (a Answer) Play(game *play.Game, how Grading, isLate func() bool) Play {
	if game.Traits.Has(play.NoSlides | play.FixedGround) {
		isLate = nil
	}
	return a.play(Play{game: game, bump: how.Bump, isLate: isLate})
}

func (a Answer) play(p Play) Play {
	p.State = p.game.First()
	p.Won = p.game.Won(p.State)
	if a.Cells != nil {
		p.followCells(a.Cells)
	} else {
		p.followMoves(a)
	}
	return p
}

// goesOn is asked before each move.
func (p *Play) goesOn() bool {
	const checkEvery = 1 << 14
	if p.isLate != nil {
		p.turns++
		p.GaveUp = p.GaveUp || p.turns%checkEvery == 0 && p.isLate()
	}
	return !p.Won && !p.GaveUp
}

func (p *Play) followMoves(a Answer) {
	rest, times := a.Moves, a.Times
	for rest != "" && p.Refused == nil && p.goesOn() {
		symbol, width := utf8.DecodeRuneInString(rest)
		move, _ := play.MoveOf(symbol) // Read gives no others
		if rest = rest[width:]; times != nil {
			p.run(move, int(times[0]))
			times = times[1:]
		} else if next := p.game.Step(p.State, move); !next.Event.Allowed() {
			p.refuse(next, 1)
		} else if p.count(next); p.trail == nil && !p.Won && p.game.Tiles[next.To] == grid.FloorTile {
			made := p.game.Stroll(p.State, rest)
			rest, p.Made, p.Cost.Whole = rest[made:], p.Made+made, p.Cost.Whole+int64(made)
		}
	}
	p.Unplayed = play.Count(a.Moves) - p.Made
	for _, n := range a.Times {
		p.Unplayed += int(n) - 1
	}
}

// run makes a move some times. Only a portal can bring it back to a state, and then the
// laps are counted, not walked. A lap is looked for from ever rarer marks, after Brent.
func (p *Play) run(move play.Move, times int) {
	var mark *Play
	end, nextMark := p.Made+times, 16
	for walked := 1; p.Made < end && p.goesOn(); walked++ {
		next := p.game.Step(p.State, move)
		if !next.Event.Allowed() {
			p.refuse(next, end-p.Made)
			return
		}
		p.count(next)
		if mark != nil && p.Made < end && slices.Equal(p.State, mark.State) {
			laps := (end - p.Made) / (p.Made - mark.Made)
			p.Made += laps * (p.Made - mark.Made)
			p.Cost.Whole += int64(laps) * (p.Cost.Whole - mark.Cost.Whole)
			p.Cost.Roots += int64(laps) * (p.Cost.Roots - mark.Cost.Roots)
			mark, nextMark = nil, 0
		} else if walked == nextMark && p.trail == nil && len(p.game.Twins) > 0 {
			mark, nextMark = &Play{State: p.State.Clone(), Made: p.Made, Cost: p.Cost}, 2*walked
		}
	}
}

// count takes in a move that was made.
func (p *Play) count(next play.Successor) {
	p.Made, p.Cost, p.Won = p.Made+1, p.Cost.Plus(p.game.Cost(next.Price)), p.game.Won(p.State)
	if p.trail != nil {
		p.trail.moves = append(p.trail.moves, next.Move)
	}
}

// refuse takes in a move that is not allowed, tried some times: as bumps, or as the end of play.
func (p *Play) refuse(next play.Successor, times int) {
	forgiven := p.bump == stay || p.bump == stayAtEdge && p.cellAt(p.placeAhead(next.Move)) == nowhere
	if forgiven && next.Event != play.NoDiagonal {
		p.stay(next.Move, times)
	} else {
		p.Refused = new(next)
	}
}

func (p *Play) stay(move play.Move, times int) {
	p.Made, p.Bumps, p.Cost.Whole = p.Made+times, p.Bumps+times, p.Cost.Whole+int64(times)
	if p.trail != nil {
		p.trail.bump(move, times)
	}
}
