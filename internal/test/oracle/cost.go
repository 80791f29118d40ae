package oracle

import (
	"math"
	"strconv"
	"strings"
)

// A tally is what a route has paid for its straight and its diagonal moves, where
// those cost √2 times as much, and how many moves it has made.
type tally struct{ straight, diagonal, moves int }

func (t tally) cost() float64 { return float64(t.straight) + float64(float64(t.diagonal)*math.Sqrt2) }

func (t tally) before(other tally) bool {
	return t.cost() < other.cost() || t.cost() == other.cost() && t.moves < other.moves
}

// pay adds an allowed move from a place. Costs must be written with no spaces.
func (m *Maze) pay(t tally, from, move int) tally {
	first := m.beside(from, move)
	if m.isLattice() {
		first = m.beside(first, move)
	}
	price := 1
	if _, rest, found := strings.Cut(","+m.rules.Costs, ","+string(m.cells[first].symbol)+"="); found {
		digits, _, _ := strings.Cut(rest, ",")
		price, _ = strconv.Atoi(digits)
	}
	if move >= straightMoves && m.rules.DiagonalCost != "" {
		return tally{t.straight, t.diagonal + price, t.moves + 1}
	}
	return tally{t.straight + price, t.diagonal, t.moves + 1}
}

// costOf returns that of the moves of a route that can be made.
func (m *Maze) costOf(route string) float64 {
	var t tally
	states := m.follow(route)
	for i, symbol := range []rune(route)[:len(states)-1] {
		t = m.pay(t, states[i].at, moveOf(symbol))
	}
	return t.cost()
}

// cheapest returns the best tally that wins. Its moves are -1 if none does.
func (m *Maze) cheapest() tally { return m.cheapestIn(m.explore(m.first(), strict, true)) }

// cheapestIn goes over a whole tree until no tally gets better.
func (m *Maze) cheapestIn(t *tree) tally {
	best := map[int32]tally{0: {}}
	for improved := true; improved; {
		improved = false
		for i, n := range t.nodes {
			for move, next := range n.next {
				if next == 0 {
					continue
				}
				paid := m.pay(best[int32(i)], n.at, move)
				if known, seen := best[next-1]; !seen || paid.before(known) {
					best[next-1], improved = paid, true
				}
			}
		}
	}
	least := tally{moves: -1}
	for _, win := range t.wins {
		if least.moves < 0 || best[win].before(least) {
			least = best[win]
		}
	}
	return least
}
