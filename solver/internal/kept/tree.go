package kept

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// A tree gives an atlas its legs when the maze has no loops, as carved mazes do.
//
// Waves are at their worst there, with fronts of a cell or two. But there is
// only one way between two cells, so one depth-first walk finds every leg, and
// a route is pieces of that walk, copied forwards or backwards.
type tree struct {
	passages
	stops []stop // the landmarks, in the order of the walk
	moves []byte // the pieces of all stops
	path  []byte // from the start to the walk's place
	forks []fork
	order [maxAtlasLandmarks]uint8 // by landmark, its stop
}

type stop struct {
	landmark int32
	above    int // the last stop on the way here
	depth    int // moves from the start
	shared   int // how many of those also lead to the stop before
	piece    int // where the rest are in moves
}

// A fork is a cell with ways that the walk has yet to take.
type fork struct {
	at, depth, above int
	ways             uint
}

// walk surveys every landmark, or returns false if the maze has a loop.
func (t *tree) walk(g *atlas) bool {
	b, p, ground := g.board, &t.passages, g.board.Texture()
	if !ground.Narrow || ground.Joins >= ground.Open { // a forest has fewer edges than nodes
		return false
	}
	p.read(&b.Layout, g.passable, g.landmarks[1:])
	start := p.index(b.Spot(b.Start))
	t.path = slices.Grow(t.path[:0], ground.Open)[:ground.Open]
	t.stops, t.moves, t.forks = append(t.stops[:0], stop{}), t.moves[:0], append(t.forks[:0], fork{at: start, ways: p.ways(start)})
	b.Spend(2*ground.Open + len(p.cells))

	for left, shared := ground.Open, 0; len(t.forks) > 0; {
		f := t.forks[len(t.forks)-1]
		t.forks, shared = t.forks[:len(t.forks)-1], min(shared, f.depth)
		for f.ways != 0 {
			if others := f.ways & (f.ways - 1); others != 0 {
				t.forks = append(t.forks, fork{f.at, f.depth, f.above, others})
			}
			var moves int
			f.at, moves, f.ways = p.follow(f.at, bits.TrailingZeros(f.ways), t.path[f.depth:][:left])
			f.depth, left = f.depth+moves, left-moves
			if left == 0 { // as many moves as cells
				return false
			}
			if !p.isLandmark(f.at) {
				continue
			}
			if len(t.stops) == len(g.landmarks) {
				return false
			}
			at := p.spot(f.at)
			t.stops = append(t.stops, stop{g.index(b.Cell(at)), f.above, f.depth, shared, len(t.moves)})
			t.moves = append(t.moves, t.path[shared:f.depth]...)
			f.above, shared = len(t.stops)-1, f.depth
		}
	}
	t.addLegs(g)
	return true
}

// addLegs joins each stop to the one above it, and to the others under that.
func (t *tree) addLegs(a *atlas) {
	for i, from := range t.stops {
		t.order[from.landmark] = uint8(i)
		parting := from.depth
		for _, to := range t.stops[i+1:] {
			if parting = min(parting, to.shared); to.above == i || to.above == from.above {
				a.join(int(from.landmark), int(to.landmark), int32(from.depth+to.depth-2*parting))
			}
		}
	}
}

// parting returns the depth at which the ways to two stops part.
func (t *tree) parting(i, j int) int {
	depth := t.stops[min(i, j)].depth
	for _, s := range t.stops[min(i, j)+1 : max(i, j)+1] {
		depth = min(depth, s.shared)
	}
	return depth
}

// trace fills route with the moves between two landmarks.
func (t *tree) trace(from, to int, route []byte) {
	i, j := int(t.order[from]), int(t.order[to])
	up := route[:t.stops[i].depth-t.parting(i, j)]
	t.lastMoves(i, up)
	turnBack(up)
	t.lastMoves(j, route[len(up):])
}

// turnBack makes moves lead from their end to their start, eight at a time.
func turnBack(moves []byte) {
	for ; len(moves) >= 16; moves = moves[8 : len(moves)-8] {
		last := moves[len(moves)-8:]
		a, b := binary.BigEndian.Uint64(moves), binary.BigEndian.Uint64(last)
		binary.LittleEndian.PutUint64(moves, opposites(b))
		binary.LittleEndian.PutUint64(last, opposites(a))
	}
	slices.Reverse(moves)
	for i, move := range moves {
		moves[i] = byte(opposites(uint64(move)))
	}
}

// opposites turns round the letter in each byte. Only L has bit 3, and only R has bit 1.
func opposites(letters uint64) uint64 {
	const everyByte = 0x0101010101010101
	sideways := (letters>>3 | letters>>1) & everyByte
	return letters ^ everyByte*('U'^'D') ^ sideways*('U'^'D'^'L'^'R')
}

// lastMoves fills moves with the end of the way to a stop.
func (t *tree) lastMoves(i int, moves []byte) {
	for depth := t.stops[i].depth; len(moves) > 0; i-- {
		if s := t.stops[i]; s.shared < depth {
			n := min(len(moves), depth-s.shared)
			copy(moves[len(moves)-n:], t.moves[s.piece+depth-s.shared-n:])
			moves, depth = moves[:len(moves)-n], depth-n
		}
	}
}
