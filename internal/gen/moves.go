package gen

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// lattice is a labyrinth of thin walls with a few loops, and three keys whose doors are on its edges.
func lattice(side int, rng *rand.Rand) *grid {
	inner := newGrid(2*side-1, 2*side-1, rng)
	inner.carve()
	var rooms, edges []int32
	for at := range int32(len(inner.cells)) {
		switch int(at)/inner.width%2 + int(at)%inner.width%2 {
		case 0:
			rooms = append(rooms, at)
		case 1:
			edges = append(edges, at)
			if rng.IntN(12) == 0 {
				inner.cells[at] = '.'
			}
		}
	}
	inner.place("01abc", rooms)
	inner.place("AABBCC", inner.only('.', edges))

	g := newGrid(inner.height+2, inner.width+2, rng)
	for row := range inner.height {
		copy(g.cells[(row+1)*g.width+1:], inner.cells[row*inner.width:][:inner.width])
	}
	return g
}

// terrain leads from corner to corner over cells that cost from 1 to 9. One in ten is a wall.
func terrain(side int, rng *rand.Rand) *grid {
	g := newGrid(side, side, rng)
	for at := range g.cells {
		g.cells[at] = byte('0' + rng.IntN(10))
	}
	g.cells[0], g.cells[len(g.cells)-1] = '1', '1'
	return g
}

// rink leads from corner to corner over ice, with rocks and a little firm ground to stop at.
func rink(side int, rng *rand.Rand) *grid {
	const ground = "iiiiiiiiiiiiiiiii##."
	g := newGrid(side, side, rng)
	for at := range g.cells {
		g.cells[at] = ground[rng.IntN(len(ground))]
	}
	g.cells[len(g.cells)-1], g.cells[0] = '1', '0'
	return g
}

// warehouse can be won, since it is made by pulling the boxes off their targets.
func warehouse(boxes int, rng *rand.Rand) *grid {
	side := 8 + boxes/2
	g := newGrid(side, side, rng)
	steps := [...]int{-side, side, -1, 1}
	inside := func(at int) bool { return min(at/side, at%side) > 0 && max(at/side, at%side) < side-1 }
	for at, step, dug := side+1, 1, 0; dug < (side-2)*(side-2)*2/3; {
		if g.cells[at] == '#' {
			g.cells[at], dug = '.', dug+1
		}
		if rng.IntN(3) == 0 {
			step = steps[rng.IntN(len(steps))]
		}
		if inside(at + step) {
			at += step
		}
	}

	floor := g.floor()
	rng.Shuffle(len(floor), func(i, j int) { floor[i], floor[j] = floor[j], floor[i] })
	targets, player := floor[:boxes], floor[boxes]
	g.place(strings.Repeat("$", boxes), slices.Clone(targets))
	for range 12 * boxes {
		player = g.pull(player, int32(steps[rng.IntN(len(steps))]))
	}
	g.cells[player] = '@'
	for i, at := range floor {
		symbols := "-$@"
		if i < boxes {
			symbols = ".*+"
		}
		g.cells[at] = symbols[strings.IndexByte(".$@", g.cells[at])]
	}
	return g
}

// pull walks to some box and pulls it a few cells one way, unless that shuts the
// player in. It returns where the player then is.
func (g *grid) pull(player, step int32) int32 {
	free, _ := g.flood(player, "#$")
	room := len(free)
	grips := slices.DeleteFunc(free, func(at int32) bool { return g.cells[at-step] != '$' || g.cells[at+step] != '.' })
	if len(grips) == 0 {
		return player
	}
	grip := grips[g.rng.IntN(len(grips))]
	end := grip + step
	for g.cells[end+step] == '.' && g.rng.IntN(2) == 0 {
		end += step
	}
	g.cells[grip-step], g.cells[end-step] = '.', '$'
	if free, _ = g.flood(end, "#$"); 2*len(free) > room {
		return end
	}
	g.cells[grip-step], g.cells[end-step] = '$', '.'
	return player
}
