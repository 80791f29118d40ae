package picture

import (
	"context"
	"fmt"
	"sort"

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
func (b *board) wholeTrail(moves string, only ink) (trail, error) {
	if len(moves) > maxMoves {
		return trail{}, fmt.Errorf("the route has %d moves; the limit for a picture is %d", len(moves), maxMoves)
	}
	t := b.newTrail(moves, only)
	if made := len(t.moves); made < len(moves) {
		return t, fmt.Errorf("the route does not fit the maze: move %d, %q from %s, leads nowhere", made+1, moves[made], b.words(int(t.stood[made])))
	}
	return t, nil
}

func (b *board) followTrap() (err error) {
	b.trail, err = b.wholeTrail(b.TrapRoute, trapInk)
	if err == nil {
		b.flagAfter(len(b.TrapRoute), "no way to win from here")
	}
	return err
}

func (b *board) followAnswer(ctx context.Context) {
	played := b.Played(b.game)
	b.trail = b.newTrail(played.Route, answerInk)
	switch made := len(b.trail.moves); {
	case b.Grade.Verdict == solver.Illegal:
		b.flagAfter(made, fmt.Sprintf("move %d is not allowed", b.Grade.Steps+1))
		if !played.Illegal.Diagonal() {
			b.flag.move = played.Illegal.Letter()
		}
	case b.Grade.Verdict == solver.Overshoot:
		b.flagAfter(made, "it wins here and goes on")
	case b.Grade.Verdict == solver.Unfinished:
		b.flagAfter(made, "it stops here")
	case b.Grade.Verdict == solver.Longer:
		b.flagDetour(ctx)
	}
}

func (b *board) flagAfter(moves int, text string) {
	b.flag = &flag{cell: int(b.trail.stood[moves]), after: moves, text: text}
}

// flagDetour finds the first move of an answer that lies on no shortest route.
// No later move makes up for it, so bisection will do.
func (b *board) flagDetour(ctx context.Context) {
	var err error
	ctx, cancel := context.WithTimeout(ctx, searchTime)
	defer cancel()
	made := sort.Search(min(b.Steps, len(b.trail.moves)), func(made int) bool {
		var grade solver.Grade
		if err == nil {
			_, grade, err = b.puzzle.Grade(ctx, b.trail.moves[:made], solver.Options{})
		}
		return made+grade.Left > b.Steps
	})
	if err == nil && ctx.Err() == nil && made > 0 {
		b.flagAfter(made-1, fmt.Sprintf("move %d begins a detour", made))
		b.flag.move = b.trail.moves[made-1]
	}
}
