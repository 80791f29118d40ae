package gen

import (
	"bytes"
	"math/rand/v2"
	"strings"
)

const (
	keys  = "abcdef"
	doors = "ABCDEF"
)

// A grid is a maze being built. A cell is its index in cells.
type grid struct {
	height, width int
	cells         []byte
	rng           *rand.Rand
}

func newGrid(height, width int, rng *rand.Rand) *grid {
	return &grid{height, width, bytes.Repeat([]byte{'#'}, height*width), rng}
}

func (g *grid) String() string {
	rows := make([][]byte, g.height)
	for r := range rows {
		rows[r] = g.cells[r*g.width : (r+1)*g.width]
	}
	return string(bytes.Join(rows, []byte{'\n'}))
}

// around appends the cells that lie a distance away in a straight line.
func (g *grid) around(list []int32, at int32, distance int) []int32 {
	row, column := int(at)/g.width, int(at)%g.width
	for _, to := range [...][2]int{{row - distance, column}, {row + distance, column}, {row, column - distance}, {row, column + distance}} {
		if to[0] >= 0 && to[0] < g.height && to[1] >= 0 && to[1] < g.width {
			list = append(list, int32(to[0]*g.width+to[1]))
		}
	}
	return list
}

// noise makes each cell a wall with the given chance.
func (g *grid) noise(walls float64) {
	for at := range g.cells {
		if g.rng.Float64() >= walls {
			g.cells[at] = '.'
		}
	}
}

// carve digs a maze without loops, depth first.
func (g *grid) carve() {
	g.cells[0] = '.'
	for stack := []int32{0}; len(stack) > 0; {
		at := stack[len(stack)-1]
		ahead := g.only('#', g.around(make([]int32, 0, 4), at, 2))
		if len(ahead) == 0 {
			stack = stack[:len(stack)-1]
			continue
		}
		next := ahead[g.rng.IntN(len(ahead))]
		g.cells[next], g.cells[(at+next)/2] = '.', '.'
		stack = append(stack, next)
	}
}

// only filters a list of cells, in place, to those that hold a symbol.
func (g *grid) only(symbol byte, list []int32) []int32 {
	kept := list[:0]
	for _, at := range list {
		if g.cells[at] == symbol {
			kept = append(kept, at)
		}
	}
	return kept
}

func (g *grid) floor() []int32 {
	all := make([]int32, len(g.cells))
	for at := range all {
		all[at] = int32(at)
	}
	return g.only('.', all)
}

// place puts each symbol on a different one of the cells, while they last.
func (g *grid) place(symbols string, cells []int32) {
	for i := range min(len(symbols), len(cells)) {
		j := i + g.rng.IntN(len(cells)-i)
		cells[i], cells[j] = cells[j], cells[i]
		g.cells[cells[i]] = symbols[i]
	}
}

// flood lists the cells that can be reached from start, nearest first, and
// gives each one's parent.
func (g *grid) flood(start int32, blocked string) (order, parent []int32) {
	order, parent = []int32{start}, make([]int32, len(g.cells))
	seen := make([]bool, len(g.cells))
	seen[start] = true
	for i := 0; i < len(order); i++ {
		for _, next := range g.around(make([]int32, 0, 4), order[i], 1) {
			if !seen[next] && strings.IndexByte(blocked, g.cells[next]) < 0 {
				seen[next], parent[next] = true, order[i]
				order = append(order, next)
			}
		}
	}
	return order, parent
}

func (g *grid) shuffled(symbols string) string {
	list := []byte(symbols)
	g.rng.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	return string(list)
}
