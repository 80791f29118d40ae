package solver

import (
	"math/bits"
	"slices"
	"unicode/utf8"
)

// A tree gives a graph its legs when the maze has no loops, as carved mazes do.
//
// Waves are at their worst there, with fronts of a cell or two. But there is
// only one way between two cells, so one depth-first walk finds every leg, and
// a route is pieces of that walk, copied forwards or backwards.
type tree struct {
	stops []stop // the landmarks, in the order of the walk
	moves []byte // the pieces of all stops
	path  []byte // from the start to the walk's place
	forks []fork
	order [maxTableLandmarks]uint8 // by landmark, its stop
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

// passages reads the ways through the grid of a board.
type passages struct {
	grid   []byte
	stride int
	open   [256]uint8 // by symbol, 1 unless it is a wall or the end of a row
	marked [256]bool  // it is a key, a door or an exit
}

// ways returns a bit for each direction that is open from a cell.
func (p *passages) ways(at int) uint {
	return p.isOpen(at-p.stride) + 2*p.isOpen(at+p.stride) + 4*(p.isOpen(at-1)+2*p.isOpen(at+1))
}

func (p *passages) isOpen(at int) uint {
	if uint(at) >= uint(len(p.grid)) {
		return 0
	}
	return uint(p.open[p.grid[at]])
}

// follow sets off in a direction and goes on to the next fork, dead end or mark,
// writing its moves to path. It stops early if path is full.
func (p *passages) follow(at, direction int, path []byte) (end, moves int, ways uint) {
	offsets := [4]int{-p.stride, p.stride, -1, 1}
	for moves < len(path) {
		path[moves], at, moves = directionLetters[direction&3], at+offsets[direction&3], moves+1
		ways = p.ways(at) & uint(onward[direction&3])
		if direction = int(onlyWay[ways&15]); direction < 0 || p.marked[p.grid[at]] {
			break
		}
	}
	return at, moves, ways
}

var (
	onward  = [4]uint8{0b1101, 0b1110, 0b0111, 0b1011} // every way but back
	onlyWay = [16]int8{-1, 0, 1, -1, 2, -1, -1, -1, 3, -1, -1, -1, -1, -1, -1, -1}
)

// walkTree surveys every landmark, or returns false if it finds itself in a loop.
func (w *workspace) walkTree() bool {
	g, t := &w.graph, &w.tree
	p := passages{grid: w.grid, stride: w.width + 1}
	for symbol, r := range w.byteRoles[:utf8.RuneSelf+roleCount] {
		if r >= roleFloor {
			p.open[symbol], p.marked[symbol] = 1, r >= roleExit
		}
	}
	row, column := w.place(w.start)
	start := row*p.stride + column
	t.path = slices.Grow(t.path[:0], w.open)[:w.open]
	t.stops, t.moves, t.forks = append(t.stops[:0], stop{}), t.moves[:0], append(t.forks[:0], fork{at: start, ways: p.ways(start)})
	w.spent += 2 * int64(w.open)

	for left, shared := w.open, 0; len(t.forks) > 0; {
		f := t.forks[len(t.forks)-1]
		t.forks, shared = t.forks[:len(t.forks)-1], min(shared, f.depth)
		for f.ways != 0 {
			if others := f.ways & (f.ways - 1); others != 0 {
				t.forks = append(t.forks, fork{f.at, f.depth, f.above, others})
			}
			var moves int
			f.at, moves, f.ways = p.follow(f.at, bits.TrailingZeros(f.ways), t.path[f.depth:][:left])
			if f.depth, left = f.depth+moves, left-moves; left == 0 { // as many moves as cells
				return false
			}
			if !p.marked[p.grid[f.at]] {
				continue
			}
			switch c := w.cell(f.at/p.stride, f.at%p.stride); {
			case !g.passable.has(c):
				f.ways = 0
			case g.marks.has(c) && len(t.stops) == len(g.landmarks):
				return false
			case g.marks.has(c):
				t.stops = append(t.stops, stop{g.index(c), f.above, f.depth, shared, len(t.moves)})
				t.moves = append(t.moves, t.path[shared:f.depth]...)
				f.above, shared = len(t.stops)-1, f.depth
			}
		}
	}
	w.addTreeLegs()
	return true
}

// addTreeLegs joins each stop to the one above it, and to the others under that.
func (w *workspace) addTreeLegs() {
	g, t := &w.graph, &w.tree
	for i, from := range t.stops {
		l := &g.landmarks[from.landmark]
		t.order[from.landmark], l.surveyed, l.legs = uint8(i), true, int32(len(g.legs))
		for j, to := range t.stops {
			if i != j && (to.above == i || from.above == j || to.above == from.above) {
				steps, end := from.depth+to.depth-2*t.parting(i, j), &g.landmarks[to.landmark]
				g.legs = append(g.legs, leg{to: to.landmark, steps: int32(steps), gives: end.gives, needs: end.needs})
			}
		}
		l.end = int32(len(g.legs))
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

// traceLeg fills route with the moves between two landmarks.
func (t *tree) traceLeg(from int32, l leg, route []byte) {
	i, j := int(t.order[from]), int(t.order[l.to])
	up := route[:t.stops[i].depth-t.parting(i, j)]
	t.lastMoves(i, up)
	slices.Reverse(up)
	for k, move := range up {
		up[k] = opposite[move&31]
	}
	t.lastMoves(j, route[len(up):])
}

var opposite = [32]byte{'U' & 31: 'D', 'D' & 31: 'U', 'L' & 31: 'R', 'R' & 31: 'L'}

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
