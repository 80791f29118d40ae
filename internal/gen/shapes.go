package gen

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
)

// braided is corridors with some walls knocked through, so that there are many
// loops and most doors can be walked round.
func (g *grid) braided() {
	g.corridors()
	for range len(g.cells) / 40 {
		if at := g.rng.IntN(len(g.cells)); g.cells[at] == '#' {
			g.cells[at] = '.'
		}
	}
}

// caves has so many walls that the ground barely hangs together, and three exits.
func (g *grid) caves() {
	g.noise(0.38)
	g.place("0111"+keys+keys+strings.Repeat(doors, len(g.cells)/200+1), g.floor())
}

// bands is open ground cut by six whole rows of doors, each below its key.
func (g *grid) bands() {
	g.noise(0.1)
	top := 0
	for i, key := range []byte(g.shuffled(keys)) {
		fence := (i+1)*g.height/7 - 1
		copy(g.cells[fence*g.width:], bytes.Repeat([]byte{doorOf(key)}, g.width))
		g.cells[(top+g.rng.IntN(fence-top))*g.width+1+g.rng.IntN(g.width-1)] = key
		top = fence + 1
	}
	g.cells[0], g.cells[len(g.cells)-1] = '0', '1'
}

func doorOf(key byte) byte { return key - 'a' + 'A' }

// snake is one winding corridor, with the start halfway and each key at the
// other end from the one before.
func (g *grid) snake() {
	way := g.wind(0, g.width)
	g.lay("eDcBa", way)
	g.lay("0", way[len(way)/2:])
	g.lay("AbCdEfF1", way[len(way)-8:])
}

// wind digs one corridor to and fro across the first columns, from a row to the
// bottom, and returns its cells in order.
func (g *grid) wind(top, width int) (way []int32) {
	for row := top; row < g.height; row += 2 {
		if row > top {
			way = append(way, way[len(way)-1]+int32(g.width))
		}
		for column := range width {
			way = append(way, int32(row*g.width+column))
		}
		if (row-top)%4 == 2 {
			slices.Reverse(way[len(way)-width:])
		}
	}
	for _, at := range way {
		g.cells[at] = '.'
	}
	return way
}

// lay puts symbols on the first cells of a way.
func (g *grid) lay(symbols string, way []int32) {
	for i := range len(symbols) {
		g.cells[way[i]] = symbols[i]
	}
}

// labyrinth is a carved maze with no keys, from one corner to the other.
func (g *grid) labyrinth() {
	g.carve()
	floor := g.floor()
	g.cells[0], g.cells[floor[len(floor)-1]] = '0', '1'
}

// field is random walls with no keys.
func (g *grid) field() {
	g.noise(0.25)
	g.place("01", g.floor())
}

// dense has keys and doors of every kind on a fifth of its cells.
func (g *grid) dense() {
	g.noise(0.1)
	g.place(strings.Repeat(keys+doors, len(g.cells)/60), g.floor())
	g.cells[0], g.cells[len(g.cells)-1] = '0', '1'
}

// gauntlet is built to be slow. Every key set leaves its first rows, and walks
// two long corridors a cell at a time, of which one ends in the doors. There are
// too many keys for a forecast or a graph.
func (g *grid) gauntlet() {
	way := g.wind(4, (g.width-1)/2)
	for _, at := range way {
		g.cells[int(at)+g.width-1-2*(int(at)%g.width)] = '.'
	}
	g.lay(g.shuffled(doors)+"1", way[len(way)-7:])
	for column := range g.width {
		g.cells[2*g.width+column] = '.'
		if column%2 == 0 {
			g.cells[column], g.cells[g.width+column] = keys[column/2%len(keys)], '.'
		}
	}
	g.cells[2*g.width+g.rng.IntN(g.width)], g.cells[3*g.width], g.cells[4*g.width-1] = '0', '.', '.'
}

// tunnels is a carved maze with four loops and 26 keys to collect, many of them
// behind the doors of others.
func tunnels(size int, rng *rand.Rand) *grid {
	g := newGrid(2*size+1, 2*size+1, rng)
	g.carve()
	for range 4 {
		g.cells[2*rng.IntN(size+1)*g.width+2*rng.IntN(size)+1] = '.'
	}
	start := int32(size / 2 * 2 * (g.width + 1))
	g.cells[start] = '@'
	inOrder := g.shuffled("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	g.place(inOrder, g.floor())
	g.placeKeysBefore(inOrder, start)
	return g
}
