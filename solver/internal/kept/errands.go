package kept

import (
	"math"
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

// chooseErrands picks, in the memory of errands, the keys that make for the
// longest tour and so the best bound. It keeps a draft of that tour, and adds
// each time the key that is furthest out of its way. An errand costs one wave.
func chooseErrands(p *puzzle, g *graph, errands []errand) ([]errand, error) {
	required, before := precedence(p)
	errands = slices.Grow(errands[:0], maxErrands)
	if required == 0 {
		return errands, nil
	}
	start := p.board.NewPlane()
	start.Set(p.board.Start)
	d := draft{before: &before, stops: make([]*errand, 1, 1+maxErrands)}
	d.stops[0] = &errand{toKind: nearestOfKinds(g, g.measureFrom(p, start, farAway, nil))}

	for required != 0 && len(errands) < maxErrands {
		if err := p.board.Poll(); err != nil {
			return nil, err
		}
		kind, place := d.furthestOut(required)
		required &^= 1 << kind
		errands = errands[:len(errands)+1]
		e := &errands[len(errands)-1]
		e.kind, e.after, e.moves = kind, 0, g.measureFrom(p, p.keys[kind], farAway, e.moves)
		e.toKind = nearestOfKinds(g, e.moves)
		d.stops = slices.Insert(d.stops, place, e)
	}
	for i := range errands {
		for j := range errands {
			if before[errands[i].kind].Has(errands[j].kind) {
				errands[i].after |= 1 << j
			}
		}
	}
	return errands, nil
}

// precedence returns kinds that every route picks up, and for each kind some
// that must be picked up before it. It costs a flood for each kind of door.
func precedence(p *puzzle) (required grid.KeySet, before [grid.MaxKeys]grid.KeySet) {
	b := p.board
	if !p.collect && p.flooded.Held == 0 { // the exit is in reach with no key
		return 0, before
	}
	b.Flood(p.home, p.passableWith(0), nil)
	required = p.exitNeeds
	reached := b.NewPlane()
	for kind := range p.kinds {
		if p.doors[kind] == nil {
			continue
		}
		copy(reached, p.home)
		b.Flood(reached, p.passableWith(p.everyKey()&^(1<<kind)), nil)
		if !reached.Meets(p.exits) {
			required |= 1 << kind
		}
		for other := range p.kinds {
			if !reached.Meets(p.keys[other]) {
				before[other] |= 1 << kind
			}
		}
	}
	for via := range p.kinds {
		for kind := range p.kinds {
			if before[kind].Has(via) {
				before[kind] |= before[via]
			}
		}
	}
	if p.collect {
		return p.everyKey(), before
	}
	for kind := range required.Kinds() {
		required |= before[kind]
	}
	return required, before
}

// nearestOfKinds returns the least of the moves at the keys of each kind.
func nearestOfKinds(g *graph, moves []int32) (nearest [grid.MaxKeys]int32) {
	for kind := range nearest {
		nearest[kind] = farAway
	}
	for i := range g.landmarks {
		if key := g.landmarks[i].gives; key != 0 {
			nearest[key.First()] = min(nearest[key.First()], moves[i])
		}
	}
	return nearest
}

// A draft is a tour from the start, in an order that the doors allow.
type draft struct {
	stops  []*errand
	before *[grid.MaxKeys]grid.KeySet
}

// furthestOut returns the kind whose shortest detour is the longest, and where
// in the stops that detour is.
func (d *draft) furthestOut(kinds grid.KeySet) (kind, place int) {
	longest := int64(math.MinInt64)
	for k := range kinds.Kinds() {
		if moves, at := d.detour(k); moves > longest {
			kind, place, longest = k, at, moves
		}
	}
	return kind, place
}

func (d *draft) detour(kind int) (moves int64, place int) {
	moves = math.MaxInt64
	for i, stop := range d.stops {
		if i > 0 && d.before[stop.kind].Has(kind) { // too late from here on
			break
		}
		extra := int64(stop.toKind[kind])
		if i+1 < len(d.stops) {
			next := d.stops[i+1]
			extra += int64(next.toKind[kind] - stop.toKind[next.kind])
		}
		if extra <= moves || d.before[kind].Has(stop.kind) { // then any sooner is too soon
			moves, place = extra, i+1
		}
	}
	return moves, place
}
