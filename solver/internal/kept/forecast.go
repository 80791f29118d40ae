package kept

import (
	"math"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/solver/internal/board"
	"github.com/mazeq/mazeq/solver/internal/wave"
)

// maxTargets bounds the keys that a forecast tries the orders of, and the exits
// that it aims at. Its cost grows with their square.
const maxTargets = 64

// A forecast gives the search of key sets a lower bound on the moves that
// remain: the shortest tour through a key of each kind that no route can do
// without, and on to an exit. Between keys it ignores the walls. On open ground
// that is close to the truth, and rules out most waves before they start.
type forecast struct {
	board    *board.Board
	complete bool    // or else it knows only where the exits are
	marks    census  // once it is complete, the keys and exits,
	toExit   []int32 // and their moves to an exit with every door open

	needed  grid.KeySet
	targets [wave.Waves][]target // by the needed keys that are still missing

	keys   [maxTargets]target // each needed key, as the last to be fetched
	ofKind [fewKinds][]target // the same by kind
	apart  [maxTargets][maxTargets]int32
}

// A target is a place to make for next.
type target struct {
	row, column int32
	then        int32  // the fewest moves that remain there
	key         uint32 // its index in forecast.apart, unless it is an exit
}

func (t target) distance(from wave.Spot) int {
	return from.Distance(wave.Spot{Row: int(t.row), Column: int(t.column)})
}

// atLeast returns the bound for standing on a spot with some keys.
func (f *forecast) atLeast(held grid.KeySet, at wave.Spot) int {
	targets := f.targets[f.needed&^held]
	if len(targets) == 0 {
		return 0
	}
	moves := math.MaxInt
	for _, t := range targets {
		moves = min(moves, t.distance(at)+int(t.then))
	}
	return moves
}

// deadline returns the last time at which a wave that is on a spot now can come
// to a target and still beat the best route. That is before now if it cannot.
func (f *forecast) deadline(held grid.KeySet, at wave.Spot, now, best int) int {
	targets := f.targets[f.needed&^held]
	if len(targets) == 0 {
		return best - 1
	}
	least := best
	for _, t := range targets {
		then := int(t.then)
		if now+t.distance(at)+then >= best {
			then = best
		}
		least = min(least, then)
	}
	return best - 1 - least
}

// inTime drops the arrivals that cannot lead to a better route, and returns the
// time after which the wave of the others cannot either.
func (f *forecast) inTime(held grid.KeySet, arrivals []arrival, best int) (kept []arrival, end int) {
	kept = arrivals[:0]
	for _, a := range arrivals {
		if a.time()+int(f.movesToExit(a.at())) >= best {
			continue
		}
		if deadline := f.deadline(held, f.board.Spot(a.at()), a.time(), best); deadline >= a.time() {
			kept, end = append(kept, a), max(end, deadline)
		}
	}
	return kept, end
}

// aimAtExits starts a forecast with what costs nothing to know.
func (f *forecast) aimAtExits(p *puzzle) {
	b := p.board
	f.board, f.complete, f.needed, f.toExit = b, false, 0, f.toExit[:0]
	f.targets[0] = f.targets[0][:0]
	if !p.collect && b.ExitCount <= maxTargets {
		for at := range p.exits.Cells {
			exit := b.Spot(at)
			if f.targets[0] = append(f.targets[0], target{row: int32(exit.Row), column: int32(exit.Column)}); len(f.targets[0]) == b.ExitCount {
				break
			}
		}
	}
}

// measureExits completes the forecast. It costs a wave, which may end at the
// moves of a known route.
func (f *forecast) measureExits(p *puzzle, limit int) {
	f.complete = true
	if !p.collect {
		f.marks.take(p.marks)
		f.toExit = f.marks.measureFrom(p, p.exits, limit, f.toExit)
	}
}

// movesToExit returns a bound on the moves that remain at a key.
func (f *forecast) movesToExit(key wave.Cell) int32 {
	if len(f.toExit) == 0 {
		return 0
	}
	return f.toExit[f.marks.index(key)]
}

// planTours adds the keys that every route picks up to a complete forecast.
func (f *forecast) planTours(p *puzzle) {
	f.needed = unavoidable(p)
	if f.needed != 0 {
		f.measureKeys(p)
		f.tryOrders()
	}
}

// unavoidable returns kinds of key that every route picks up. It may leave some out.
func unavoidable(p *puzzle) grid.KeySet {
	switch {
	case p.keyCells > maxTargets:
		return 0
	case p.collect:
		return p.everyKey()
	}
	b := p.board
	defer b.Rewind(b.Checkpoint())
	needed, beyond := p.exitNeeds, b.Clone(p.exits)
	noDoorBetween := b.Flood(beyond, p.passableWith(0), p.home)
	if noDoorBetween {
		return needed
	}
	for kind := range (p.everyKey() &^ needed).Kinds() {
		if !b.Joined(beyond, p.home, p.passableWith(p.everyKey()&^(1<<kind))) {
			needed |= 1 << kind
		}
	}
	return needed
}

// measureKeys finds how far the needed keys are from each other.
func (f *forecast) measureKeys(p *puzzle) {
	n := 0
	for kind := range f.needed.Kinds() {
		first := n
		for at := range p.keys[kind].Cells {
			here := f.board.Spot(at)
			f.keys[n] = target{row: int32(here.Row), column: int32(here.Column), then: f.movesToExit(at), key: uint32(n)}
			for i := range n + 1 {
				moves := int32(f.keys[i].distance(here))
				f.apart[i][n], f.apart[n][i] = moves, moves
			}
			n++
		}
		f.ofKind[kind] = f.keys[first:n]
	}
}

// tryOrders fills in the targets, from the fewest keys missing to the most.
func (f *forecast) tryOrders() {
	for missing := grid.KeySet(1); missing <= f.needed; missing++ {
		if !f.needed.Covers(missing) {
			continue
		}
		targets := f.targets[missing][:0]
		for kind := range missing.Kinds() {
			known := len(targets)
			targets = append(targets, f.ofKind[kind]...)
			if rest := missing &^ (1 << kind); rest != 0 {
				f.goOn(targets[known:], f.targets[rest])
			}
		}
		f.targets[missing] = targets
	}
}

// goOn sets what remains at some keys, by the best of the targets after them.
// It takes four keys at a time, since they share the loop.
func (f *forecast) goOn(keys, targets []target) {
	for i, last := 0, len(keys)-1; i <= last; i += 4 {
		a, b, c, d := &keys[i], &keys[min(i+1, last)], &keys[min(i+2, last)], &keys[min(i+3, last)]
		a.then, b.then, c.then, d.then = shortestThrough(targets, &f.apart[a.key], &f.apart[b.key], &f.apart[c.key], &f.apart[d.key])
	}
}

// Inlined, this loop would keep its variables on the stack.
//
//go:noinline
func shortestThrough(targets []target, fromA, fromB, fromC, fromD *[maxTargets]int32) (a, b, c, d int32) {
	_, _, _, _ = *fromA, *fromB, *fromC, *fromD // checks for nil once
	a, b, c, d = math.MaxInt32, math.MaxInt32, math.MaxInt32, math.MaxInt32
	for ; len(targets) > 0; targets = targets[:len(targets)-1] {
		key, then := targets[len(targets)-1].key%maxTargets, targets[len(targets)-1].then
		a, b, c, d = min(a, fromA[key]+then), min(b, fromB[key]+then), min(c, fromC[key]+then), min(d, fromD[key]+then)
	}
	return a, b, c, d
}
