package picture

import (
	"context"
	"fmt"
	"sort"

	"github.com/mazeq/mazeq/internal/maze/answer"
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver"
)

// follow plays the moves of the subject, and flags where they went wrong.
func (b *board) follow(ctx context.Context) (err error) {
	if b.Subject == Route {
		if b.Solved {
			b.trail, err = b.wholeTrail(b.Route, 0)
		}
		return err
	}
	if b.Solved && b.Grade.Verdict != solver.Optimal || b.Subject == Trap {
		b.guide, err = b.wholeTrail(b.Route, guideInk)
		if err != nil {
			return err
		}
	}
	if b.Subject == Trap {
		return b.followTrap()
	}
	b.followAnswer(ctx)
	return nil
}

// wholeTrail is for the solver's own moves, which must all be allowed.
func (b *board) wholeTrail(route string, only ink) (trail, error) {
	moves := play.Count(route)
	if moves > maxMoves {
		return trail{}, fmt.Errorf("the route has %d moves; the limit for a picture is %d", moves, maxMoves)
	}
	t := b.newTrail(route, only)
	if made := len(t.moves); made < moves {
		return t, fmt.Errorf("the route does not fit the maze: move %d, %q from %s, leads nowhere", made+1, []rune(route)[made], b.words(int(t.stood[made])))
	}
	return t, nil
}

func (b *board) followTrap() (err error) {
	b.trail, err = b.wholeTrail(b.TrapRoute, trapInk)
	if err == nil {
		b.flag = b.flagAfter(len(b.trail.moves), answer.Unknown, "no way to win from here")
	}
	return err
}

func (b *board) followAnswer(ctx context.Context) {
	played := b.Played(b.game)
	b.trail = b.newTrail(played.Route, answerInk)
	b.noteBumps(played.Bumps)
	switch made := len(b.trail.moves); b.Grade.Verdict {
	case solver.Illegal:
		b.flag = b.flagAfter(made, played.Illegal, fmt.Sprintf("move %d is not allowed", b.Grade.Steps+1))
	case solver.Overshoot:
		b.flag = b.flagAfter(made, answer.Unknown, "it wins here and goes on")
	case solver.Unfinished:
		b.flag = b.flagAfter(made, answer.Unknown, "it stops here")
	case solver.Longer:
		b.flagDetour(ctx, played.Bumps)
	}
}

// flagAfter takes the move that is at fault, or answer.Unknown.
func (b *board) flagAfter(moves int, move play.Move, text string) *flag {
	f := &flag{cell: int(b.trail.stood[moves]), after: moves, text: text}
	if move != answer.Unknown {
		f.heading = heading(move)
	}
	return f
}

func (b *board) noteBumps(bumps []answer.Bump) {
	seen := map[flag]bool{}
	for _, bump := range bumps {
		b.bumped += bump.Times
		f := *b.flagAfter(bump.After, bump.Move, "")
		if where := (flag{cell: f.cell, heading: f.heading}); !seen[where] {
			seen[where], b.bumps = true, append(b.bumps, f)
		}
	}
}

// flagDetour finds the first move of an answer that lies on no shortest route. No later move
// makes up for it, so bisection will do. A grade counts the moves left, not what they cost.
func (b *board) flagDetour(ctx context.Context, bumps []answer.Bump) {
	if b.game.RootTwo || b.game.Surfaces&grid.Costly != 0 || b.MaybeLonger {
		return
	}
	var err error
	ctx, cancel := context.WithTimeout(ctx, searchTime)
	defer cancel()
	made := sort.Search(min(b.Steps, len(b.trail.moves)), func(made int) bool {
		var grade solver.Grade
		if err == nil {
			_, grade, err = b.puzzle.Grade(ctx, play.Spell(b.trail.moves[:made]), solver.Options{})
		}
		return made+grade.Left > b.Steps
	})
	switch {
	case err != nil || ctx.Err() != nil || made == 0:
	case len(bumps) > 0 && bumps[0].After < made:
		b.flag = b.flagAfter(bumps[0].After, bumps[0].Move, fmt.Sprintf("move %d goes nowhere", bumps[0].After+1))
	default:
		b.flag = b.flagAfter(made-1, b.trail.moves[made-1], fmt.Sprintf("move %d begins a detour", made))
	}
}
