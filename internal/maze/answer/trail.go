package answer

import "github.com/mazeq/mazeq/internal/maze/play"

// A Trail is an answer as it was played, for a picture.
type Trail struct {
	Route   string // the moves that were allowed, as [play.Game.Trace] takes them
	Bumps   []Bump
	Illegal play.Move // the move after those, if it broke a rule; else Unknown

	moves []play.Move
}

// A Bump is a move that was not allowed, and that only counted.
type Bump struct {
	After int // moves of the Route
	Move  play.Move
	Times int
}

// Unknown stands for the move of a route of cells that stays where it is, or leaps.
const Unknown = play.Move(len(play.AllMoves))

// Follow reads and plays an answer under an evened grading. One that is no route has an empty Trail.
func Follow(game *play.Game, text string, how Grading) Trail {
	claim, _ := Read(text, how, DialectOf(game.Legend)) // an unreadable one has no moves
	t := Trail{Illegal: Unknown}
	if p := claim.play(Play{game: game, bump: how.Bump, trail: &t}); p.Refused != nil {
		t.Illegal = p.Refused.Move
	}
	t.Route, t.moves = play.Spell(t.moves), nil
	return t
}

func (t *Trail) bump(move play.Move, times int) {
	if last := len(t.Bumps) - 1; last >= 0 && t.Bumps[last].After == len(t.moves) && t.Bumps[last].Move == move {
		t.Bumps[last].Times += times
	} else {
		t.Bumps = append(t.Bumps, Bump{len(t.moves), move, times})
	}
}
