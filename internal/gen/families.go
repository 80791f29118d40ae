package gen

import (
	"bytes"
	"slices"
	"strings"
)

// scatter has random walls and many doors. About a quarter cannot be solved.
func (g *grid) scatter() {
	g.noise(0.28)
	g.place("01"+keys+strings.Repeat(doors, len(g.cells)/60), g.floor())
}

// vault is open ground with the exit behind all six doors, so that nearly
// every key set is live.
func (g *grid) vault() {
	g.noise(0.12)
	copy(g.cells[len(g.cells)-8:], "."+g.shuffled(doors)+"1")
	copy(g.cells[len(g.cells)-g.width-8:], ".#######")
	g.place("0"+keys, g.floor())
}

// corridors has long passages one cell wide: deep searches with a thin front.
func (g *grid) corridors() {
	g.carve()
	g.lock()
}

// rooms is a dungeon of 6×6 rooms with a few loops.
func (g *grid) rooms() {
	const side, pitch = 6, 7
	plan := newGrid((g.height+1)/pitch*2-1, (g.width+1)/pitch*2-1, g.rng)
	plan.carve()
	for at, symbol := range plan.cells {
		row, column := at/plan.width, at%plan.width
		corner := row/2*pitch*g.width + column/2*pitch
		switch {
		case row%2 == 0 && column%2 == 0:
			for r := range side {
				copy(g.cells[corner+r*g.width:], "......")
			}
		case row%2 == column%2 || symbol != '.' && g.rng.Float64() >= 0.08:
		case row%2 == 1:
			g.cells[corner+side*g.width+g.rng.IntN(side)] = '.'
		default:
			g.cells[corner+g.rng.IntN(side)*g.width+side] = '.'
		}
	}
	g.lock()
}

// keyless is a level whose generator dropped one key. Most cannot be solved.
func (g *grid) keyless() {
	[]func(){g.vault, g.rooms, g.corridors}[g.rng.IntN(3)]()
	g.cells = bytes.ReplaceAll(g.cells, []byte{keys[g.rng.IntN(len(keys))]}, []byte{'.'})
}

// crowded is a vault with four copies of each key, and doors everywhere.
func (g *grid) crowded() {
	g.vault()
	g.place(strings.Repeat(keys, 3)+strings.Repeat(doors, len(g.cells)/100), g.floor())
}

// lock adds a start, the furthest exit, doors at narrow places on the way, and
// each door's key somewhere before it.
func (g *grid) lock() {
	floor := g.floor()
	start := floor[g.rng.IntN(len(floor))]
	order, parent := g.flood(start, "#")
	way := []int32{order[len(order)-1]}
	for way[len(way)-1] != start {
		way = append(way, parent[way[len(way)-1]])
	}
	slices.Reverse(way)

	var narrow []int32
	for _, at := range way[len(way)/8+1 : len(way)-1] {
		if len(g.only('.', g.around(nil, at, 1))) == 2 {
			narrow = append(narrow, at)
		}
	}
	g.cells[start], g.cells[way[len(way)-1]] = '0', '1'

	chosen := g.rng.Perm(len(narrow))[:min(len(doors), len(narrow))]
	slices.Sort(chosen)
	inOrder := g.shuffled(doors)[:len(chosen)]
	for i, n := range chosen {
		g.cells[narrow[n]] = inOrder[i]
	}
	g.placeKeysBefore(inOrder, start)
}

// placeKeysBefore puts the key of each door where the doors before it lead.
func (g *grid) placeKeysBefore(inOrder string, start int32) {
	for i := range inOrder {
		before, _ := g.flood(start, "#"+inOrder[i:])
		g.place(strings.ToLower(inOrder[i:i+1]), g.only('.', before))
	}
}
