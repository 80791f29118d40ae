package general

import (
	"math"
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/reach"
)

// A tour bounds the moves that it takes to run the errands left and get to the
// goal. This is Held and Karp's bound for the travelling salesman.
//
// Such a walk joins the errands in a line, so it is no shorter than the least
// tree that joins them. Put a price on each errand, to be paid by every edge
// that touches it: a line pays each price twice, whatever its order, but a tree
// pays more at its forks. So any prices give a bound, and raising them at forks
// and lowering them at leaves makes it tight. All sums are whole numbers, so
// that every CPU finds the same route.
type tour struct {
	network *network
	errands [][]grid.Cell // the cells of each, of which one must be entered
	from    []int32       // by landmark, then errand
	between []int64       // by errand, twice; in units, and the same both ways
	toGoal  []int64       // by errand, in units
	priced  bool
	prices  [][]int64 // lists by errand, in units

	left   []branch
	trial  []int64
	degree []int32
}

// A branch is an errand that the tree is to reach, and its cheapest edge so far.
type branch struct {
	errand, by int32
	cost       int64
}

const (
	unit       = 64 // parts of a move
	maxErrands = 128
)

// errands lists the items, and the kept keys that every route picks up.
func errands(game *play.Game, areas *reach.Map) (errands [][]grid.Cell) {
	keys := game.Present(grid.Key) &^ game.Spent
	switch game.Goal {
	case grid.ReachExit:
		keys &= areas.Unavoidable(keys) | game.ExitNeeds
	case grid.Collect:
		keys = areas.Unavoidable(keys)
	case grid.AllKeys:
	}
	for kind := range keys.Kinds() {
		errands = append(errands, cellsOf(game, grid.Key.Tile(kind)))
	}
	return slices.AppendSeq(errands, slices.Chunk(cellsOf(game, grid.Item.Tile(0)), 1))
}

func newTour(n *network, toGoal []int32, all [][]grid.Cell) (t *tour, err error) {
	count := min(len(all), maxErrands, n.mostTargets())
	t = &tour{network: n, between: make([]int64, count*count), prices: [][]int64{make([]int64, count)}, degree: make([]int32, count)}
	for i := range count { // any of them give a bound
		t.errands = append(t.errands, all[i*len(all)/count])
	}
	if t.from, err = n.distances(t.errands); err != nil {
		return nil, err
	}
	nearest := func(errand int, distance func(grid.Cell) int32) (least int64) {
		least = far
		for _, at := range t.errands[errand] {
			least = min(least, int64(distance(at)))
		}
		return unit * least
	}
	for i := range count {
		t.toGoal = append(t.toGoal, nearest(i, func(at grid.Cell) int32 { return toGoal[at] }))
		for j := range count {
			t.between[i*count+j] = nearest(i, func(at grid.Cell) int32 { return t.from[int(n.numbers[at])*count+j] })
		}
		for j := range i {
			shorter := min(t.between[i*count+j], t.between[j*count+i])
			t.between[i*count+j], t.between[j*count+i] = shorter, shorter
		}
	}
	return t, nil
}

// atLeast returns the bound under a list of prices.
func (t *tour) atLeast(s play.State, landmark, prices int32) int32 {
	t.listLeft(s)
	if len(t.left) == 0 {
		return 0
	}
	return wholeMoves(t.tree(landmark, t.prices[prices]))
}

func wholeMoves(units int64) int32 { return int32(min(far, (units+unit-1)/unit)) }

func (t *tour) listLeft(s play.State) {
	t.left = t.left[:0]
	for i, cells := range t.errands {
		if t.network.walker.game.Meet(s, cells[0]).Took() {
			t.left = append(t.left, branch{errand: int32(i)})
		}
	}
}

// tree returns the bound in units, and counts the edges at each errand left.
func (t *tour) tree(landmark int32, prices []int64) (units int64) {
	count := len(t.errands)
	from := t.from[int(landmark)*count:][:count]
	first, last := branch{cost: math.MaxInt64}, branch{cost: math.MaxInt64}
	for i, b := range t.left {
		price := prices[b.errand]
		if cost := unit*int64(from[b.errand]) + price; cost < first.cost {
			first = branch{errand: b.errand, cost: cost}
		}
		if cost := t.toGoal[b.errand] + price; cost < last.cost {
			last = branch{errand: b.errand, cost: cost}
		}
		units -= 2 * price
		t.left[i].cost, t.degree[b.errand] = math.MaxInt64, 0
	}
	t.network.budget.Toil(len(t.left) * len(t.left) / 8)
	t.degree[first.errand]++
	t.degree[last.errand]++

	// Prim's algorithm. What the tree has reached collects at the end of the list.
	for outside := t.left[:len(t.left)-1]; len(outside) > 0; outside = outside[:len(outside)-1] {
		newest := t.left[len(outside)].errand
		edges, price, next, least := t.between[int(newest)*count:][:count], prices[newest], 0, int64(math.MaxInt64)
		for i := range outside {
			b := &outside[i]
			if cost := edges[b.errand] + price + prices[b.errand]; cost < b.cost {
				b.cost, b.by = cost, newest
			}
			if b.cost < least {
				next, least = i, b.cost
			}
		}
		units += least
		t.degree[outside[next].errand]++
		t.degree[outside[next].by]++
		outside[next], outside[len(outside)-1] = outside[len(outside)-1], outside[next]
	}
	return units + first.cost + last.cost
}

// reprice looks for prices that show a state to need more than some moves. It
// returns the best bound that it found, and the list of prices that gives it.
// The first call works hardest, since all later prices start from its own.
func (t *tour) reprice(s play.State, landmark, known, moves int32) (needed, prices int32) {
	t.listLeft(s)
	if len(t.left) == 0 {
		return 0, known
	}
	t.trial = append(t.trial[:0], t.prices[known]...)
	units := t.tree(landmark, t.trial)
	rounds, hope, enough := int64(12), int64(8*unit), moves
	if !t.priced {
		rounds, hope, enough = 8*int64(len(t.left)), max(hope, units/8), far
	}
	t.priced = true

	best, prices := units, known
	for left := rounds; left > 0 && wholeMoves(best) <= enough && !t.isLine(); left-- {
		t.adjust(best - units + hope*left/rounds)
		units = t.tree(landmark, t.trial)
		if units <= best {
			continue
		}
		if prices == known {
			prices, t.prices = int32(len(t.prices)), append(t.prices, nil)
			t.network.budget.Spend(8*len(t.trial) + 64)
		}
		best, t.prices[prices] = units, append(t.prices[prices][:0], t.trial...)
	}
	return wholeMoves(best), prices
}

// isLine reports whether the last tree is a tour itself, which no price can better.
func (t *tour) isLine() bool {
	return !slices.ContainsFunc(t.left, func(b branch) bool { return t.degree[b.errand] != 2 })
}

// adjust moves the trial prices far enough to gain some units, were the tree to stay as it is.
func (t *tour) adjust(gain int64) {
	var squares int64
	for _, b := range t.left {
		excess := int64(t.degree[b.errand] - 2)
		squares += excess * excess
	}
	step := min(max(1, gain/squares), 1<<20)
	for _, b := range t.left {
		t.trial[b.errand] += step * int64(t.degree[b.errand]-2)
	}
}
